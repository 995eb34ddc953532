#pragma once

class QWidget;

namespace cawpe {

/// The pages of docs/, which are bundled.
void showManual(QWidget* parent);
void showAbout(QWidget* parent);

} // namespace cawpe
