#pragma once

#include "core/data/column.h"

namespace cawpe {

/// The first of `columns` that holds dates, or is named like a time, and that the rows are in the order of, whether
/// forwards or backwards. Null if there is none.
ColumnPtr findTimeOrder(const std::vector<ColumnPtr>& columns);
/// True if the column holds dates, or is named like a time.
bool isTimeLike(const Column& column);
/// True for numbers and dates, and for text such as 2021-Q3 that sorts as time does.
bool canOrderRows(const Column& column);
/// Each row's rank in time, from 0. A row without a time has that of the row before it.
std::vector<int> ranksInTime(const Column& column);

} // namespace cawpe
