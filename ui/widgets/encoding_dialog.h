#pragma once

#include "core/io/read_table.h"

#include <functional>

class QWidget;

namespace cawpe {

/// Shows the lines at fault as each common encoding reads them. It returns at once; `onChosen` gets the user's choice.
void askEncoding(QWidget* parent, const EncodingError& error, const std::function<void(const QString&)>& onChosen);

} // namespace cawpe
