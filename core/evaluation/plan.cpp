#include "core/evaluation/plan.h"

#include "core/data/sampling.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int FewestFoldsToShare = 5;
/// Inner folds in time order cannot be shared, and serve members that could otherwise estimate themselves.
constexpr int InnerFoldsInTime = 5;
/// Further resamples in time order end at a random moment after this share of the rows.
constexpr double EarliestEnd = 0.6;

bool sharesFits(const Dataset& data, Protocol::Kind kind, int folds)
{
    return kind == Protocol::Kind::CrossValidation && folds >= FewestFoldsToShare && data.facts.times.empty();
}

/// Adds one round of a cross-validation, and returns how many folds it has.
int addFolds(const Dataset& data, Protocol protocol, Seed seed, std::vector<Split>& splits)
{
    const Folds folds(data.labels, data.facts, protocol.count, seed);
    for (int fold = 0; fold < folds.count(); ++fold) {
        Split split = splitWithInnerFolds(data, folds.train(fold), folds.test(fold), seed.child(fold));
        if (sharesFits(data, protocol.kind, folds.count()))
            std::ranges::transform(split.train, split.innerFold.begin(), [&](int row) { return folds.foldOf()[row]; });
        splits.push_back(std::move(split));
    }
    return folds.count();
}

int countToLeaveOut(const Dataset& data)
{
    const auto count = std::ssize(positionsByGroup(data.facts, data.rowCount()));
    if (count > MostToLeaveOut)
        throw InputError(fill(tr("Leave-one-out takes at most %1 rows or subjects, and %2 has %3. Use folds instead."),
                              MostToLeaveOut, data.name, groupedNumber(count)));
    return int(count);
}

void checkSuits(const Dataset& data, Protocol protocol)
{
    if (!data.facts.times.empty() && (protocol.repeats > 1 || protocol.kind == Protocol::Kind::LeaveOneOut))
        throw InputError(
            fill(tr("The rows of %1 are split by time, so they can be neither left out one by one nor dealt "
                    "again. Use folds or resamples, or the random split."),
                 data.name));
}

/// As the paper draws them: half of each class, rounded down, or as many as the given training file has.
Partition stratifiedResample(const Dataset& data, Seed seed)
{
    const std::vector<int> givenCounts = Rows(data, indices(data.givenTrainRows)).classCounts();
    Partition parts;
    const auto rowsOfClass = shuffledByClass(data.labels, seed);
    for (int label = 0; label < std::ssize(rowsOfClass); ++label) {
        const int size = int(rowsOfClass[label].size());
        const int quota = data.givenTrainRows > 0 ? givenCounts[label] : size / 2;
        for (int i = 0; i < size; ++i)
            (i < quota ? parts.train : parts.test).push_back(rowsOfClass[label][i]);
    }
    return parts;
}

/// The rows up to a random moment.
std::vector<int> rowsOfEarlierEnd(const Dataset& data, Seed seed)
{
    const double laterShare = Rng(seed.named("end")).uniform(0, 1 - EarliestEnd);
    return holdOut(data.labels, {.times = data.facts.times}, laterShare, seed).train;
}

Partition resampleParts(const Dataset& data, int number, double testShare, Seed seed)
{
    const std::vector<int> all = indices(data.rowCount());
    if (testShare == 0 && data.givenTrainRows > 0 && number == 0)
        return {.train = indices(data.givenTrainRows), .test = {all.begin() + data.givenTrainRows, all.end()}};
    if (testShare == 0 && data.facts.isEmpty())
        return stratifiedResample(data, seed);
    if (testShare == 0)
        testShare = data.givenTrainRows > 0 ? 1 - double(data.givenTrainRows) / data.rowCount() : 0.5;
    const Rows rows(data, data.facts.times.empty() || number == 0 ? all : rowsOfEarlierEnd(data, seed));
    const Partition parts = rows.size() > 0 ? holdOut(rows.labels(), factsOf(rows), testShare, seed) : Partition();
    return {.train = rows.subset(parts.train).indices(), .test = rows.subset(parts.test).indices()};
}

QString resamplesText(const Dataset& data, Protocol protocol, int count)
{
    if (protocol.testShare > 0)
        return fill(tr("%1 of %2"), count == 1 ? tr("a hold-out") : fill(tr("%1 hold-outs"), count),
                    percent(protocol.testShare, 0));
    if (data.givenTrainRows == 0 && data.facts.isEmpty())
        return counted(count, tr("%1 stratified 50/50 resample"), tr("%1 stratified 50/50 resamples"));
    if (data.givenTrainRows == 0)
        return counted(count, tr("%1 50/50 resample"), tr("%1 50/50 resamples"));
    return fill(tr("the given test file and %1"),
                counted(count - 1, tr("%1 resample of the same sizes"), tr("%1 resamples of the same sizes")));
}

} // namespace

