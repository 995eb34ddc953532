#pragma once

#include "core/data/column.h"

namespace cawpe {

/// The values of a column that are one word typed in several ways, such as "yes", "Yes" and "YES". None if any that
/// look alike may be codes whose case matters, such as AA and Aa, or hid and hId.
QStringList retypedWords(const Column& column);

} // namespace cawpe
