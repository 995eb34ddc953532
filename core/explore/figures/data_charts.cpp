#include "core/explore/figures/data_charts.h"

#include "core/charts/marks.h"
#include "core/data/rows.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

QString groupName(int group, const QStringList& classes)
{
    const bool takesTheRest = group == Histogram::MostGroups - 1 && classes.size() > Histogram::MostGroups;
    return takesTheRest ? fill(tr("%1 other classes"), classes.size() - group) : classes.value(group);
}

Axis valueAxis(const Column& column, const Histogram& histogram)
{
    if (column.isCategorical())
        return {.title = column.name(), .categories = histogram.bins};
    const double end = histogram.start + histogram.width * double(histogram.bins.size());
    Axis axis{column.name(),
              histogram.width >= 1 && std::max(-histogram.start, end) < 1e9 ? Axis::Integer : Axis::Number,
              histogram.start, end};
    axis.ticks = timeTicks(column, histogram.start, end);
    return axis;
}

Chart chartOf(const Column& column, const Histogram& histogram, const QStringList& classes)
{
    Chart chart{
        .title = fill(classes.isEmpty() ? tr("How is %1 spread?") : tr("How does %1 differ by class?"), column.name())};
    if (histogram.bins.isEmpty()) {
        chart.message = tr("Every cell of this column is missing.");
        return chart;
    }
    const bool horizontal = column.isCategorical();
    const Axis rows{tr("Rows"), Axis::Integer, 0};
    Panel panel{.x = valueAxis(column, histogram), .y = rows};
    if (horizontal)
        std::swap(panel.x, panel.y);
    std::vector<int> ends(histogram.bins.size());
    for (int group = 0; group < std::ssize(histogram.counts.front()); ++group) {
        Bars bars{groupName(group, classes), {}, horizontal, horizontal ? 0.7 : 0.9 * histogram.width};
        for (int bin = 0; bin < histogram.bins.size(); ++bin) {
            const int count = histogram.counts[bin][group];
            const double position = horizontal ? bin : histogram.start + (bin + 0.5) * histogram.width;
            const QString tip =
                histogram.bins[bin] + '\n' + (classes.isEmpty() ? QString() : bars.name + ": ") + rowsText(count);
            if (count > 0)
                bars.bars.push_back({position,
                                     double(ends[bin]),
                                     double(ends[bin] + count),
                                     groupInk(group, int(classes.size())),
                                     {},
                                     tip});
            ends[bin] += count;
        }
        if (!bars.bars.empty())
            panel.marks.emplace_back(std::move(bars));
    }
    if (histogram.missing > 0)
        chart.subtitle = fill(tr("Missing in %1"), rowsText(histogram.missing));
    chart.panels = {panel};
    return chart;
}

Chart featureChart(const View& view)
{
    const Dataset& data = *view.data;
    if (data.features.empty())
        throw NotApplicable(tr("These predictions came without their features."));
    const Column& column = *data.features[std::clamp(view.options.feature, 0, data.featureCount() - 1)];
    return chartOf(column, Histogram::of(column, data.labels, data.classCount()), data.classes);
}

Chart balanceChart(const View& view)
{
    const Dataset& data = *view.data;
    const std::vector<int> counts = Rows(data).classCounts();
    const bool horizontal = data.classCount() <= Histogram::MostGroups;
    Bars bars{.horizontal = horizontal};
    for (int label = 0; label < data.classCount(); ++label) {
        const QString share = percent(double(counts[label]) / data.rowCount(), horizontal ? 0 : 1);
        bars.bars.push_back({double(label), 0, double(counts[label]), Ink::ofClass(label),
                             horizontal ? fill("%1 (%2)", groupedNumber(counts[label]), share) : QString(),
                             fill("%1\n%2 (%3)", data.classes[label], rowsText(counts[label]), share)});
    }
    Panel panel{.x = {.categories = data.classes}, .y = {tr("Rows"), Axis::Integer, 0}, .marks = {bars}};
    if (horizontal)
        std::swap(panel.x, panel.y);
    return {.panels = {panel}};
}

} // namespace

Ink groupInk(int group, int classes)
{
    if (classes == 0)
        return {Ink::Accent};
    return group == Histogram::MostGroups - 1 && classes > Histogram::MostGroups ? Ink{Ink::Muted}.faded(0.5F)
                                                                                 : Ink::ofClass(group);
}

Histogram histogramOf(const Prepared& prepared, int column)
{
    const Column& cells = *prepared.columns[column].cells;
    if (!prepared.dataset || std::ssize(prepared.tableRows) > prepared.dataset->rowCount())
        return Histogram::of(cells, {}, 0);
    return Histogram::of(*cells.withRows(prepared.tableRows), prepared.dataset->labels, prepared.dataset->classCount());
}

Chart distributionChart(const Prepared& prepared, int column)
{
    return chartOf(*prepared.columns[column].cells, histogramOf(prepared, column),
                   prepared.dataset ? prepared.dataset->classes : QStringList());
}

std::vector<ChartSpec> dataCharts()
{
    return {
        {"classes", tr("How balanced are the classes?"), tr("Number of rows in each class"), balanceChart},
        {"distribution", tr("How does a feature differ by class?"), tr("Distribution of one column"), featureChart}};
}

} // namespace cawpe
