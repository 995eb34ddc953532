#include "core/study/figures/control_charts.h"

#include "core/study/figures/comparison_text.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

Axis classifierAxis(const ScoreTable& table, const std::vector<PairTest>& pairs)
{
    Axis axis;
    for (const PairTest& test : pairs)
        axis.categories << table.columns[test.a].name;
    return axis;
}

} // namespace

Chart controlGainsChart(const ScoreTable& table, const std::vector<PairTest>& pairs)
{
    const Measure& measure = table.measure;
    Bars dots{.horizontal = true, .asDots = true};
    for (const PairTest& test : pairs) {
        const Ink::Role verdict = test.pHolm > SignificanceLevel ? Ink::Muted
                                  : test.favoursFirst            ? Ink::Good
                                                                 : Ink::Bad;
        dots.bars.push_back(
            {.position = double(dots.bars.size()),
             .from = 0,
             .to = test.gain.value,
             .ink = {verdict},
             .tip = fill(tr("%1\n%2\n%3\np = %4, after Holm's correction %5"), table.columns[test.a].name,
                         gainText(measure, test.gain), test.record.text(), pText(test.p), pText(test.pHolm)),
             .low = test.gain.low,
             .high = test.gain.high});
    }
    const Rule zero{.vertical = true, .value = 0, .dashed = false};
    return {
        .title = fill(tr("Which are better than %1?"), table.columns[pairs.front().b].name),
        .subtitle = fill(tr("%1: mean gains on %2, with 95% intervals. Colours show Wilcoxon's test with Holm's "
                            "correction. %3"),
                         measure.name, counted(table.datasetCount(), tr("%1 dataset"), tr("%1 datasets")),
                         tooFewDatasetsText(table, pairs.size()))
                        .trimmed(),
        .panels = {{.x = measure.gainAxis(tr("Mean gain")), .y = classifierAxis(table, pairs), .marks = {zero, dots}}},
        .legend = {{tr("Significantly better"), {Ink::Good}, LegendEntry::Dot},
                   {tr("No significant difference"), {Ink::Muted}, LegendEntry::Dot},
                   {tr("Significantly worse"), {Ink::Bad}, LegendEntry::Dot}}};
}

Chart equivalenceChart(const ScoreTable& table, const std::vector<PairTest>& pairs)
{
    const QString title = fill(tr("Which are practically equivalent to %1?"), table.columns[pairs.front().b].name);
    if (!pairs.front().equivalence)
        return {.title = title, .message = tr("This needs a margin within which scores count as equivalent.")};
    Panel panel{.x = {.title = tr("Probability"), .format = Axis::Percent, .min = 0, .max = 1},
                .y = classifierAxis(table, pairs)};
    std::vector<double> ends(pairs.size());
    const auto stack = [&](const QString& name, Ink ink, double Equivalence::*region) {
        Bars bars{.name = name, .horizontal = true};
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const double from = std::exchange(ends[i], ends[i] + (*pairs[i].equivalence).*region);
            bars.bars.push_back({.position = double(i),
                                 .from = from,
                                 .to = ends[i],
                                 .ink = ink,
                                 .tip = equivalenceText(table, pairs[i])});
        }
        panel.marks.emplace_back(std::move(bars));
    };
    stack(tr("Worse"), Ink{Ink::Bad}.faded(0.8F), &Equivalence::worse);
    stack(tr("Equivalent"), Ink{Ink::Muted}.faded(0.45F), &Equivalence::equivalent);
    stack(tr("Better"), Ink{Ink::Good}.faded(0.8F), &Equivalence::better);
    return {.title = title,
            .subtitle = fill(tr("%1: the Bayesian signed-rank test. Scores within %2 count as equivalent"),
                             table.measure.name, table.measure.ropeText()),
            .panels = {panel}};
}

} // namespace cawpe
