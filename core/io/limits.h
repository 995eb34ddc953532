#pragma once

#include <QtGlobal>

namespace cawpe {

inline constexpr qint64 Megabyte = 1'000'000;
/// Of a file, and of what a compressed file unpacks to.
inline constexpr qint64 MostBytes = 2000 * Megabyte;
inline constexpr qint64 MostBytesInRow = 16 * Megabyte;
inline constexpr qint64 MostCells = 250'000'000;
/// A table that is transposed is held as text first.
inline constexpr qint64 MostTransposedCells = 25'000'000;
inline constexpr int MostRows = 50'000'000;
inline constexpr int MostColumns = 100'000;
/// What the .xlsx format allows.
inline constexpr int MostSheetRows = 1'048'576;
inline constexpr int MostSheetColumns = 16'384;
inline constexpr int MostLettersInACell = 32'767;

/// True if `count`, reached after `fraction` of a file, is past `limit` or is plainly going to be.
inline bool isHeadingPast(qint64 limit, qint64 count, double fraction)
{
    return count > limit || (count > limit / 50 && double(count) > 2 * fraction * double(limit));
}

} // namespace cawpe
