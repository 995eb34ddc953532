#pragma once

#include "core/io/cells/raw_column.h"

namespace cawpe {

/// A column with more distinct numbers than this is a measurement, whatever else it holds.
inline constexpr int ManyNumbers = 30;
/// A few values with one unit, such as 3G and 4G, are categories. So are a few beside a limit, such as >3.
inline constexpr int MostNumberedCategories = 10;

/// A column's spellings, read as numbers under one decimal mark.
struct NumberCells {
    char decimal = '.';
    /// One for each spelling.
    std::vector<double> values;
    int count = 0;
    /// The spellings that are neither numbers nor sure gaps.
    std::vector<int> odd;
    /// The spellings, such as <0.05, whose value is their bound.
    std::vector<int> limits;
    QStringList gapWords;
    QString unit;
};

/// With `isExpected`, the column is known to hold numbers, so a limit is a number however few others there are.
NumberCells numbersIn(const RawColumn& raw, char decimal, bool isExpected);
/// True if the column shows that `mark` separates thousands: 7.730 stands beside 997, and three digits always follow.
bool provesThousands(const RawColumn& raw, char mark);
/// True if most cells are telephone numbers, or have more digits than a number can keep.
bool holdsLongCodes(const RawColumn& raw);

} // namespace cawpe
