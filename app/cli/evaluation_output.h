#pragma once

#include "core/evaluation/prediction_set.h"

#include <QJsonObject>

namespace cawpe {

class Arguments;
class JobPool;

/// What --combiners names. At least one.
std::vector<Recipe> combinersFrom(const Arguments& arguments);

/// A finished evaluation, as `evaluate` and `combine` print it.
struct EvaluationOutput {
    PredictionSet set;
    double alpha;
    std::vector<Recipe> combiners;
    /// The cause of each failed member, by id.
    QMap<QString, QString> failures;
    /// Cases x classes for each combiner, once combine() has run.
    std::vector<Matrix> combined;

    void combine(JobPool& pool);
    /// "members", "combiners", "alpha_curve" and how they were tested.
    QJsonObject toJson() const;
    QString toText() const;
};

} // namespace cawpe
