#pragma once

#include "core/io/cells/column_typing.h"

namespace cawpe {

/// Takes the raw cells as categories. Spellings that differ only in ways nobody can see become one.
ColumnPtr textColumn(const ColumnSpec& spec, RawColumn& raw);

} // namespace cawpe
