#pragma once

#include "core/data/dataset.h"
#include "core/metrics/metrics.h"

#include <QMap>

#include <optional>

namespace cawpe {

/// A class with this share of the rows, or more, makes accuracy a poor goal.
inline constexpr double DominantShare = 0.8;
inline constexpr double LeastCost = 0.001;
inline constexpr double GreatestCost = 1e9;

/// What the user said matters, with classes by name. What is not set follows from the data.
struct GoalChoice {
    std::optional<Metric> metric;
    QString positive;
    /// Of getting a row of each class wrong. A class that is not named costs 1.
    QMap<QString, double> costs;
    /// For two classes, the positive one is the answer above this probability, in place of the goal's own rule.
    std::optional<double> threshold;

    bool operator==(const GoalChoice&) const = default;
};

/// Names that are no class of the data are passed over.
Goal goalFor(const GoalChoice& choice, const Dataset& data);
/// Throws InputError if the choice names a class that the data lacks, or a threshold among many classes.
void checkGoal(const GoalChoice& choice, const Dataset& data);

} // namespace cawpe
