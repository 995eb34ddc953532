#pragma once

#include "core/support/text_table.h"

#include <functional>

class QWidget;

namespace cawpe {

/// The header button that copies a table as CSV, Markdown or LaTeX, with the columns that the user has chosen.
QWidget* copyTableButton(const std::function<TextTable()>& table);

} // namespace cawpe
