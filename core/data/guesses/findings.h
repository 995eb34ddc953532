#pragma once

#include "core/data/dataset.h"
#include "core/data/table.h"

namespace cawpe {

enum class Identity {
    None,
    Suspect, ///< It may be an identifier or a measurement, so it stays in.
    RowNumber,
    Identifier,
};

/// Whether a column names rows instead of describing them.
Identity identityOf(const Column& column, const ColumnMarks& marks, bool isFirst);
/// Rare classes, and categories that differ only in spelling.
std::vector<Notice> findingsOn(const Dataset& data);

} // namespace cawpe
