#pragma once

#include "ui/explore/session/document.h"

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
    void exportPredictions();
    void copyText(const std::function<QString()>& text);
    /// Builds something from the present view on a worker, behind a progress dialog, then hands it to `write`.
    template <typename Build, typename Write>
    void buildThenWrite(const QString& what, const QString& path, Build build, Write write);

    Document& m_document;
    QWidget* m_window;
    JobRunner m_runner;
};

} // namespace cawpe
