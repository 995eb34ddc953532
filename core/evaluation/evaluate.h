#pragma once

#include "core/evaluation/evaluator.h"
#include "core/evaluation/run_spec.h"

namespace cawpe {

/// A RunSpec's data with its roles, and its splits.
struct PlannedRun {
    Prepared prepared;
    /// Null if nothing can be trained. The refusal in `prepared` says why.
    PlanPtr plan;
};

/// A `stored` plan stands in for a new one, so that a project's numbers outlive changes to the defaults.
PlannedRun planRun(const RunSpec& spec, const PlanPtr& stored = {});

/// What a run gave.
struct Evaluation {
    Prepared prepared;
    /// The ticked members that finished.
    PredictionSet set;
    /// Why each of the others failed, by id.
    QMap<QString, QString> failures;
    Results results;
    bool wasStopped = false;
};

/// How a caller that waits follows a run. Each may be empty.
struct RunObserver {
    /// Called before any fit.
    std::function<void(const Prepared&)> onPrepared;
    /// A run that is very large, or a member that failed.
    std::function<void(const QString&)> onWarning;
    /// Called a few times a second. Returning false stops the run, and keeps the members that have finished.
    std::function<bool(const Activity&)> onActivity;
};

/// The one way from a RunSpec to results: planRun(), then an Evaluator for the members that `stored` lacks. The window
/// takes the same two steps without waiting. Throws InputError if nothing can be trained, and Error if every member
/// fails.
Evaluation evaluate(const RunSpec& spec, const Results& stored, JobPool& pool, const RunObserver& observer = {},
                    RunOrder order = RunOrder::SlowestFirst);

} // namespace cawpe
