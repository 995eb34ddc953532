#pragma once

#include "core/kernels/kernels.h"

#include <cstddef>

namespace cawpe::kernels {

/// A matrix, or part of one, to read. One of its two steps is 1.
struct Block {
    const float* data;
    int rows;
    int cols;
    std::ptrdiff_t rowStep;
    std::ptrdiff_t colStep = 1;

    Block transposed() const { return {data, cols, rows, colStep, rowStep}; }
    Block part(int row, int col, int rowCount, int colCount) const
    {
        return {data + row * rowStep + col * colStep, rowCount, colCount, rowStep, colStep};
    }
    Block someRows(int first, int count) const { return part(first, 0, count, cols); }
    Block someCols(int first, int count) const { return part(0, first, rows, count); }
};

/// The corner of a row-major matrix to write. It must not overlap what is read.
struct Target {
    float* data;
    std::ptrdiff_t rowStep;

    Target at(int row, int col) const { return {data + row * rowStep + col, rowStep}; }
};

/// multiplySparse() takes the columns of b in strips of so many.
inline constexpr int SparseStripCols = 96;

enum class Store { Replace, Add, Subtract };

/// c = a b, c += a b or c -= a b.
CAWPE_KERNEL void multiply(Block a, Block b, Target c, Store store = Store::Replace);
/// c = a b, in a time that grows with the cells of a that are not 0. The rows of both are contiguous, and b is one
/// strip wide. It is quickest if the rows of b start on cache lines.
CAWPE_KERNEL void multiplySparse(Block a, Block b, Target c);
/// c(i, j) = the sum over k of (a(i, k) - b(k, j))^2. Equal points give exactly 0.
CAWPE_KERNEL void squaredDistances(Block a, Block b, Target c);
/// c(i, j) = the sum over k of |a(i, k) - b(k, j)|.
CAWPE_KERNEL void absoluteDistances(Block a, Block b, Target c);
/// Copying a transposed block transposes it.
CAWPE_KERNEL void copy(Block source, Target target);

} // namespace cawpe::kernels
