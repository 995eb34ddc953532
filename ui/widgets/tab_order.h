#pragma once

class QWidget;

namespace cawpe {

/// Moves the focus as the layouts read. Qt goes by the order in which widgets were made, which scatters those made
/// late.
void focusAlongLayouts(QWidget& window, bool forwards);

} // namespace cawpe
