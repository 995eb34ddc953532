#pragma once

#include "core/kernels/products.h"
#include "core/support/error.h"
#include "core/support/matrix.h"

#include <limits>

namespace cawpe {

using kernels::Block;
using kernels::Store;
using kernels::Target;

inline constexpr float Infinity = std::numeric_limits<float>::infinity();

inline Block block(MatrixView matrix)
{
    return {matrix.data(), matrix.rows(), matrix.cols(), matrix.cols()};
}

inline Target target(Matrix& matrix)
{
    return {matrix.data(), matrix.cols()};
}

/// Calls body(first, count) over 0 to `total` in runs of `run`, and checks for Stop before each.
template <typename Body>
void inRuns(int total, int run, const std::stop_token& stop, const Body& body)
{
    for (int first = 0; first < total; first += run) {
        throwIfStopped(stop);
        body(first, std::min(run, total - first));
    }
}

/// How many items make a few milliseconds' work, if each takes this many vectorised multiplications.
/// It is a multiple of `unit`.
inline int itemsBetweenStops(double multiplications, int unit = 1)
{
    return unit * int(std::clamp(5e7 / (unit * (multiplications + 1)), 1.0, 1e5));
}

/// kernels::multiply in pieces, with a check for Stop before each.
void multiply(Block a, Block b, Target c, Store store, const std::stop_token& stop);
Matrix product(Block a, Block b, const std::stop_token& stop);
/// A copy with `cols` columns, of which those past the source's are 0.
Matrix copyOf(Block source, int cols, const std::stop_token& stop);

inline Matrix transposed(MatrixView matrix, const std::stop_token& stop)
{
    return copyOf(block(matrix).transposed(), matrix.rows(), stop);
}

std::vector<float> columnMeans(MatrixView matrix, const std::stop_token& stop);
void addToRows(Matrix& matrix, std::span<const float> addend, float factor = 1);
float squaredNorm(std::span<const float> values);

} // namespace cawpe
