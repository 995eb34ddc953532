#include "core/kernels/products.h"

#include "core/kernels/tiles.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace cawpe::kernels {
namespace {

// A panel of b stays in the first-level cache while a band of a, in the second, passes it.
constexpr int PanelDepth = 160;
constexpr int BandRows = 512;
/// Up to so many rows of a, a product reads b where it lies. For more, copying b to aligned panels pays.
constexpr int MostRowsWithoutCopy = 24;

/// A gap takes one more register than a product.
constexpr int GapRows = Lanes == 16 ? 8 : 3;

struct SquaredGap {
    static constexpr int Rows = GapRows;
    static Floats term(float a, Floats b) { return (b - a) * (b - a); }
};

struct AbsoluteGap {
    static constexpr int Rows = GapRows;
    static Floats term(float a, Floats b) { return magnitude(b - a); }
};

/// Writes each row up to `width`, with zeros past the source's end.
[[gnu::flatten]] void copyPadded(const Block source, const Target target, int width)
{
    if (source.colStep == 1) {
        for (int row = 0; row < source.rows; ++row) {
            const float* from = source.data + row * source.rowStep;
            for (int col = 0; col < source.cols; col += Lanes)
                storeUpTo(target.at(row, col).data, width - col, loadUpTo(from + col, source.cols - col));
        }
        return;
    }
    for (int col = 0; col < source.cols; col += Lanes) {
        for (int row = 0; row < source.rows; row += Lanes) {
            Floats square[Lanes];
            unrolled<Lanes>([&](int i) {
                square[i] = col + i < source.cols
                                ? loadUpTo(source.data + (col + i) * source.colStep + row, source.rows - row)
                                : Floats{};
            });
            transposeSquare(square);
            unrolled<Lanes>([&](int i) {
                if (row + i < source.rows)
                    storeUpTo(target.at(row + i, col).data, width - col, square[i]);
            });
        }
    }
}

template <typename Operation>
void sumPanel(const Block& a, Block b, Target c, bool replace, float sign)
{
    alignas(Floats) float panel[PanelDepth * TileCols];
    if (a.rows > MostRowsWithoutCopy || b.colStep != 1 || b.cols % Lanes != 0) {
        copyPadded(b, {panel, TileCols}, TileCols);
        b = {panel, b.rows, b.cols, TileCols};
    }
    sumTiles<Operation>(a, b, [c, replace, sign, cols = b.cols](int row, int col, Floats sums) {
        float* cell = c.at(row, col).data;
        storeUpTo(cell, cols - col, replace ? sums : loadUpTo(cell, cols - col) + sign * sums);
    });
}

template <typename Operation>
void sumAllPairs(const Block& a, const Block& b, Target c, Store store)
{
    [[maybe_unused]] const FlushDenormals flush;
    for (int row = 0; row < a.rows; row += BandRows) {
        const int rows = std::min(BandRows, a.rows - row);
        for (int k = 0; k == 0 || k < a.cols; k += PanelDepth) {
            const int depth = std::min(PanelDepth, a.cols - k);
            for (int col = 0; col < b.cols; col += TileCols)
                sumPanel<Operation>(a.part(row, k, rows, depth),
                                    b.part(k, col, depth, std::min(TileCols, b.cols - col)), c.at(row, col),
                                    store == Store::Replace && k == 0, store == Store::Subtract ? -1 : 1);
        }
    }
}

template <int RowCount>
[[gnu::flatten]] void dotTile(const Block& a, const Block& b, int row, int col, Target c, Store store)
{
    constexpr int ColCount = 4;
    Floats sums[RowCount][ColCount] = {};
    const float* columns[ColCount];
    unrolled<ColCount>([&](int j) { columns[j] = b.data + std::min(col + j, b.cols - 1) * b.colStep; });
    const auto add = [&](int k, int count) {
        unrolled<RowCount>([&](int i) {
            const Floats left = loadUpTo(a.data + (row + i) * a.rowStep + k, count);
            unrolled<ColCount>([&](int j) { sums[i][j] += left * loadUpTo(columns[j] + k, count); });
        });
    };
    int k = 0;
    for (; k + Lanes <= a.cols; k += Lanes)
        add(k, Lanes);
    if (k < a.cols)
        add(k, a.cols - k);
    unrolled<RowCount>([&](int i) {
        unrolled<ColCount>([&](int j) {
            if (col + j >= b.cols)
                return;
            float& cell = *c.at(row + i, col + j).data;
            const float dot = sum(sums[i][j]);
            cell = store == Store::Replace ? dot : store == Store::Add ? cell + dot : cell - dot;
        });
    });
}

/// For a few long rows against long columns, where transposing b would cost more than the product.
void multiplyByDots(const Block& a, const Block& b, Target c, Store store)
{
    [[maybe_unused]] const FlushDenormals flush;
    for (int col = 0; col < b.cols; col += 4) {
        int row = 0;
        for (; row + TileRows / 2 <= a.rows; row += TileRows / 2)
            dotTile<TileRows / 2>(a, b, row, col, c, store);
        for (; row < a.rows; ++row)
            dotTile<1>(a, b, row, col, c, store);
    }
}

/// Bit k is set if cell k is not 0.
std::uint64_t nonZeroCells(const float* cells, int count)
{
    std::uint64_t bits = 0;
    for (int k = 0; k < count; k += Lanes)
        bits |= std::uint64_t(lanesAtMost(magnitude(loadUpTo(cells + k, count - k)), Floats{}) ^ ((1U << Lanes) - 1))
                << k;
    return bits;
}

/// One row of a, of at most 64 cells, times one tile of the columns of b.
template <int VectorCount>
inline void sumSparseRow(const float* left, int depth, const float* right, std::ptrdiff_t rowStep, float* out,
                         bool replace)
{
    Floats sums[VectorCount];
    unrolled<VectorCount>([&](int v) { sums[v] = replace ? Floats{} : load(out + v * Lanes); });
    for (std::uint64_t rest = nonZeroCells(left, depth); rest != 0; rest &= rest - 1) {
        const int k = std::countr_zero(rest);
        unrolled<VectorCount>([&](int v) { sums[v] += left[k] * load(right + k * rowStep + v * Lanes); });
    }
    unrolled<VectorCount>([&](int v) { store(out + v * Lanes, sums[v]); });
}

} // namespace

