#pragma once

#include "core/evaluation/evaluate.h"
#include "core/evaluation/outcome.h"

#include <QJsonObject>

namespace cawpe {

class Arguments;
class JobPool;

/// What --combiners names. At least one.
std::vector<Recipe> combinersFrom(const Arguments& arguments);

/// What a member chose for itself, with numbers as numbers.
QJsonObject choicesJson(const QMap<QString, QString>& chosen);
/// Shows a run's progress and warnings on standard error.
RunObserver terminalObserver();

/// A finished evaluation, as `evaluate` and `combine` print it.
struct EvaluationOutput {
    PredictionSet set;
    double alpha;
    std::optional<double> threshold;
    std::vector<Recipe> combiners;
    /// The cause of each failed member, by id.
    QMap<QString, QString> failures;
    /// One for each combiner, once combine() has run.
    std::vector<Outcome> outcomes;

    void combine(JobPool& pool);
    /// "members", "combiners", "alpha_curve" and how they were tested.
    QJsonObject toJson() const;
    QString toText() const;
};

} // namespace cawpe
