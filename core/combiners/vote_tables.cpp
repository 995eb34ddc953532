#include "core/combiners/vote_tables.h"

#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr double LeastRecall = 1e-7;

/// For each member, a table whose row v is what a vote for class v adds to the classes' scores.
using VoteTables = std::vector<Matrix>;

/// entry(label, vote, how often the member gave that vote to rows of that label) fills the tables.
VoteTables tabulate(const MemberProbabilities& train, const std::stop_token& stop,
                    const std::function<double(int, int, int)>& entry)
{
    const int classes = train.rows.classCount();
    const std::vector<int> labels = train.rows.labels();
    VoteTables tables;
    for (const MatrixView member : train.members) {
        throwIfStopped(stop);
        const auto counts = confusionCounts(labels, decisions(member), classes);
        Matrix& table = tables.emplace_back(classes, classes);
        for (int vote = 0; vote < classes; ++vote) {
            for (int label = 0; label < classes; ++label)
                table(vote, label) = float(entry(label, vote, counts[label][vote]));
        }
    }
    return tables;
}

Matrix addVotes(const std::vector<double>& start, const VoteTables& tables, const MemberProbabilities& test)
{
    Matrix scores(test.rows.size(), int(start.size()));
    std::vector<double> sums;
    for (int row = 0; row < scores.rows(); ++row) {
        sums = start;
        for (std::size_t j = 0; j < tables.size(); ++j)
            std::ranges::transform(sums, tables[j].row(argMax(test.members[j].row(row))), sums.begin(), std::plus());
        std::ranges::copy(sums, scores.row(row).begin());
    }
    return scores;
}

Combination fitRecall(const MemberProbabilities& train, const CombinerContext& context)
{
    const std::vector<int> sizes = train.rows.classCounts();
    VoteTables tables = tabulate(train, context.stop, [&](int label, int vote, int count) {
        return label == vote ? std::max(LeastRecall, double(count) / std::max(1, sizes[label])) : 0;
    });
    return [tables = std::move(tables), zeros = std::vector<double>(sizes.size())](const MemberProbabilities& test) {
        Matrix scores = addVotes(zeros, tables, test);
        normaliseRows(scores);
        return scores;
    };
}

Combination fitNaiveBayes(const MemberProbabilities& train, const CombinerContext& context)
{
    const std::vector<int> sizes = train.rows.classCounts();
    VoteTables tables = tabulate(train, context.stop, [&](int label, int, int count) {
        return std::log((count + 1.0) / double(sizes[label] + std::ssize(sizes)));
    });
    // Smoothing alone would let a class with no training rows win wherever the members disagree in a new way.
    std::vector<double> logPriors;
    for (const int size : sizes)
        logPriors.push_back(size > 0 ? std::log(size + 1.0) : -HUGE_VAL);
    return [tables = std::move(tables), logPriors](const MemberProbabilities& test) {
        Matrix scores = addVotes(logPriors, tables, test);
        softmaxRows(scores);
        return scores;
    };
}

} // namespace

CombinerSpec recallCombiner()
{
    return {"rc", tr("Recall vote"), tr("Each vote weighted by its member's recall of that class."), {}, fitRecall};
}

CombinerSpec naiveBayesCombiner()
{
    return {"nbc",
            tr("Naive Bayes vote"),
            tr("The class that makes the votes likeliest, if the members err independently."),
            {},
            fitNaiveBayes};
}

} // namespace cawpe
