#pragma once

#include "core/support/matrix.h"

#include <QString>

#include <array>

namespace cawpe {

enum class Metric { Accuracy, BalancedAccuracy, Auc, Nll, F1, Cost, Mcc, Sensitivity, Specificity, Precision };

inline constexpr std::array EveryMetric{
    Metric::Accuracy, Metric::BalancedAccuracy, Metric::Auc,         Metric::Nll,      Metric::F1, Metric::Cost,
    Metric::Mcc,      Metric::Sensitivity,      Metric::Specificity, Metric::Precision};
/// The four that the paper reports.
inline constexpr std::array PaperMetrics{Metric::Accuracy, Metric::BalancedAccuracy, Metric::Auc, Metric::Nll};
/// Those that can be a goal.
inline constexpr std::array GoalMetrics{
    Metric::Accuracy, Metric::BalancedAccuracy, Metric::F1, Metric::Cost, Metric::Auc, Metric::Nll};
/// NLL counts a probability below this as this, so that one confident mistake costs at most 6.644 bits.
inline constexpr double NllFloor = 0.01;

/// The score that matters to the user, and what some metrics need to know about the classes.
struct Goal {
    Metric metric = Metric::Accuracy;
    /// The class that sensitivity, specificity, precision and the F1 of two classes are about.
    int positive = 1;
    /// What it costs to get a row of each class wrong. Empty means 1 each.
    std::vector<double> costs;

    double cost(int label) const { return costs.empty() ? 1 : costs[label]; }
    bool operator==(const Goal&) const = default;
};

/// The goal's metric, then the paper's others.
std::vector<Metric> summaryMetrics(const Goal& goal);
/// The key in JSON and on the command line: "balanced_accuracy".
QString metricId(Metric metric);
QString metricName(Metric metric);
/// The name within a sentence: "balanced accuracy", "AUC".
QString metricNoun(Metric metric);
QString metricHelp(Metric metric);
/// A percentage that reads 100% only if it is, and 0% only if it is.
QString formatShare(double share, int decimals = 1);
QString formatScore(Metric metric, double value);
/// With its sign, and in points for a percentage.
QString formatDifference(Metric metric, double difference);
bool isPercentage(Metric metric);
/// True if it lies between 0 and 1.
bool isProportion(Metric metric);
inline bool higherIsBetter(Metric metric)
{
    return metric != Metric::Nll && metric != Metric::Cost;
}
/// False for those that read the probabilities, which no decision rule changes.
inline bool countsAnswers(Metric metric)
{
    return metric != Metric::Auc && metric != Metric::Nll;
}

/// Some rows' true classes, and what one model said about them.
struct Scored {
    std::span<const int> labels;
    MatrixView probabilities;
    /// Empty means the most probable classes.
    std::span<const int> decided;
};

double accuracy(std::span<const int> labels, std::span<const int> decided);
/// One score over all parts. AUC ranks rows only within a part, and weighs classes by `trainCounts`. NaN if undefined.
double pooledScore(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts,
                   const Goal& goal = {});
/// How far each row moves that score, to first order. They sum to 0, and their squares to the score's variance.
std::vector<double> rowInfluences(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts,
                                  const Goal& goal = {});
/// counts[true class][predicted class].
std::vector<std::vector<int>> confusionCounts(std::span<const int> labels, std::span<const int> decided, int classes);

} // namespace cawpe
