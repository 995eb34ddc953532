#include "core/evaluation/plan.h"

#include "core/data/sampling.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int FewestFoldsToShare = 5;

std::vector<Split> crossValidationSplits(const Dataset& data, int folds, Seed seed)
{
    const std::vector<int> foldOf = stratifiedFolds(data.labels, folds, seed);
    std::vector<Split> splits;
    for (int fold = 0; fold < folds; ++fold) {
        Split split = splitWithInnerFolds(data, positionsOutsideFold(foldOf, fold), positionsInFold(foldOf, fold),
                                          seed.child(fold));
        if (folds >= FewestFoldsToShare)
            std::ranges::transform(split.train, split.innerFold.begin(), [&](int row) { return foldOf[row]; });
        splits.push_back(std::move(split));
    }
    return splits;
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
        throw InputError(
            fill(tr("%1 has too few rows of each class to split into a training and a test part."), data.name));
    std::ranges::sort(train);
    std::ranges::sort(test);
    std::vector<int> innerFold = stratifiedFolds(Rows(data, train).labels(), InnerFolds, seed.named("inner"));
    return {std::move(train), std::move(test), std::move(innerFold), seed};
}

Split resample(const Dataset& data, int number, std::uint64_t seed)
{
    const Seed splitSeed = Seed{seed}.named("resample").child(number);
    const std::vector<int> givenCounts = Rows(data, indices(data.givenTrainRows)).classCounts();
    std::vector<int> train;
    std::vector<int> test;
    const auto groups = shuffledByClass(data.labels, splitSeed);
    for (int label = 0; label < std::ssize(groups); ++label) {
        const int size = int(groups[label].size());
        const int quota = data.givenTrainRows > 0 ? givenCounts[label] : size / 2;
        for (int i = 0; i < size; ++i) {
            const int row = groups[label][i];
            const bool trains = data.givenTrainRows > 0 && number == 0 ? row < data.givenTrainRows : i < quota;
            (trains ? train : test).push_back(row);
        }
    }
    return splitWithInnerFolds(data, std::move(train), std::move(test), splitSeed);
}

PlanPtr Plan::make(DatasetPtr data, Protocol protocol, std::uint64_t seed)
{
    std::vector<Split> splits;
    if (protocol.kind == Protocol::Kind::CrossValidation) {
        protocol.count = std::min(protocol.count, data->rowCount());
        splits = crossValidationSplits(*data, protocol.count, Seed{seed}.named("folds"));
    } else {
        for (int number = 0; number < protocol.count; ++number)
            splits.push_back(resample(*data, number, seed));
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

bool Plan::sharesInnerFits() const
{
    return m_protocol.kind == Protocol::Kind::CrossValidation && splitCount() >= FewestFoldsToShare;
}

int Plan::splitOfCase(int index) const
{
    return int(std::ranges::upper_bound(m_firstCases, index) - m_firstCases.begin()) - 1;
}

QString Plan::description() const
{
    if (m_protocol.kind == Protocol::Kind::CrossValidation)
        return fill(tr("%1-fold cross-validation"), splitCount());
    if (m_data->givenTrainRows == 0)
        return counted(splitCount(), tr("%1 stratified 50/50 resample"), tr("%1 stratified 50/50 resamples"));
    if (splitCount() == 1)
        return tr("the given test file");
    return fill(tr("the given test file and %1"),
                counted(splitCount() - 1, tr("%1 resample of the same sizes"), tr("%1 resamples of the same sizes")));
}

} // namespace cawpe
