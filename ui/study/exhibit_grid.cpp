#include "ui/study/exhibit_grid.h"

#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QHeaderView>
#include <QScrollArea>
#include <QTableView>

namespace cawpe {
namespace {

/// Turns a height on paper into the least height of a card.
constexpr int PaperWidthInPixels = 440;
constexpr int LeastCardHeight = 290;

} // namespace

ExhibitGrid::ExhibitGrid(JobPool& pool)
    : m_runner(pool), m_message(wrappedLabel({}, "quiet")), m_scroll(scrolling(new QWidget))
{
    m_message->setAlignment(Qt::AlignCenter);
    setLayout(column({{m_message, 1}, {m_scroll, 1}}));
    showMessage({});
}

void ExhibitGrid::build(std::function<Exhibits()> build)
{
    showMessage({});
    m_runner.start(
        Priority::Interactive, [build = std::move(build)](const Progress&) { return build(); },
        [this](const Exhibits& exhibits) { showExhibits(exhibits); },
        [this](const std::exception_ptr& failure) { showMessage(describe(failure)); });
}

void ExhibitGrid::showMessage(const QString& text)
{
    m_runner.cancel();
    m_message->setText(text);
    m_scroll->hide();
    m_message->show();
}

void ExhibitGrid::showExhibits(const Exhibits& exhibits)
{
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(CardGap);
    // Of an odd number, the first takes two places: a chart the top row, a table the left column.
    const bool isOdd = exhibits.size() % 2 == 1;
    const bool leadIsTall = isOdd && !exhibits.front().chart;
    for (int i = 0; i < std::ssize(exhibits); ++i) {
        QWidget* card = cardFor(exhibits[i]);
        card->setMinimumHeight(std::max(LeastCardHeight, int(std::min(exhibits[i].height, 1.0) * PaperWidthInPixels)));
        if (isOdd && i == 0)
            grid->addWidget(card, 0, 0, leadIsTall ? int(exhibits.size()) - 1 : 1, leadIsTall ? 1 : 2);
        else if (leadIsTall)
            grid->addWidget(card, i - 1, 1);
        else
            grid->addWidget(card, (i + isOdd) / 2, (i + isOdd) % 2);
    }
    for (int side = 0; side < grid->columnCount(); ++side)
        grid->setColumnStretch(side, leadIsTall && side == 0 ? 4 : 3);
    for (int line = 0; line < grid->rowCount(); ++line)
        grid->setRowStretch(line, 1);
    m_scroll->setWidget(frame(grid));
    m_message->hide();
    m_scroll->show();
}

QWidget* ExhibitGrid::cardFor(const Exhibit& exhibit)
{
    if (!exhibit.chart) {
        auto* card = new TableCard(exhibit.title);
        card->view()->horizontalHeader()->setStretchLastSection(false);
        card->setTable(*exhibit.table);
        return card;
    }
    auto* card = new ChartCard(exhibit.id);
    card->setChart(*exhibit.chart);
    if (exhibit.table)
        card->addControl(copyTableButton([table = *exhibit.table] { return table; }));
    connect(card->view(), &ChartView::pressed, this, [this, datasets = exhibit.datasets](const ChartPointer& pointer) {
        if (pointer.key >= 0 && pointer.key < datasets.size())
            emit datasetClicked(datasets[pointer.key]);
    });
    return card;
}

} // namespace cawpe
