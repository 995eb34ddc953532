#pragma once

#include "core/learners/learner.h"

namespace cawpe {

class ModelReader;

/// A linear classifier for far more features than rows, whose scores a fitted softmax turns into probabilities.
class Ridge {
public:
    /// `weights` is classes x features.
    Ridge(Matrix weights, std::vector<float> intercepts)
        : m_weights(std::move(weights)), m_intercepts(std::move(intercepts))
    {
    }
    static Cost cost(double rows, double features);
    static Ridge read(ModelReader& in, int features, int classes);
    void write(ModelWriter& out) const;

    int classCount() const { return m_weights.rows(); }
    /// rows x classes, from features x rows.
    Matrix scores(MatrixView features) const;
    Matrix probabilities(MatrixView features) const;

private:
    Matrix m_weights;
    std::vector<float> m_intercepts;
};

struct RidgeFit {
    Ridge ridge;
    /// The training rows' leave-one-out probabilities.
    Matrix heldOut;
};

/// Gives features x rows for some of the training rows.
using FeatureSource = std::function<Matrix(std::span<const int> rows)>;

/// Ridge regression on targets of 1 and -1, with features centred and scaled to unit length and the penalty chosen by
/// leave-one-out. Its cost is cubic in the rows, so more than a few thousand are fitted in parts, which are averaged.
/// Rows with groups are left out a group at a time, and others with times a block of time at a time.
RidgeFit fitRidge(const FeatureSource& features, const std::vector<int>& labels, const RowFacts& facts, int classes,
                  Seed seed, const std::stop_token& stop);

} // namespace cawpe
