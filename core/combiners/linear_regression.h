#pragma once

#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

/// The sums from which least squares over some rows follows. Those of disjoint rows add up.
class Moments {
public:
    explicit Moments(int columns);

    void add(MatrixView rows);
    void add(const Moments& other);
    double count() const { return m_sums.front(); }
    double mean(int column) const { return m_sums[column + 1] / count(); }
    /// With divisor count().
    double covariance(int a, int b) const;
    double deviation(int column) const;

private:
    int m_size;
    /// The lower triangle of X'X by columns, where X is a column of ones and then the rows.
    std::vector<double> m_sums;
};

struct LinearModel {
    double intercept = 0;
    std::vector<int> inputs;
    std::vector<double> slopes;
    /// The mean over the rows that it was fitted on.
    double squaredError = 0;

    int parameterCount() const { return int(inputs.size()) + 1; }
    double predict(std::span<const float> row) const;
};

/// One model for each of the columns `targets`, from the columns `inputs`, which may be collinear.
/// Inputs are dropped while a standardised slope exceeds 1.5, and then while Akaike's criterion falls.
std::vector<LinearModel> fitLinearModels(const Moments& moments, std::vector<int> inputs, std::span<const int> targets,
                                         const std::stop_token& stop);

} // namespace cawpe
