#pragma once

#include "core/io/read_table.h"
#include "ui/widgets/banner.h"

namespace cawpe {

/// The separators that the window offers, and their names in the same order.
inline constexpr std::string_view Separators = ",;\t| ";
QStringList separatorNames();

/// Reads a file again, with the options that were tried before changed by the given function.
using ReadAgain = std::function<void(const std::function<void(ReadOptions&)>&)>;

/// The buttons of `banner` that get past a failure to read a file. None if no option can mend it.
std::vector<Banner::Action> remediesFor(const std::exception_ptr& failure, Banner* banner, const ReadAgain& again);

} // namespace cawpe
