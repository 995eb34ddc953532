#pragma once

#include "ui/charts/chart_style.h"

#include <QIcon>

namespace cawpe {

enum class Theme { System, Light, Dark };

/// Restyles the whole application. Widgets that paint themselves hear of it as a QEvent::PaletteChange.
void applyTheme(Theme theme);
/// How charts look in the window now. Also the source of members' and classes' colours for widgets.
ChartStyle screenStyle();
/// From resources/icons.
QIcon icon(const QString& name);
/// A round dot in a member's or a class's colour.
QPixmap swatch(Ink ink);

} // namespace cawpe
