#pragma once

#include "core/evaluation/plan.h"
#include "core/metrics/metrics.h"
#include "core/statistics/intervals.h"

namespace cawpe {

/// What one classifier said about every case of a plan.
struct CaseAnswers {
    MatrixView probabilities;
    /// Empty means the most probable classes.
    std::span<const int> decided;
};

/// Scores answers on a plan's cases: pooled under cross-validation, and as a mean over resamples. NaN if undefined.
/// Its 95% intervals count subjects or blocks of time where the data has them, and otherwise rows.
class Scorer {
public:
    /// The goal gives the positive class and the costs. The plan outlives this.
    Scorer(const Plan& plan, Goal goal) : m_plan(plan), m_goal(std::move(goal)) {}

    double score(Metric metric, CaseAnswers answers) const;
    /// Each split's own.
    std::vector<double> splitScores(Metric metric, CaseAnswers answers) const;
    Interval interval(Metric metric, CaseAnswers answers) const;
    /// `a` less `b`, paired case by case.
    Difference difference(Metric metric, CaseAnswers a, CaseAnswers b) const;
    /// The score with no features: the classes' shares as probabilities, and whichever single answer the training
    /// rows favour.
    double baseline(Metric metric) const;

private:
    std::vector<Scored> partsOf(CaseAnswers answers) const;
    std::vector<int> classCounts(Metric metric) const;
    std::vector<double> influences(Metric metric, CaseAnswers answers) const;

    const Plan& m_plan;
    Goal m_goal;
};

/// The score of a cases x classes matrix, answering the most probable class.
double score(const Plan& plan, Metric metric, MatrixView cases);
/// Each case's independent unit, from 0: its group, or its block of time. Empty if every case is one.
std::vector<int> unitsOf(const Plan& plan);

} // namespace cawpe
