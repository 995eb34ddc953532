#pragma once

#include "tests/support/fixtures.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/chart_view.h"

namespace cawpe::test {

/// Points the settings and the recovery copies at a scratch folder, and applies the light theme.
void isolateApplication();

/// The real window, shown at 1366x768.
struct Workbench {
    Workbench();

    /// Opens the file and waits for every member.
    void open(const QString& path);
    /// Waits until nothing is being read, fitted or worked out. Throws if that takes minutes.
    void settle();
    void showPage(const QString& id);
    /// The visible widget with this object name. Throws if there is none.
    QWidget* named(const QString& name) const;
    /// The visible button with this caption or accessible name.
    void click(const QString& caption) const;
    ChartView* chartView(const QString& id) const;
    const Chart& chart(const QString& id) const { return chartView(id)->chart(); }
    Session& session() { return window.session(); }
    Document& document() { return window.document(); }

    JobPool pool{2};
    MainWindow window{pool};
};

} // namespace cawpe::test
