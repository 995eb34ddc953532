#include "core/study/figures/pair_charts.h"

#include "core/statistics/summaries.h"
#include "core/study/figures/comparison_text.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostDatasetsToName = 15;

Ink inkOfGain(double gain)
{
    return {gain > 0 ? Ink::Good : gain < 0 ? Ink::Bad : Ink::Muted};
}

QString datasetTip(const ScoreTable& table, int dataset)
{
    QStringList lines{table.datasets[dataset]};
    for (const ScoreColumn& column : table.columns)
        lines << fill("%1: %2", column.name, table.measure.text(column.scores[dataset]));
    return lines.join('\n');
}

Points datasetPoints(const ScoreTable& table, std::span<const double> x, std::span<const double> y)
{
    const std::vector<double> gain = gains(table, 0, 1);
    Points points;
    QStringList tips;
    for (int d = 0; d < table.datasetCount(); ++d) {
        points.points.push_back({float(x[d]), float(y[d]), inkOfGain(gain[d]).faded(0.8F), 4, d});
        tips << datasetTip(table, d);
    }
    points.tip = [tips](int i) { return tips[i]; };
    return points;
}

QString gainTitle(const ScoreTable& table)
{
    return fill(tr("Gain of %1 over %2 in %3"), table.columns[0].name, table.columns[1].name, table.measure.name);
}

struct SizeBand {
    QString name;
    std::vector<double> gains;
};

/// The paper's bands of training rows, less the empty ones.
std::vector<SizeBand> sizeBands(const PairComparison& pair)
{
    constexpr std::array Limits{100, 500, 1000, 5000};
    std::vector<SizeBand> bands;
    for (std::size_t b = 0; b < Limits.size(); ++b)
        bands.push_back({fill("%1–%2", groupedNumber(b == 0 ? 1 : Limits[b - 1] + 1), groupedNumber(Limits[b]))});
    bands.push_back({fill(tr("over %1"), groupedNumber(Limits.back()))});
    const std::vector<double> gain = gains(pair.table, 0, 1);
    for (std::size_t d = 0; d < gain.size(); ++d)
        bands[std::ranges::lower_bound(Limits, pair.traits[d].trainRows) - Limits.begin()].gains.push_back(gain[d]);
    std::erase_if(bands, [](const SizeBand& band) { return band.gains.empty(); });
    return bands;
}

Panel traitPanel(const PairComparison& pair, const QString& trait, std::vector<double> x, bool logarithmic)
{
    Panel panel{.x = {.title = trait, .min = 0, .leastSpan = 0.1}, .y = pair.table.measure.gainAxis(tr("Gain"))};
    if (logarithmic) {
        panel.x = logAxis(trait, std::ranges::min(x), std::ranges::max(x));
        std::ranges::transform(x, x.begin(), [](double value) { return std::log10(value); });
    }
    const std::vector<double> y = gains(pair.table, 0, 1);
    const FittedLine fit = fitLine(x, y);
    const auto [left, right] = std::ranges::minmax(x);
    panel.title = fill(tr("%1, R² = %2"), trait, fixedNumber(fit.rSquared, 2));
    panel.marks = {Rule{false, 0},
                   Line{.x = {left, right},
                        .y = {fit.intercept + fit.slope * left, fit.intercept + fit.slope * right},
                        .width = 1.5},
                   datasetPoints(pair.table, x, y)};
    return panel;
}

} // namespace

