#pragma once

// The register-blocked loop inside every product. Only the library's own sources include this.

#include "core/kernels/products.h"
#include "core/kernels/simd.h"

namespace cawpe::kernels {

/// A tile's sums, with the vectors that feed them, fill the processor's 32 or 16 registers.
inline constexpr int TileRows = Lanes == 16 ? 8 : 4;
inline constexpr int TileVectors = 3;
inline constexpr int TileCols = TileVectors * Lanes;

struct Times {
    static constexpr int Rows = TileRows;
    static Floats term(float a, Floats b) { return a * b; }
};

template <typename Operation, int RowCount, int VectorCount, typename Finish>
inline void sumTile(const Block& a, const Block& b, int row, int col, const Finish& finish)
{
    Floats sums[RowCount][VectorCount] = {};
    const float* left = a.data + row * a.rowStep;
    const float* right = b.data + col;
    for (int k = 0; k < a.cols; ++k, left += a.colStep, right += b.rowStep) {
#pragma GCC unroll 8
        for (int r = 0; r < RowCount; ++r) {
#pragma GCC unroll 3
            for (int v = 0; v < VectorCount; ++v)
                sums[r][v] += Operation::term(left[r * a.rowStep], load(right + v * Lanes));
        }
    }
#pragma GCC unroll 8
    for (int r = 0; r < RowCount; ++r) {
#pragma GCC unroll 3
        for (int v = 0; v < VectorCount; ++v)
            finish(row + r, col + v * Lanes, sums[r][v]);
    }
}

template <typename Operation, int VectorCount, typename Finish>
[[gnu::flatten, gnu::noinline]] void sumStrip(const Block a, const Block b, int col, const Finish finish)
{
    // A narrow tile is taller, so that it has enough sums under way to hide the latency of each.
    constexpr int Rows = VectorCount == 1 ? 8 : Operation::Rows;
    int row = 0;
    for (; row + Rows <= a.rows; row += Rows)
        sumTile<Operation, Rows, VectorCount>(a, b, row, col, finish);
    for (; row + 2 <= a.rows; row += 2)
        sumTile<Operation, 2, VectorCount>(a, b, row, col, finish);
    if (row < a.rows)
        sumTile<Operation, 1, VectorCount>(a, b, row, col, finish);
}

/// Calls finish(row, col, sums) with each vector of the sums over k of term(a(row, k), b(k, col)).
/// The rows of `b` are contiguous and can be read to the end of their last vector.
template <typename Operation, typename Finish>
inline void sumTiles(const Block& a, const Block& b, const Finish& finish)
{
    int col = 0;
    for (; b.cols - col > 2 * Lanes; col += TileCols)
        sumStrip<Operation, 3>(a, b, col, finish);
    if (b.cols - col > Lanes)
        sumStrip<Operation, 2>(a, b, col, finish);
    else if (b.cols > col)
        sumStrip<Operation, 1>(a, b, col, finish);
}

} // namespace cawpe::kernels
