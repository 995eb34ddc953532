#include "core/figures/row_charts.h"

#include "core/evaluation/alpha_curve.h"
#include "core/figures/row_story.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostClassesShown = 6;

/// One bar for each set of probabilities, stacked by class.
class StackedVotes {
public:
    StackedVotes(const RowStory& story, const QStringList& classes)
        : m_classes(classes), m_shown(story.contenders(MostClassesShown))
    {
    }

    void add(const QString& name, std::span<const float> probabilities, double thickness)
    {
        Bars bars{.horizontal = true, .thickness = thickness};
        const auto position = double(m_panel.y.categories.size());
        double end = 0;
        for (const int label : m_shown) {
            const double p = probabilities[label];
            bars.bars.push_back({position,
                                 end,
                                 end + p,
                                 Ink::ofClass(label),
                                 {},
                                 fill("%1\n%2: %3", name, m_classes[label], percent(p))});
            end += p;
        }
        if (end < 0.9995)
            bars.bars.push_back({position,
                                 end,
                                 1,
                                 Ink{Ink::Muted}.faded(0.35F),
                                 {},
                                 fill(tr("%1\nOther classes: %2"), name, percent(1 - end))});
        const int answer = argMax(probabilities);
        bars.bars.back().label = fill("%1 %2", percent(probabilities[answer], 0), m_classes[answer]);
        m_panel.y.categories << name;
        m_panel.marks.emplace_back(std::move(bars));
    }

    Chart chart(const QString& subtitle) const
    {
        Chart chart{.subtitle = subtitle, .panels = {m_panel}};
        for (const int label : m_shown)
            chart.legend.push_back({m_classes[label], Ink::ofClass(label)});
        return chart;
    }

private:
    QStringList m_classes;
    std::vector<int> m_shown;
    Panel m_panel{.x = shareAxis(tr("Probability"))};
};

Chart stepsChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    const double alpha = view.blending.alpha;
    StackedVotes votes(story, view.data->classes);
    const auto add = [&](const QString& name, double power, Voice voice) {
        votes.add(name, story.blended(power, voice).row(0), 0.62);
    };
    add(tr("Majority vote"), 0, Voice::Votes);
    add(tr("Votes, α = 1"), 1, Voice::Votes);
    add(fill(tr("Votes, α = %1"), alphaText(alpha)), alpha, Voice::Votes);
    add(tr("Plain average"), 0, Voice::Probabilities);
    add(tr("Average, α = 1"), 1, Voice::Probabilities);
    add(fill(tr("CAWPE, α = %1"), alphaText(alpha)), alpha, Voice::Probabilities);
    add(tr("Best member"), InfiniteAlpha, Voice::Probabilities);
    return votes.chart(story.heading());
}

Chart rowAlphaChart(const View& view)
{
    constexpr int Steps = 80;
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    std::vector<Line> lines;
    for (const int label : story.contenders(MostClassesShown))
        lines.push_back({view.data->classes[label], Ink::ofClass(label)});
    for (int step = 0; step <= Steps; ++step) {
        const double alpha = positionToAlpha(double(step) / Steps);
        const Matrix p = story.blended(alpha);
        for (Line& line : lines) {
            line.x.push_back(alphaToPosition(alpha));
            line.trueX.push_back(alpha);
            line.y.push_back(p(0, line.ink.index));
        }
    }
    Panel panel{.x = alphaAxis(), .y = shareAxis(tr("Probability")), .marks = {lines.begin(), lines.end()}};
    Points crossings;
    QStringList flips;
    for (const RowStory::Flip flip : story.flips()) {
        crossings.points.push_back({float(alphaToPosition(flip.alpha)), story.blended(flip.alpha)(0, flip.toClass),
                                    Ink::ofClass(flip.toClass), 4.5, -1, true});
        flips << fill(tr("to %1 at α = %2"), view.data->classes[flip.toClass],
                      alphaText(std::round(flip.alpha * 10) / 10));
    }
    panel.marks.emplace_back(Rule{true,
                                  alphaToPosition(view.blending.alpha),
                                  {Ink::Accent},
                                  "α = " + alphaText(view.blending.alpha),
                                  false,
                                  true});
    panel.marks.emplace_back(crossings);
    return {.subtitle = flips.isEmpty() ? tr("The answer is the same at every alpha")
                                        : fill(tr("The answer flips %1"), listed(flips, 3)),
            .panels = {panel}};
}

} // namespace

Chart probabilitiesChart(const View& view)
{
    const OutcomePtr outcome = view.outcome();
    const RowStory story(*outcome, view.chosenCase());
    const bool weighted = view.blending.weighting().has_value();
    const double heaviest = std::ranges::max(story.weights());
    StackedVotes votes(story, view.data->classes);
    for (int j = 0; j < view.set.memberCount(); ++j) {
        const QString& name = view.set.members[j].name;
        const double weight = story.weights()[j];
        votes.add(weighted ? fill("%1 × %2", name, fixedNumber(weight, 2)) : name, story.ofMember(j),
                  weighted ? 0.06 + 0.62 * weight / heaviest : 0.5);
    }
    votes.add(view.blending.name(), story.combined(), 0.86);
    return votes.chart(fill(weighted ? tr("%1. A heavier member has a thicker bar") : "%1", story.heading()));
}

std::vector<ChartSpec> rowCharts()
{
    return {{"row-steps", tr("From majority vote to CAWPE"), stepsChart},
            {"row-alpha", tr("Does alpha change this row?"), rowAlphaChart}};
}

} // namespace cawpe
