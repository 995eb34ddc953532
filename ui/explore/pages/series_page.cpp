#include "ui/explore/pages/series_page.h"

#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QToolButton>

namespace cawpe {

SeriesPage::SeriesPage(Document& document) : Page(document)
{
    ChartCard* nearest = chartCard("nearest-series");
    nearest->addControl(iconButton("left", tr("Previous row"), [this] { session().stepChosenCase(-1); }));
    nearest->addControl(iconButton("right", tr("Next row"), [this] { session().stepChosenCase(1); }));
    setLayout(row({{column({{chartCard("series-by-class"), 1},
                            {row({{chartCard("shapelets"), 1}, {chartCard("importance"), 1}}, CardGap), 1}},
                           CardGap),
                    3},
                   {column({{nearest, 1}, {chartCard("warping-path"), 1}}, CardGap), 2}},
                  CardGap));
}

} // namespace cawpe
