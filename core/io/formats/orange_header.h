#pragma once

#include "core/io/cells/column_typing.h"
#include "core/io/formats/grid_layout.h"

namespace cawpe {

struct OrangeHeader {
    std::vector<ColumnSpec> columns;
    /// The number of records that it takes, with the titles above it.
    int records;
    int titles = 0;
};

/// Orange's rows of names, types and flags, or its one row of names such as cD#kind, if the sample starts with them.
/// Unless the file is `expected` to, it takes more evidence.
std::optional<OrangeHeader> readOrangeHeader(const std::vector<GridRow>& sample, bool expected);

} // namespace cawpe
