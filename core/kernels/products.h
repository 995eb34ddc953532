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

/// Up to so many rows of a, a product reads b where it lies. For more, copying b to aligned panels pays.
inline constexpr int MostRowsWithoutCopy = 24;

enum class Store { Replace, Add, Subtract };

/// c = a b, c += a b or c -= a b.
CAWPE_KERNEL void multiply(Block a, Block b, Target c, Store store = Store::Replace);
/// c(i, j) = the sum over k of (a(i, k) - b(k, j))^2. Equal points give exactly 0.
CAWPE_KERNEL void squaredDistances(Block a, Block b, Target c);
/// c(i, j) = the sum over k of |a(i, k) - b(k, j)|.
CAWPE_KERNEL void absoluteDistances(Block a, Block b, Target c);
/// Copying a transposed block transposes it.
CAWPE_KERNEL void copy(Block source, Target target);

} // namespace cawpe::kernels
