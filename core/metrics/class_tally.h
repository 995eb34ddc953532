#pragma once

#include "core/metrics/metrics.h"

namespace cawpe {

/// For each class, how many rows are of it, were called it, and both. Every metric that counts answers follows.
struct ClassTally {
    std::vector<double> actual;
    std::vector<double> called;
    std::vector<double> right;

    explicit ClassTally(int classes) : actual(classes), called(classes), right(classes) {}

    int classCount() const { return int(actual.size()); }
    void add(int truth, int answer, double rows = 1)
    {
        actual[truth] += rows;
        called[answer] += rows;
        right[truth] += truth == answer ? rows : 0;
    }
    void add(const Scored& scored);
    double rowCount() const;
    /// NaN if undefined.
    double score(Metric metric, const Goal& goal) const;
    /// The slope of score() in each count.
    ClassTally gradient(Metric metric, const Goal& goal) const;
};

} // namespace cawpe
