#pragma once

#include "core/data/column.h"

namespace cawpe {

/// Something decided or found about the data. The Data page and `cawpe inspect` show these.
struct Notice {
    enum class Level { Info, Warning };

    Level level;
    QString text;
};

/// A file's cells, typed, before any column has a role.
struct Table {
    /// The file's name, without its folder.
    QString name;
    std::vector<ColumnPtr> columns;
    /// Each row's line in the file, from 1.
    std::vector<int> lines;
    std::vector<Notice> notices;

    int rowCount() const { return int(lines.size()); }
};

using TablePtr = std::shared_ptr<const Table>;

} // namespace cawpe
