#include "core/charts/stacked_votes.h"

#include "core/support/text.h"

namespace cawpe {

StackedVotes::StackedVotes(std::vector<int> shown, QStringList classes)
    : m_shown(std::move(shown)), m_classes(std::move(classes)), m_panel{.x = shareAxis(tr("Probability"))}
{
}

void StackedVotes::add(const QString& name, std::span<const float> probabilities, double thickness,
                       const DecisionRule& rule)
{
    Bars bars{.horizontal = true, .thickness = thickness};
    const auto position = double(m_panel.y.categories.size());
    double end = 0;
    for (const int label : m_shown) {
        const double p = probabilities[label];
        bars.bars.push_back(
            {position, end, end + p, Ink::ofClass(label), {}, fill("%1\n%2: %3", name, m_classes[label], percent(p))});
        end += p;
    }
    if (end < 0.9995)
        bars.bars.push_back({position,
                             end,
                             1,
                             Ink{Ink::Muted}.faded(0.35F),
                             {},
                             fill(tr("%1\nOther classes: %2"), name, percent(1 - end))});
    const int answer = rule.decide(probabilities);
    const bool isTied = rule.isMostProbable() && std::ranges::count(probabilities, probabilities[answer]) > 1;
    bars.bars.back().label =
        fill("%1: %2", isTied ? tr("a tie") : m_classes[answer], percent(probabilities[answer], 0));
    m_panel.y.categories << name;
    m_panel.marks.emplace_back(std::move(bars));
}

void StackedVotes::addMember(const QString& name, std::span<const float> probabilities, std::span<const double> weights,
                             int member, const DecisionRule& rule)
{
    if (weights.empty())
        return add(name, probabilities, 0.5, rule);
    add(fill("%1 × %2", name, fixedNumber(weights[member], 2)), probabilities,
        0.06 + 0.62 * weights[member] / std::ranges::max(weights), rule);
}

Chart StackedVotes::chart(const QString& subtitle) const
{
    Chart chart{.subtitle = subtitle, .panels = {m_panel}};
    for (const int label : m_shown)
        chart.legend.push_back({m_classes[label], Ink::ofClass(label)});
    return chart;
}

} // namespace cawpe
