#include "core/explore/figures/series_charts.h"

#include "core/data/summary.h"
#include "core/learners/series/explanations.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostClassPanels = 12;
constexpr int MostChannelPanels = 12;
constexpr int MostAlignedChannels = 6;
constexpr int MostLinesAClass = 12;
constexpr int MostShapeletPanels = 6;
constexpr int MostLinks = 80;

const Ink SelectedInk = Ink{Ink::Strong}.faded(0.6F);

void requireSeries(const View& view)
{
    if (!view.data->isSeries)
        throw NotApplicable(
            tr("This chart is for time series. Declare the rows to be series on the Data page, or with `cawpe "
               "evaluate --series`."));
}

Axis timeAxis(const QString& title, int length)
{
    return {.title = title, .format = Axis::Integer, .min = 0, .max = double(std::max(length, 2))};
}

int lengthOf(const Dataset& data)
{
    return data.featureCount() / data.channels;
}

/// Empty for the only channel.
QString channelName(const Dataset& data, int channel)
{
    return data.channels > 1 ? fill(tr("Channel %1"), channel + 1) : QString();
}

/// Adds to a subtitle that only some channels are drawn, if that is so.
QString withChannelCount(const QString& subtitle, const Dataset& data, int most)
{
    return data.channels > most ? fill(tr("%1 (the first %2 of %3 channels)"), subtitle, most, data.channels)
                                : subtitle;
}

template <typename T>
std::vector<T> inChannel(const std::vector<T>& points, const Dataset& data, int channel)
{
    const auto first = points.begin() + std::ptrdiff_t(channel) * lengthOf(data);
    return {first, first + lengthOf(data)};
}

/// Time is counted from 1.
template <typename Points>
Line lineOf(const Points& points, Ink ink, double width, int start = 0)
{
    Line line{.ink = ink, .x = std::vector<double>(points.size()), .y = {points.begin(), points.end()}, .width = width};
    std::iota(line.x.begin(), line.x.end(), start + 1);
    return line;
}

Line named(Line line, const QString& name)
{
    line.name = name;
    return line;
}

std::vector<double> pointsOf(const Dataset& data, int row)
{
    std::vector<double> points;
    for (const ColumnPtr& column : data.features)
        points.push_back((*column)[row]);
    return points;
}

/// Gives all the panels the range of all their lines.
void shareValueAxis(std::vector<Panel>& panels)
{
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const Panel& panel : panels) {
        for (const Mark& mark : panel.marks) {
            const auto [least, most] = std::ranges::minmax(std::get<Line>(mark).y);
            low = std::min(low, least);
            high = std::max(high, most);
        }
    }
    const double margin = high > low ? high / 25 - low / 25 : 1;
    for (Panel& panel : panels) {
        panel.y.min = low - margin;
        panel.y.max = high + margin;
    }
}

/// Past one row of panels, repeated axis titles would take the room that the lines need.
void dropCrowdedAxisTitles(std::vector<Panel>& panels)
{
    if (panels.size() <= 3)
        return;
    for (Panel& panel : panels)
        panel.x.title = panel.y.title = QString();
}

struct ClassProfile {
    std::vector<int> rows;
    std::vector<double> mean;
};

std::vector<ClassProfile> classProfiles(const Dataset& data)
{
    std::vector<ClassProfile> profiles(data.classCount(), {{}, std::vector<double>(data.featureCount())});
    for (int row = 0; row < data.rowCount(); ++row)
        profiles[data.labels[row]].rows.push_back(row);
    for (ClassProfile& profile : profiles) {
        for (int t = 0; t < data.featureCount(); ++t) {
            for (const int row : profile.rows)
                profile.mean[t] += (*data.features[t])[row] / double(profile.rows.size());
        }
    }
    return profiles;
}

void addSample(Panel& panel, const Dataset& data, const std::vector<int>& rows, int channel, Ink ink)
{
    const std::size_t shown = std::min<std::size_t>(rows.size(), MostLinesAClass);
    for (std::size_t i = 0; i < shown; ++i)
        panel.marks.emplace_back(
            lineOf(inChannel(pointsOf(data, rows[i * rows.size() / shown]), data, channel), ink, 1));
}

std::vector<int> selectedOf(const View& view, std::vector<int> rows)
{
    std::erase_if(rows, [&](int row) { return !view.selection->has(row); });
    return rows;
}

