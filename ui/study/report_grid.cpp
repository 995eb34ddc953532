#include "ui/study/report_grid.h"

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

QWidget* tableCard(const Report::Table& table)
{
    auto* card = new TableCard(table.title);
    card->setObjectName(table.id);
    card->view()->horizontalHeader()->setStretchLastSection(false);
    card->setTable(table.cells);
    card->setMinimumHeight(LeastCardHeight);
    return card;
}

QLabel* findingLabel(const QString& text)
{
    QLabel* finding = wrappedLabel(text);
    finding->setObjectName("finding");
    finding->setContentsMargins(4, 0, 4, 0);
    finding->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return finding;
}

} // namespace

ReportGrid::ReportGrid(JobPool& pool)
    : m_runner(pool), m_message(wrappedLabel({}, "quiet")), m_scroll(scrolling(new QWidget))
{
    m_message->setAlignment(Qt::AlignCenter);
    setLayout(column({{m_message, 1}, {m_scroll, 1}}));
    showMessage({});
}

void ReportGrid::build(std::function<Report()> build)
{
    showMessage({});
    m_runner.start(
        Priority::Interactive, [build = std::move(build)](const Progress&) { return build(); },
        [this](const Report& report) { showReport(report); },
        [this](const std::exception_ptr& failure) { showMessage(describe(failure)); });
}

void ReportGrid::showMessage(const QString& text)
{
    m_runner.cancel();
    m_message->setText(text);
    m_scroll->hide();
    m_message->show();
}

void ReportGrid::showReport(const Report& report)
{
    std::vector<QWidget*> cards;
    QVBoxLayout* page = column({}, CardGap);
    for (const Report::Block& block : report.blocks) {
        if (const auto* figure = std::get_if<Report::Figure>(&block); figure && figure->isPrinted)
            cards.push_back(cardFor(*figure));
        else if (const auto* table = std::get_if<Report::Table>(&block); table && table->isPrinted)
            cards.push_back(tableCard(*table));
        else if (const auto* paragraph = std::get_if<Report::Paragraph>(&block))
            page->addWidget(findingLabel(paragraph->text));
    }
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(CardGap);
    // Of an odd number, the first takes two places: a chart the top row, a table the left column.
    const bool isOdd = cards.size() % 2 == 1;
    const bool leadIsTall = isOdd && std::holds_alternative<Report::Table>(report.blocks.front());
    for (int i = 0; i < std::ssize(cards); ++i) {
        QWidget* card = cards[i];
        if (isOdd && i == 0)
            grid->addWidget(card, 0, 0, leadIsTall ? std::max(1, int(cards.size()) - 1) : 1, leadIsTall ? 1 : 2);
        else if (leadIsTall)
            grid->addWidget(card, i - 1, 1);
        else
            grid->addWidget(card, (i + isOdd) / 2, (i + isOdd) % 2);
    }
    for (int side = 0; side < grid->columnCount(); ++side)
        grid->setColumnStretch(side, leadIsTall && side == 0 ? 4 : 3);
    for (int line = 0; line < grid->rowCount(); ++line)
        grid->setRowStretch(line, 1);
    page->addLayout(grid, 1);
    m_scroll->setWidget(frame(page));
    m_message->hide();
    m_scroll->show();
}

QWidget* ReportGrid::cardFor(const Report::Figure& figure)
{
    auto* card = new ChartCard(figure.id);
    card->setChart(figure.chart);
    card->setMinimumHeight(std::max(LeastCardHeight, int(std::min(figure.height, 1.0) * PaperWidthInPixels)));
    if (figure.numbers)
        card->addControl(copyTableButton([table = *figure.numbers] { return table; }));
    connect(card->view(), &ChartView::pressed, this, [this, datasets = figure.keyNames](const ChartPointer& pointer) {
        if (pointer.key >= 0 && pointer.key < datasets.size())
            emit datasetClicked(datasets[pointer.key]);
    });
    return card;
}

} // namespace cawpe
