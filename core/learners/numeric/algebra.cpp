#include "core/learners/numeric/algebra.h"

namespace cawpe {

void multiply(Block a, Block b, Target c, Store store, const std::stop_token& stop)
{
    constexpr int Band = 256;
    constexpr int Depth = 1600;
    inRuns(a.rows, Band, stop, [&](int row, int rows) {
        for (int k = 0; k == 0 || k < a.cols; k += Depth) {
            const int depth = std::min(Depth, a.cols - k);
            inRuns(b.cols, itemsBetweenStops((rows + 16.0) * depth, 48), stop, [&](int col, int cols) {
                kernels::multiply(a.part(row, k, rows, depth), b.part(k, col, depth, cols), c.at(row, col),
                                  k > 0 && store == Store::Replace ? Store::Add : store);
            });
        }
    });
}

Matrix product(Block a, Block b, const std::stop_token& stop)
{
    Matrix result(a.rows, b.cols);
    multiply(a, b, target(result), Store::Replace, stop);
    return result;
}

Matrix copyOf(Block source, int cols, const std::stop_token& stop)
{
    Matrix result(source.rows, cols);
    inRuns(source.cols, itemsBetweenStops(50.0 * source.rows, kernels::Padding), stop,
           [&](int first, int count) { kernels::copy(source.someCols(first, count), target(result).at(0, first)); });
    return result;
}

std::vector<float> columnMeans(MatrixView matrix, const std::stop_token& stop)
{
    const Matrix shares(1, matrix.rows(), 1.0F / float(matrix.rows()));
    std::vector<float> means(matrix.cols());
    multiply(block(shares), block(matrix), {means.data(), 0}, Store::Replace, stop);
    return means;
}

void addToRows(Matrix& matrix, std::span<const float> addend, float factor)
{
    for (int r = 0; r < matrix.rows(); ++r) {
        const std::span<float> row = matrix.row(r);
        for (std::size_t c = 0; c < row.size(); ++c)
            row[c] += factor * addend[c];
    }
}

float squaredNorm(std::span<const float> values)
{
    return std::transform_reduce(values.begin(), values.end(), values.begin(), 0.0F);
}

} // namespace cawpe
