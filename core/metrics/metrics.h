#pragma once

#include "core/support/matrix.h"

#include <QString>

#include <array>

namespace cawpe {

enum class Metric { Accuracy, BalancedAccuracy, Auc, Nll };

inline constexpr std::array AllMetrics{Metric::Accuracy, Metric::BalancedAccuracy, Metric::Auc, Metric::Nll};
/// NLL counts a probability below this as this, so that one confident mistake costs at most 6.644 bits.
inline constexpr double NllFloor = 0.01;

/// The key in JSON and on the command line: "balanced_accuracy".
QString metricId(Metric metric);
QString metricName(Metric metric);
QString metricHelp(Metric metric);
QString formatScore(Metric metric, double value);
inline bool higherIsBetter(Metric metric)
{
    return metric != Metric::Nll;
}

/// Some rows' true classes and the probabilities that one model gave them.
struct Scored {
    std::span<const int> labels;
    MatrixView probabilities;
};

double accuracy(std::span<const int> labels, std::span<const int> decided);
/// One score over all parts. AUC ranks rows only within a part, and weighs classes by `trainCounts`. NaN if undefined.
double pooledScore(Metric metric, const std::vector<Scored>& parts, std::span<const int> trainCounts);
/// A value for each row whose mean is the metric. AUC has none.
std::vector<double> caseScores(Metric metric, Scored scored);
/// counts[true class][predicted class].
std::vector<std::vector<int>> confusionCounts(std::span<const int> labels, std::span<const int> decided, int classes);

} // namespace cawpe
