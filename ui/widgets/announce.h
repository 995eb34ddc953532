#pragma once

class QString;
class QWidget;

namespace cawpe {

/// Confirms what has no other sign, for a few seconds at the foot of the window that holds `widget`.
void announce(QWidget* widget, const QString& text);
void announceSaved(QWidget* widget, const QString& path);

} // namespace cawpe
