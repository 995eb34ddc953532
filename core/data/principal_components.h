#pragma once

#include "core/data/dataset.h"
#include "core/support/matrix.h"
#include "core/support/progress.h"

namespace cawpe {

/// The first two principal components, with the way back from their plane to the features.
/// Numeric features are standardised and categories one-hot encoded; a missing cell counts as the mean.
class PrincipalComponents {
public:
    PrincipalComponents(const Dataset& data, const Progress& progress);

    double varianceShare(int axis) const { return m_varianceShares[axis]; }
    std::vector<float> project(const Dataset& data, int axis) const;
    /// For a categorical feature, the category that is most likely there.
    double valueAt(int feature, double x, double y) const;

private:
    struct Input {
        int feature;
        /// Negative for a numeric feature.
        int category;
        /// Values are divided by `unit` first, so that none overflows.
        double unit = 1;
        double mean = 0;
        double spread = 1;

        float encode(double value) const;
    };

    void addInputs(const Column& column, int feature);

    std::vector<Input> m_inputs;
    /// Where each feature's inputs start, and one past the last.
    std::vector<int> m_firstInput;
    /// 2 x inputs.
    Matrix m_axes;
    std::array<double, 2> m_varianceShares{};
};

} // namespace cawpe
