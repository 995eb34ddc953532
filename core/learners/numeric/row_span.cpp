#include "core/learners/numeric/row_span.h"

#include "core/learners/numeric/cholesky.h"

namespace cawpe {

RowSpan::RowSpan(MatrixView rows, const std::stop_token& stop) : m_rows(rows)
{
    // The trace bounds the largest eigenvalue, to which the ridge must be in proportion.
    constexpr float RidgeByTrace = 2e-6F;
    const Matrix products = product(block(rows), block(rows).transposed(), stop);
    float trace = 1;
    for (int row = 0; row < products.rows(); ++row)
        trace += products(row, row);
    m_mixture = inverseCholesky(products, RidgeByTrace * trace, stop);
    m_coordinates = product(block(products), block(m_mixture).transposed(), stop);
}

Matrix RowSpan::widened(MatrixView weights, const std::stop_token& stop) const
{
    const int axes = m_mixture.rows();
    const Matrix byRow = product(block(m_mixture).transposed(), block(weights).someRows(0, axes), stop);
    Matrix wide(m_rows.cols() + 1, weights.cols());
    multiply(block(m_rows).transposed(), block(byRow), target(wide), Store::Replace, stop);
    wide.setRows(m_rows.cols(), weights.slice(axes, 1));
    return wide;
}

} // namespace cawpe