[[gnu::flatten]] void multiplySparse(const Block a, const Block b, const Target c)
{
    // So many rows of a strip stay in the first-level cache while all of a passes them.
    constexpr int Depth = std::numeric_limits<std::uint64_t>::digits;
    constexpr int Vectors = std::min(SparseStripCols / Lanes, 12);
    [[maybe_unused]] const FlushDenormals flush;
    for (int k = 0; k < a.cols; k += Depth) {
        for (int col = 0; col < SparseStripCols; col += Vectors * Lanes) {
            for (int row = 0; row < a.rows; ++row)
                sumSparseRow<Vectors>(a.data + row * a.rowStep + k, std::min(Depth, a.cols - k),
                                      b.data + k * b.rowStep + col, b.rowStep, c.at(row, col).data, k == 0);
        }
    }
}

void multiply(Block a, Block b, Target c, Store store)
{
    if (a.colStep == 1 && b.rowStep == 1 && a.rows * 16 <= a.cols && a.rows <= 16)
        multiplyByDots(a, b, c, store);
    else
        sumAllPairs<Times>(a, b, c, store);
}

void squaredDistances(Block a, Block b, Target c)
{
    sumAllPairs<SquaredGap>(a, b, c, Store::Replace);
}

void absoluteDistances(Block a, Block b, Target c)
{
    sumAllPairs<AbsoluteGap>(a, b, c, Store::Replace);
}

void copy(Block source, Target target)
{
    copyPadded(source, target, source.cols);
}

} // namespace cawpe::kernels