Panel classPanel(const View& view, int label, const ClassProfile& profile)
{
    const Dataset& data = *view.data;
    Panel panel{.title = fill("%1 · %2", data.classes[label], rowsText(std::ssize(profile.rows))),
                .x = timeAxis(tr("Time"), data.featureCount()),
                .y = {.title = tr("Value")}};
    addSample(panel, data, profile.rows, 0, Ink::ofClass(label).faded(0.22F));
    addSample(panel, data, selectedOf(view, profile.rows), 0, SelectedInk);
    panel.marks.emplace_back(lineOf(profile.mean, Ink::ofClass(label), 2.4));
    return panel;
}

/// With several channels, or too many classes for a panel each, the classes' means share a panel for each channel.
Chart classMeansChart(const View& view, const std::vector<ClassProfile>& profiles)
{
    const Dataset& data = *view.data;
    const std::vector<int> selected = selectedOf(view, indices(data.rowCount()));
    Chart chart{.subtitle = withChannelCount(tr("The mean series of each class"), data, MostChannelPanels)};
    for (int channel = 0; channel < std::min(data.channels, MostChannelPanels); ++channel) {
        Panel panel{.title = channelName(data, channel),
                    .x = timeAxis(tr("Time"), lengthOf(data)),
                    .y = {.title = tr("Value")}};
        addSample(panel, data, selected, channel, SelectedInk);
        for (int label = 0; label < data.classCount(); ++label) {
            if (!profiles[label].rows.empty())
                panel.marks.emplace_back(
                    named(lineOf(inChannel(profiles[label].mean, data, channel), Ink::ofClass(label), 1.4),
                          data.classes[label]));
        }
        chart.panels.push_back(std::move(panel));
    }
    return chart;
}

Chart classPanelsChart(const View& view, const std::vector<ClassProfile>& profiles)
{
    Chart chart{.subtitle = fill(tr("Value against time: each class's mean in bold, over up to %1 of its series"),
                                 MostLinesAClass)};
    for (int label = 0; label < view.data->classCount(); ++label) {
        if (!profiles[label].rows.empty())
            chart.panels.push_back(classPanel(view, label, profiles[label]));
    }
    shareValueAxis(chart.panels);
    return chart;
}

Chart byClassChart(const View& view)
{
    requireSeries(view);
    const Dataset& data = *view.data;
    const auto profiles = view.queries->get(
        {2e-9 * data.rowCount() * data.featureCount()},
        [](const Progress&, const DatasetPtr& rows) { return classProfiles(*rows); }, view.data);
    Chart chart = data.classCount() > MostClassPanels || data.channels > 1 ? classMeansChart(view, *profiles)
                                                                           : classPanelsChart(view, *profiles);
    dropCrowdedAxisTitles(chart.panels);
    if (!view.selection->isEmpty())
        chart.legend.push_back({tr("Selected rows"), SelectedInk, LegendEntry::Stroke});
    return chart;
}

struct Neighbourhood {
    int row;
    int band;
    std::shared_ptr<const Alignment> alignment;
};

/// The chosen row among the training rows of its own split.
Neighbourhood neighbourhoodOf(const View& view)
{
    requireSeries(view);
    view.requireMembers();
    const PlanPtr plan = view.set.plan;
    const int chosen = view.chosenCase();
    const int split = plan->splitOfCase(chosen);
    const int row = plan->caseRows()[chosen];
    const auto rows = double(plan->splits()[split].train.size());
    const double searchSeconds = 1e-10 * view.data->featureCount() * lengthOf(*view.data) * (rows + 50) + 1e-5 * rows;
    const int band = *view.queries->get(
        {rows * searchSeconds},
        [](const Progress& progress, const PlanPtr& of, int part) {
            return chosenBand(of->trainRows(part), of->splits()[part].seed, progress.stopToken());
        },
        plan, split);
    return {row, band,
            view.queries->get(
                {searchSeconds},
                [](const Progress& progress, const PlanPtr& of, int part, int series, int width) {
                    return alignWithNearest(of->trainRows(part), series, width, progress.stopToken());
                },
                plan, split, row, band)};
}

