#pragma once

#include "core/data/table.h"

namespace cawpe {

/// The category that the empty cells of a column of ticks become.
inline constexpr QStringView BlankCategory = u"(blank)";

/// The column with the cells that are one of `codes` made missing, and with those codes in its type.
ColumnPtr withCodesMissing(const ColumnPtr& column, const QStringList& codes);
/// The same for a table's column, whose cells also match by the way they were written, as <0.05 does.
ColumnPtr withCodesMissing(const Table& table, int column, const QStringList& codes);
/// The categorical column with its missing cells in BlankCategory.
ColumnPtr withBlankCategory(const Column& column);

} // namespace cawpe
