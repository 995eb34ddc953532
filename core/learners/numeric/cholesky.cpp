#include "core/learners/numeric/cholesky.h"

#include <cmath>

namespace cawpe {
namespace {

constexpr int Band = 96;
constexpr int Smallest = 16;

void invertSmall(Target matrix, int size, float ridge)
{
    double factor[Smallest][Smallest];
    double inverse[Smallest][Smallest] = {};
    for (int i = 0; i < size; ++i) {
        float* row = matrix.at(i, 0).data;
        for (int j = 0; j < i; ++j)
            factor[i][j] = (row[j] - std::inner_product(factor[i], factor[i] + j, factor[j], 0.0)) * inverse[j][j];
        // In exact arithmetic no pivot is below the ridge.
        inverse[i][i] =
            1 / std::sqrt(ridge + std::max(row[i] - std::inner_product(factor[i], factor[i] + i, factor[i], 0.0), 0.0));
        for (int k = 0; k < i; ++k) {
            for (int j = 0; j <= k; ++j)
                inverse[i][j] -= inverse[i][i] * factor[i][k] * inverse[k][j];
        }
        std::copy_n(inverse[i], size, row);
    }
}

/// By halves: with L21 = A21 M11', the second half is A22 - L21 L21' and M21 = -M22 L21 M11.
void invert(Target matrix, int size, float ridge, const std::stop_token& stop)
{
    if (size <= Smallest)
        return invertSmall(matrix, size, ridge);
    const int first = kernels::padded(size / 2);
    const int second = size - first;
    const Block whole{matrix.data, size, size, matrix.rowStep};
    const Block m11 = whole.part(0, 0, first, first);
    const Block m22 = whole.part(first, first, second, second);
    const Block a21 = whole.part(first, 0, second, first);
    invert(matrix, first, ridge, stop);

    Matrix l21(second, first);
    inRuns(first, Band, stop, [&](int col, int cols) {
        multiply(a21.someCols(0, col + cols), m11.part(col, 0, cols, col + cols).transposed(), target(l21).at(0, col),
                 Store::Replace, stop);
    });
    updateLower(block(l21), matrix.at(first, first), Store::Subtract, stop);
    invert(matrix.at(first, first), second, ridge, stop);

    l21 = lowerTimes(m22, block(l21), stop);
    for (int row = 0; row < size; ++row)
        std::fill_n(matrix.at(row, row < first ? first : 0).data, row < first ? second : first, 0.0F);
    inRuns(first, Band, stop, [&](int col, int cols) {
        multiply(block(l21).someCols(col, first - col), m11.part(col, col, first - col, cols), matrix.at(first, col),
                 Store::Subtract, stop);
    });
}

} // namespace

Matrix inverseCholesky(Matrix matrix, float ridge, const std::stop_token& stop)
{
    invert(target(matrix), matrix.rows(), ridge, stop);
    return matrix;
}

Matrix lowerTimes(Block lower, Block other, const std::stop_token& stop)
{
    Matrix result(lower.rows, other.cols);
    inRuns(lower.rows, Band, stop, [&](int row, int rows) {
        multiply(lower.part(row, 0, rows, row + rows), other.someRows(0, row + rows), target(result).at(row, 0),
                 Store::Replace, stop);
    });
    return result;
}

void updateLower(Block rows, Target symmetric, Store store, const std::stop_token& stop)
{
    inRuns(rows.rows, Band, stop, [&](int first, int count) {
        multiply(rows.someRows(first, rows.rows - first), rows.someRows(first, count).transposed(),
                 symmetric.at(first, first), store, stop);
    });
}

} // namespace cawpe