Protocol defaultProtocol(const Dataset& data)
{
    if (data.givenTrainRows > 0 || data.rowCount() > MostRowsToCrossValidate)
        return {Protocol::Kind::Resamples, 1};
    return {};
}

Split splitWithInnerFolds(const Dataset& data, std::vector<int> train, std::vector<int> test, Seed seed)
{
    if (train.empty() || test.empty())
        throw InputError(fill(data.facts.isEmpty()
                                  ? tr("%1 has too few rows of each class to split into a training and a test part.")
                                  : tr("%1 has too few subjects or moments to split into a training and a test part."),
                              data.name));
    std::ranges::sort(train);
    std::ranges::sort(test);
    const Folds inner(Rows(data, train), data.facts.times.empty() ? InnerFolds : InnerFoldsInTime, seed.named("inner"));
    return {.train = std::move(train), .test = std::move(test), .innerFold = inner.foldOf(), .seed = seed};
}

Split resample(const Dataset& data, int number, std::uint64_t seed, double testShare)
{
    const Seed splitSeed = Seed{seed}.named("resample").child(number);
    Partition parts = resampleParts(data, number, testShare, splitSeed);
    return splitWithInnerFolds(data, std::move(parts.train), std::move(parts.test), splitSeed);
}

PlanPtr Plan::make(DatasetPtr data, Protocol protocol, std::uint64_t seed)
{
    checkSuits(*data, protocol);
    std::vector<Split> splits;
    if (protocol.kind == Protocol::Kind::Resamples) {
        for (int number = 0; number < protocol.count; ++number)
            splits.push_back(resample(*data, number, seed, protocol.testShare));
    } else {
        if (protocol.kind == Protocol::Kind::LeaveOneOut)
            protocol = {.kind = protocol.kind, .count = countToLeaveOut(*data)};
        const Seed first = Seed{seed}.named("folds");
        for (int repeat = 0; repeat < protocol.repeats; ++repeat)
            protocol.count =
                addFolds(*data, protocol, repeat == 0 ? first : first.named("repeat").child(repeat), splits);
    }
    return std::make_shared<const Plan>(std::move(data), protocol, std::move(splits));
}

Plan::Plan(DatasetPtr data, Protocol protocol, std::vector<Split> splits)
    : m_data(std::move(data)), m_protocol(protocol), m_splits(std::move(splits))
{
    for (const Split& split : m_splits) {
        m_firstCases.push_back(caseCount());
        m_caseRows.insert(m_caseRows.end(), split.test.begin(), split.test.end());
    }
    m_caseLabels = Rows(*m_data, m_caseRows).labels();
}

int Plan::meanTrainRowCount() const
{
    std::size_t rows = 0;
    for (const Split& split : m_splits)
        rows += split.train.size();
    return int(rows / m_splits.size());
}

Rows Plan::scoredTrainRows(int split) const
{
    return m_data->facts.times.empty() ? trainRows(split) : trainRows(split).subset(innerFolds(split).heldOut());
}

bool Plan::sharesInnerFits() const
{
    return sharesFits(*m_data, m_protocol.kind, splitsInRound());
}

int Plan::splitOfCase(int index) const
{
    return int(std::ranges::upper_bound(m_firstCases, index) - m_firstCases.begin()) - 1;
}

QString Plan::description() const
{
    const RowFacts& facts = m_data->facts;
    if (!isCrossValidation() && m_data->givenTrainRows > 0 && m_protocol.testShare == 0 && splitCount() == 1)
        return tr("the given test file");
    if (m_protocol.kind == Protocol::Kind::LeaveOneOut)
        return facts.isEmpty() ? tr("leave-one-out") : tr("leave-one-group-out");
    QString text = isCrossValidation() ? fill(tr("%1-fold cross-validation"), splitsInRound())
                                       : resamplesText(*m_data, m_protocol, splitCount());
    if (!facts.isEmpty())
        text = fill(facts.times.empty() ? tr("%1 by group") : tr("%1 in time order"), text);
    return m_protocol.repeats > 1 ? fill(tr("%1, repeated %2 times"), text, m_protocol.repeats) : text;
}

} // namespace cawpe