Chart scatterChart(const PairComparison& pair)
{
    const ScoreTable& table = pair.table;
    const ScoreColumn& first = table.columns[0];
    const ScoreColumn& second = table.columns[1];
    const double low = std::min(std::ranges::min(first.scores), std::ranges::min(second.scores));
    const double high = std::max(std::ranges::max(first.scores), std::ranges::max(second.scores));
    const Line diagonal{.ink = {Ink::Muted}, .x = {low, high}, .y = {low, high}, .width = 1, .dashed = true};
    const auto axis = [&](const QString& title) {
        const double margin = std::max(0.05 * (high - low), high == low ? 0.01 : 0);
        Axis both = table.measure.scoreAxis(title);
        both.min = low - margin;
        both.max = high + margin;
        return both;
    };
    const PairTest test = testAgainstControl(table, 1).front();
    return {.title = fill(tr("Is %1 better than %2?"), first.name, second.name),
            .subtitle = fill(tr("%1 on each dataset: %2. Wilcoxon's p = %3. Mean gain %4"), table.measure.name,
                             test.record.text(), pText(test.p), gainText(table.measure, test.gain)),
            .panels = {{.x = axis(second.name),
                        .y = axis(first.name),
                        .marks = {diagonal, datasetPoints(table, second.scores, first.scores)},
                        .square = true}},
            .legend = {{fill(tr("%1 is better"), first.name), {Ink::Good}, LegendEntry::Dot},
                       {fill(tr("%1 is better"), second.name), {Ink::Bad}, LegendEntry::Dot}}};
}

Chart orderedGainsChart(const PairComparison& pair)
{
    const ScoreTable& table = pair.table;
    const std::vector<double> gain = gains(table, 0, 1);
    std::vector<TestedGain> tested;
    for (int d = 0; d < table.datasetCount(); ++d) {
        const bool hasResamples = !table.testToTrainRatios.empty();
        tested.push_back({datasetTip(table, d), gain[d],
                          hasResamples ? pairedTP(table.columns[0].resamples[d], table.columns[1].resamples[d],
                                                  table.testToTrainRatios[d])
                                       : NAN});
    }
    Chart chart = testedGainsChart(tested, tr("Datasets, by gain"), table.measure.gainAxis(tr("Gain")));
    if (Panel& panel = chart.panels.front(); table.datasetCount() <= MostDatasetsToName) {
        panel.x = {};
        for (Bar& bar : std::get<Bars>(panel.marks.front()).bars) {
            bar.position = double(panel.x.categories.size());
            panel.x.categories << table.datasets[bar.key];
        }
    }
    chart.title = tr("Where is the difference largest?");
    chart.subtitle = gainTitle(table);
    if (!chart.legend.empty())
        chart.subtitle += tr(". Paired t-tests, corrected for the overlap of resamples");
    return chart;
}

Chart gainBySizeChart(const PairComparison& pair)
{
    const Measure& measure = pair.table.measure;
    Panel panel{.x = {.title = tr("Training rows")}, .y = measure.gainAxis(tr("Mean gain"))};
    Bars bars{.thickness = 0.5};
    for (const SizeBand& band : sizeBands(pair)) {
        const Interval gain = correctedT(band.gains, 0).interval;
        // Two or three datasets give an interval so wide that it would flatten every bar.
        const bool hasInterval = band.gains.size() > 3;
        bars.bars.push_back({double(bars.bars.size()),
                             0,
                             gain.value,
                             Ink{Ink::Accent}.faded(0.7F),
                             {},
                             fill(tr("Mean gain %1\n%2"), measure.gainText(gain.value), winLossOf(band.gains).text()),
                             -1,
                             hasInterval ? gain.low : NAN,
                             hasInterval ? gain.high : NAN});
        panel.x.categories << fill("%1 (%2)", band.name, band.gains.size());
    }
    panel.marks = {bars, Rule{.vertical = false, .value = 0, .dashed = false}};
    return {.title = tr("Does the gain depend on the training size?"),
            .subtitle = fill(tr("%1. The number of datasets is in brackets; four or more have a 95% interval"),
                             gainTitle(pair.table)),
            .panels = {panel}};
}

