#pragma once

#include "core/combiners/combiners.h"
#include "tests/support/fixtures.h"

namespace cawpe::test {

/// Members' probabilities for some labelled rows, with no learner behind them.
struct Poll {
    Dataset data;
    std::vector<Matrix> members;

    MemberProbabilities predicted() const { return {Rows(data), {members.begin(), members.end()}}; }
};

inline Poll pollOf(int classes, std::vector<int> labels, std::vector<Matrix> members = {})
{
    Poll poll{blobs({.rows = int(labels.size()), .classes = classes, .separation = 0}), std::move(members)};
    poll.data.labels = std::move(labels);
    return poll;
}

/// The combiner's answer for `test`, once it has learned from `train`.
inline Matrix combine(const QString& recipe, const Poll& train, const Poll& test, double alpha = 4,
                      std::uint64_t seed = 1)
{
    return fitCombiner(Recipe::parse(recipe), train.predicted(), alpha, Seed{seed}, {})(test.predicted());
}

inline double largestGap(const Matrix& a, const Matrix& b)
{
    double gap = a.rows() == b.rows() && a.cols() == b.cols() ? 0 : HUGE_VAL;
    for (std::size_t i = 0; i < a.values().size() && std::isfinite(gap); ++i)
        gap = std::max<double>(std::abs(a.values()[i] - b.values()[i]), gap); // A NaN comes through.
    return gap;
}

} // namespace cawpe::test
