#include "ui/widgets/chart_card.h"

#include "core/charts/chart_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/export_dialog.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QToolButton>

namespace cawpe {

ChartCard::ChartCard(const QString& id, EditsKeeper* keeper) : m_view(new ChartView)
{
    const auto exportIt = [this, keeper] {
        (new ExportDialog({{objectName(), m_view->chart()}}, window(), keeper))->open();
    };
    m_exportButton = iconButton("export", tr("Export or copy this chart"), exportIt);
    setObjectName(id);
    addCornerButton(m_exportButton);
    addBody(m_view);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Export…"), this, exportIt);
    addAction(tr("Copy as picture"), this,
              [this] { QGuiApplication::clipboard()->setImage(chartImage(m_view->shownChart(), {})); });
    addAction(tr("Copy the numbers as CSV"), this,
              [this] { QGuiApplication::clipboard()->setText(chartTable(m_view->chart()).toCsv()); });
}

void ChartCard::setChart(Chart chart)
{
    setTitle(chart.title);
    m_exportButton->setEnabled(!chart.panels.empty());
    for (QAction* action : actions())
        action->setEnabled(!chart.panels.empty());
    m_view->setChart(std::move(chart));
}

void ChartCard::setTextScale(double scale)
{
    titleLabel()->setStyleSheet(scale == 1 ? QString() : QString("font-size: %1px").arg(qRound(13 * scale)));
    m_view->setTextScale(scale);
}

} // namespace cawpe
