#pragma once

#include "core/data/dataset.h"
#include "core/support/matrix.h"

namespace cawpe {

/// The made-up rows that show how a probability moves with one feature (Friedman, 2001): some real rows, each given
/// every one of a few values of it.
struct DependenceSample {
    /// Steps across a number's range, ascending, or the commonest categories.
    std::vector<double> values;
    /// The share of the data that is nearest to each.
    std::vector<double> shares;
    Dataset rows;

    /// Throws NotApplicable if the feature has no values.
    static DependenceSample of(const Dataset& data, int feature);
    /// For each of `values`, the mean probability of a class. `probabilities` are any classifier's for `rows`.
    std::vector<double> curve(MatrixView probabilities, int label) const;
};

} // namespace cawpe