TextTable gainBySizeTable(const PairComparison& pair)
{
    TextTable table{{tr("Training rows"), tr("Datasets"), tr("Wins"), tr("Losses"),
                     pair.table.measure.gainAxis(tr("Mean gain")).title}};
    for (const SizeBand& band : sizeBands(pair)) {
        const WinLoss record = winLossOf(band.gains);
        table.rows.push_back({band.name, asText(band.gains.size()), asText(record.wins), asText(record.losses),
                              roundedNumber(mean(band.gains) * (pair.table.measure.isShare ? 100 : 1), 3)});
    }
    return table;
}

Chart gainByTraitsChart(const PairComparison& pair)
{
    const auto trait = [&pair](auto field) {
        std::vector<double> values;
        for (const DatasetTraits& traits : pair.traits)
            values.push_back(traits.*field);
        return values;
    };
    Chart chart{.title = tr("What kind of dataset gains?"),
                .subtitle = fill(tr("%1, with least-squares lines"), gainTitle(pair.table))};
    chart.panels.push_back(traitPanel(pair, tr("Training rows"), trait(&DatasetTraits::trainRows), true));
    if (const std::vector<double> features = trait(&DatasetTraits::features); std::ranges::min(features) > 0)
        chart.panels.push_back(traitPanel(pair, tr("Features"), features, true));
    chart.panels.push_back(traitPanel(pair, tr("Classes"), trait(&DatasetTraits::classes), true));
    chart.panels.push_back(traitPanel(pair, tr("Imbalance"), trait(&DatasetTraits::imbalance), false));
    return chart;
}

Chart testedGainsChart(const std::vector<TestedGain>& gains, const QString& xTitle, const Axis& y)
{
    std::vector<int> order = indices(int(gains.size()));
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return gains[i].gain; });
    const auto untested = std::ranges::count_if(gains, [](const TestedGain& one) { return std::isnan(one.p); });
    const bool anyTested = untested < std::ssize(gains);
    Bars bars{.thickness = 0.8};
    WinLoss verdicts;
    for (const int i : order) {
        const auto& [tip, gain, p] = gains[i];
        const double verdict = !anyTested || p <= SignificanceLevel ? gain : 0;
        verdicts.add(verdict);
        bars.bars.push_back({double(bars.bars.size() + 1),
                             0,
                             gain,
                             inkOfGain(verdict),
                             {},
                             std::isnan(p) ? tip : fill("%1\np = %2", tip, pText(p)),
                             i});
    }
    Chart chart{
        .panels = {{.x = {.title = xTitle, .format = Axis::Integer, .min = 0.4, .max = double(gains.size()) + 0.6},
                    .y = y,
                    .marks = {bars, Rule{.vertical = false, .value = 0, .dashed = false}}}}};
    if (anyTested)
        chart.legend = {{fill(tr("Significantly better (%1)"), verdicts.wins), {Ink::Good}},
                        {untested > 0 ? fill(tr("Neither (%1) or untested (%2)"), verdicts.ties - untested, untested)
                                      : fill(tr("Neither (%1)"), verdicts.ties),
                         {Ink::Muted}},
                        {fill(tr("Significantly worse (%1)"), verdicts.losses), {Ink::Bad}}};
    return chart;
}

Axis logAxis(const QString& title, double least, double most)
{
    const double decades = std::log10(most / least);
    const double padding = std::max(0.2, 0.08 * decades);
    Axis axis{.title = title, .min = std::log10(least) - padding, .max = std::log10(most) + padding};
    // Positions are floats, so only so many digits are true.
    axis.valueAt = [](double position) { return QString::number(std::pow(10, position), 'g', 6).toDouble(); };
    const std::vector<double> steps = decades > 2.2   ? std::vector{1.0}
                                      : decades > 1.4 ? std::vector{1.0, 3.0}
                                                      : std::vector{1.0, 2.0, 5.0};
    for (int power = int(std::floor(axis.min)); power <= axis.max; ++power) {
        for (const double step : steps) {
            if (const double place = power + std::log10(step); place >= axis.min && place <= axis.max)
                axis.ticks.push_back({place, roundedNumber(step * std::pow(10, power))});
        }
    }
    return axis;
}

} // namespace cawpe
