#pragma once

#include "core/data/rows.h"
#include "core/evaluation/explaining/feature_groups.h"
#include "core/support/matrix.h"
#include "core/support/random.h"

namespace cawpe {

/// Why a row got its probability of one class. The base and the contributions add up to that probability.
struct Attribution {
    /// The mean probability of the background rows.
    double base = 0;
    /// One for each feature group.
    std::vector<double> contributions;
    double probability = 0;
};

/// The made-up rows from which Shapley values are estimated (Štrumbelj and Kononenko, 2014). Each sample starts at a
/// background row and takes over the explained row's groups one at a time, in a random order. The next sample takes the
/// same steps backwards, which cancels much of the noise.
class ShapleySample {
public:
    /// `explained` has one row, and the features of `background`. Wide data gets fewer than `samples`.
    ShapleySample(const Dataset& explained, const Rows& background, int samples, Seed seed);

    /// To be predicted. They do not depend on the model, so every member is asked about the same rows.
    const Dataset& rows() const { return m_rows; }
    const std::vector<FeatureGroup>& groups() const { return m_groups; }
    /// `probabilities` are any classifier's for rows().
    Attribution attribute(MatrixView probabilities, int label) const;

private:
    std::vector<FeatureGroup> m_groups;
    /// For each sample, the groups in the order in which they are taken over.
    std::vector<std::vector<int>> m_orders;
    Dataset m_rows;
};

} // namespace cawpe
