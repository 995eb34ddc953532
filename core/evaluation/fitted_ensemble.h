#pragma once

#include "core/evaluation/outcome.h"
#include "core/learners/learner.h"

namespace cawpe {

class JobPool;

/// Throws NotApplicable if the member's predictions came from another tool.
ModelPtr fitOnAllRows(const Plan& plan, const Recipe& member, const std::stop_token& stop = {});
/// The combiner and rule for new rows. They learn from one held-out prediction of each row.
FittedCombiner fitFinalCombiner(const PredictionSet& set, const CombinerChoice& choice,
                                const std::stop_token& stop = {});

/// Fits the members on all rows, so that a project holds their models when it is next saved. A member that cannot be
/// stored, fails or is stopped goes without, and is fitted when it is asked to predict. Returns the failures.
QStringList storeModels(const PredictionSet& set, JobPool& pool, const std::stop_token& stop = {});

/// What an ensemble says about some rows.
struct EnsembleAnswers {
    Matrix probabilities;
    std::vector<int> decided;
};

/// The members fitted on all rows, with their combiner and decision rule. Predict and the map share it.
struct FittedEnsemble {
    std::vector<ModelPtr> models;
    FittedCombiner combiner;

    /// Reads the stored models, and fits the others in parallel.
    static FittedEnsemble of(const PredictionSet& set, const CombinerChoice& choice, JobPool& pool);
    /// `rows` has the features and classes of the training data.
    EnsembleAnswers predict(const Dataset& rows, JobPool& pool, const std::stop_token& stop = {}) const;
};

// The two halves of predict(), for those who keep the first while the combiner changes.
std::vector<Matrix> askModels(const std::vector<ModelPtr>& models, const Dataset& rows, JobPool& pool,
                              const std::stop_token& stop = {});
EnsembleAnswers combineAnswers(const FittedCombiner& combiner, const Dataset& rows, std::vector<MatrixView> members);

} // namespace cawpe
