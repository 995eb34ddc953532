#pragma once

class QMenu;
class QMenuBar;

namespace cawpe {

class MainWindow;

/// The menu bar, and those of its menus that the top bar's buttons also open.
struct Menus {
    QMenuBar* bar;
    QMenu* examples;
    QMenu* exports;
};

Menus createMenus(MainWindow& window);
/// Applies the theme that the View menu last chose.
void applyRememberedTheme();

} // namespace cawpe
