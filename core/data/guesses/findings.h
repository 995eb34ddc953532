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
/// A hash of each row's features and class. Two different rows share one too rarely to matter, even among millions.
std::vector<std::uint64_t> rowHashes(const Dataset& data);
/// The rows that repeat an earlier row in every feature and the class, ascending.
std::vector<int> duplicateRows(const Dataset& data);
/// Features that give the class away, rare classes, and categories that differ only in spelling.
std::vector<Notice> findingsOn(const Dataset& data);

} // namespace cawpe
