#include "core/explore/alpha_page.h"

#include "core/explore/figures/chart_list.h"
#include "core/explore/summary.h"
#include "core/support/text.h"

#include <set>

namespace cawpe {
namespace {

const QStringList ChartIds{"weights", "alpha-curve", "confusion", "probabilities"};
constexpr int LeastChartHeight = 270;
/// For each member or class, so that none loses its name.
constexpr int RowHeight = 18;
constexpr int MostClassRows = 30;
constexpr int HeadingAndAxisHeight = 150;

QString pageSummaryOf(const View& view)
{
    QStringList paragraphs;
    for (const Headline& headline : headlines(view))
        paragraphs << fill(headline.detail.isEmpty() ? "%1: **%2**%3" : "%1: **%2** (%3)",
                           literalMarkdown(headline.label), literalMarkdown(headline.value),
                           literalMarkdown(headline.detail));
    return paragraphs.join("\n\n");
}

} // namespace

WebPage alphaPage(const View& view, const Progress& progress)
{
    const double chosen = view.combinerChoice.alpha;
    std::set<double> alphas{chosen};
    if (view.combinerChoice.followsAlpha())
        alphas.insert({0, 0.5, 1, 2, 3, 4, 5, 6, 8, 12, 16, 32, InfiniteAlpha});
    const auto sizeFor = [](int rows) {
        return QSize(WebPage::RowWidth / 2, std::max(LeastChartHeight, HeadingAndAxisHeight + RowHeight * rows));
    };
    const QSize usual = sizeFor(view.set.memberCount());
    WebPage::Section section{.title = view.combinerChoice.name(),
                             .sizes = {usual, usual, sizeFor(std::min(view.data->classCount(), MostClassRows)), usual},
                             .sliderLabel = tr("Alpha")};
    View moved = view;
    moved.options.chosenCase = view.chosenCase();
    for (const double alpha : alphas) {
        progress.report(double(section.frames.size()) / double(alphas.size()));
        moved.combinerChoice.alpha = alpha;
        WebPage::Frame frame{.setting = alphaText(alpha), .text = pageSummaryOf(moved)};
        for (const QString& id : ChartIds)
            frame.charts.push_back(buildChart(chartSpec(id), moved));
        if (alpha == chosen)
            section.openingFrame = int(section.frames.size());
        else
            frame.text += "\n\n" + fill(tr("*The result was made at alpha %1. An alpha that is chosen by looking at "
                                           "these scores flatters them.*"),
                                        alphaText(chosen));
        section.frames.push_back(std::move(frame));
    }
    return {.title = view.data->name,
            .subtitle = fill(tr("%1. Tested by %2."), dataSummary(*view.data), view.set.plan->description()),
            .sections = {section}};
}

} // namespace cawpe
