#pragma once

#include "ui/explore/session/document.h"
#include "ui/widgets/export_driver.h"

#include <QMenu>

namespace cawpe {

/// Everything that leaves the window: one chart, all charts, the report, the methods and the command.
class ExportMenu : public QMenu {
public:
    ExportMenu(Document& document, QWidget* window);

private:
    void exportShownChart();
    void exportAllCharts();
    void exportReport();
    void exportAlphaPage();
    void exportPredictions();
    void copyText(const std::function<QString()>& text);
    /// Runs `task` with a `build` that works on the present view.
    void exportView(Export task, const std::function<Report(const View&)>& build);

    Document& m_document;
    QWidget* m_window;
};

} // namespace cawpe
