#pragma once

#include "core/evaluation/outcome.h"
#include "core/evaluation/run_spec.h"

namespace cawpe {

inline constexpr int MostAttempts = 20;

/// A result that was tried on the open data. It can be brought back, and later results are compared with it.
struct Attempt {
    /// What changed from the one before: "Alpha 8", "Without k-NN".
    QString name;
    Roles roles;
    Experiment experiment;
    /// Its goal's metric, and its score in that.
    Metric metric = Metric::Accuracy;
    double score = 0;
    /// Equal for attempts on the same cases, which allows a paired comparison.
    QString casesHash;
    Matrix probabilities;
    std::vector<int> decided;

    bool hasChoicesOf(const RunSpec& spec) const;
    /// `spec` with this attempt's choices.
    RunSpec restoredIn(RunSpec spec) const;
};

using Attempts = std::vector<std::shared_ptr<const Attempt>>;

/// The list with the outcome of `spec` at its end, unless it is there already. A run of attempts that only move alpha
/// or the threshold keeps the last, and past MostAttempts the oldest but the first is dropped.
Attempts withAttempt(Attempts attempts, const RunSpec& spec, const Outcome& outcome);
/// None if the attempt held out other rows.
std::optional<CaseAnswers> answersOn(const Plan& plan, const Attempt& attempt);

} // namespace cawpe
