#pragma once

#include "core/io/list_file.h"

namespace cawpe {

/// The bytes of an .xlsx file of one sheet, whose header stays in view and filters. Text is never a formula.
/// Throws InputError if the list is past a spreadsheet's limits.
QByteArray workbookOf(const List& list, const Progress& progress = {});

} // namespace cawpe