Panel alignedPanel(const Dataset& data, int row, const Alignment& alignment, int channel)
{
    const auto seriesLine = [&](int of, const std::vector<float>& points, const QString& pattern) {
        return named(lineOf(inChannel(points, data, channel), Ink::ofClass(data.labels[of]), 1.8),
                     fill(pattern, rowName(data, of), data.classes[data.labels[of]]));
    };
    const Line upper = seriesLine(row, alignment.points, tr("%1, truly %2"));
    Line lower = seriesLine(alignment.neighbourRow, alignment.neighbourPoints, tr("%1, truly %2 (below)"));
    double overlap = 0;
    for (std::size_t t = 0; t < lower.y.size(); ++t)
        overlap = std::max(overlap, lower.y[t] - upper.y[t]);
    for (double& value : lower.y)
        value -= overlap + 1.5;

    Line links{.ink = Ink{Ink::Muted}.faded(0.55F), .width = 0.8};
    for (std::size_t step = 0; step < alignment.path.size(); step += 1 + alignment.path.size() / MostLinks) {
        const auto [i, j] = alignment.path[step];
        links.x.insert(links.x.end(), {upper.x[i], lower.x[j], NAN});
        links.y.insert(links.y.end(), {upper.y[i], lower.y[j], NAN});
    }
    return {.title = channelName(data, channel),
            .x = timeAxis(tr("Time"), lengthOf(data)),
            .y = {.title = tr("Value"), .hidden = true},
            .marks = {links, upper, lower}};
}

Chart nearestChart(const View& view)
{
    const auto [row, band, alignment] = neighbourhoodOf(view);
    const Dataset& data = *view.data;
    Chart chart{.subtitle = withChannelCount(tr("Its nearest training series under DTW, point to point"), data,
                                             MostAlignedChannels)};
    for (int channel = 0; channel < std::min(data.channels, MostAlignedChannels); ++channel)
        chart.panels.push_back(alignedPanel(data, row, *alignment, channel));
    dropCrowdedAxisTitles(chart.panels);
    return chart;
}

Chart pathChart(const View& view)
{
    const auto [row, band, alignment] = neighbourhoodOf(view);
    const int length = lengthOf(*view.data);
    Band window{.ink = Ink{Ink::Accent}.faded(0.14F)};
    for (int t = 1; t <= length; ++t) {
        window.x.push_back(t);
        window.low.push_back(std::max(t - band, 1));
        window.high.push_back(std::min(t + band, length));
    }
    Line path{.width = 1.8};
    for (const auto& [i, j] : alignment->path) {
        path.x.push_back(i + 1);
        path.y.push_back(j + 1);
    }
    return {.subtitle = band == 0 ? tr("The training rows chose no warping")
                                  : fill(tr("The training rows chose a window of %1"),
                                         counted(band, tr("%1 point"), tr("%1 points"))),
            .panels = {{.x = timeAxis(tr("Time in the row"), length),
                        .y = timeAxis(tr("Time in its neighbour"), length),
                        .marks = {window, path},
                        .square = true}}};
}

Chart shapeletsChart(const View& view)
{
    requireSeries(view);
    const Dataset& data = *view.data;
    const auto placed = view.queries->get(
        {},
        [](const Progress& progress, const DatasetPtr& rows) {
            return bestShapelets(Rows(*rows), rows->classCount() == 2 ? 2 : 1, Seed{}, progress.stopToken());
        },
        view.data);
    if (placed->empty())
        throw NotApplicable(tr("Shapelets tell classes apart, and there is only one class."));
    Chart chart{.subtitle =
                    tr("The pieces that say most about their own class, each over its best match in another series")};
    for (const PlacedShapelet& shapelet :
         std::span(*placed).first(std::min<std::size_t>(placed->size(), MostShapeletPanels))) {
        const int label = data.labels[shapelet.sourceRow];
        const QString source = data.channels > 1
                                   ? fill(tr("%1 · channel %2"), data.classes[label], shapelet.channel + 1)
                                   : data.classes[label];
        chart.panels.push_back({.title = fill(tr("%1 · %2 bits"), source, fixedNumber(shapelet.gain, 2)),
                                .x = timeAxis(tr("Time"), lengthOf(data)),
                                .y = {.title = tr("z-score")},
                                .marks = {lineOf(shapelet.matchPoints, {Ink::Muted}, 1.2),
                                          lineOf(shapelet.points, Ink::ofClass(label), 2.4, shapelet.matchStart)}});
    }
    dropCrowdedAxisTitles(chart.panels);
    return chart;
}

} // namespace

std::vector<ChartSpec> seriesCharts()
{
    return {{"series-by-class", tr("What does each class look like?"), tr("The series of each class"), byClassChart},
            {"nearest-series", tr("Which series is this row most like?"), tr("One series and its nearest neighbour"),
             nearestChart},
            {"warping-path", tr("How is time warped?"), tr("Warping path between a series and its nearest neighbour"),
             pathChart},
            {"shapelets", tr("Which shapes give a class away?"),
             tr("The shapelets with the most information about the class"), shapeletsChart}};
}

} // namespace cawpe
