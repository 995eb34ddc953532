#pragma once

#include "core/data/splitter.h"
#include "core/support/matrix.h"
#include "core/support/params.h"

#include <functional>
#include <stop_token>

namespace cawpe {

/// A model that learns from one fold's training rows, a step at a time.
class FoldTrainer {
public:
    virtual ~FoldTrainer() = default;
    /// Takes one more step, and returns the probabilities of the fold's test rows.
    virtual Matrix advance(Seed seed, const std::stop_token& stop) = 0;
    /// Says that the model as it stands is the best so far.
    virtual void keep() = 0;
};

struct BagSettings {
    int folds;
    int mostSteps;
    /// Training ends once it has gone this many steps, plus a quarter of the best step's number, without gain.
    int patience;
};

/// The rows that a bag is trained on, by position.
struct BagRows {
    std::span<const int> labels;
    int classes;
    const RowFacts& facts;
};

struct FoldBag {
    /// The model is the mean of what the trainers kept, from the one with this number on.
    int firstTrainer;
    int steps;
    /// Each row's probabilities from the trainer that did not see it, at the step that the other folds chose.
    Matrix heldOut;
};

/// Makes the next trainer, which outlives the training. Its training rows are not empty, but its test rows may be.
using StartTrainer = std::function<FoldTrainer&(Partition rows)>;

/// Trains the folds of a cross-validation side by side, until their pooled log loss stops falling. Folds in time order
/// never learn from the latest rows, which matter most, so there one more trainer then takes as many steps on all rows.
FoldBag trainFoldBag(const BagRows& rows, BagSettings settings, const StartTrainer& start, Seed seed,
                     const std::stop_token& stop);

/// The setting "folds".
Param bagFoldsParam(int initial);

} // namespace cawpe
