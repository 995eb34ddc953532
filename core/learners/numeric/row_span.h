#pragma once

#include "core/support/matrix.h"

#include <stop_token>

namespace cawpe {

/// Orthonormal axes for the space that some rows span. Gradient descent moves a layer's weights only within the span
/// of its training rows, so on a wide table it does the same work far sooner on these few axes.
class RowSpan {
public:
    /// `rows` must outlive this.
    RowSpan(MatrixView rows, const std::stop_token& stop);

    /// rows x axes, with the rows' own lengths and angles.
    const Matrix& coordinates() const { return m_coordinates; }
    /// From a layer's weights on the axes to the same layer on the rows' own columns. The last row, of biases, stays.
    Matrix widened(MatrixView weights, const std::stop_token& stop) const;

private:
    MatrixView m_rows;
    /// The axes are this times the rows.
    Matrix m_mixture;
    Matrix m_coordinates;
};

} // namespace cawpe
