#pragma once

#include "core/io/list_file.h"

class QIODevice;

namespace cawpe {

/// Writes an .xlsx file of one sheet, whose header stays in view and filters. Text is never a formula.
/// Throws InputError if the list is past a spreadsheet's limits.
void writeWorkbook(const List& list, QIODevice& device, const Progress& progress = {});

} // namespace cawpe
