#include "ui/explore/pages/diversity_page.h"

#include "core/explore/diversity_charts.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

namespace cawpe {

DiversityPage::DiversityPage(Document& document) : Page(document)
{
    ChartCard* grid = chartCard("error-grid");
    grid->addControl(label(tr("Drag across to select rows"), "quiet"));
    connect(grid->view(), &ChartView::pressed, this,
            [this](const ChartPointer& pointer) { m_dragStart = pointer.value.x(); });
    connect(grid->view(), &ChartView::dragged, this,
            [this](const ChartPointer& pointer) { selectColumns(m_dragStart, pointer.value.x()); });
    setLayout(
        column({{row({{chartCard("disagreement"), 12}, {chartCard("ambiguity"), 9}, {chartCard("without-member"), 10}},
                     CardGap),
                 1},
                {row({{grid, 3}, {chartCard("importance"), 2}}, CardGap), 1}},
               CardGap));
}

void DiversityPage::selectColumns(double from, double to)
{
    actOnView([&](const View& view) {
        const auto cases = errorGridCases(view);
        const auto at = [&](double position) {
            return cases->begin() + std::clamp<qsizetype>(qsizetype(position), 0, std::ssize(*cases));
        };
        session().selectCases({at(std::min(from, to)), at(std::max(from, to) + 1)}, tr("picked among the mistakes"));
    });
}

} // namespace cawpe
