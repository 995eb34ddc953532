#pragma once

#include "core/charts/marks.h"
#include "core/metrics/decision_rule.h"

namespace cawpe {

/// One bar for each set of probabilities, stacked by class.
class StackedVotes {
public:
    static constexpr int MostClasses = 6;

    /// Classes that are not `shown` share one grey piece.
    StackedVotes(std::vector<int> shown, QStringList classes);

    /// The rule gives the answer that is written beside the bar.
    void add(const QString& name, std::span<const float> probabilities, double thickness,
             const DecisionRule& rule = {});
    /// A member's bar, as thick as it is heavy. `weights` is empty for a combiner that has none.
    void addMember(const QString& name, std::span<const float> probabilities, std::span<const double> weights,
                   int member, const DecisionRule& rule = {});
    Chart chart(const QString& subtitle) const;

private:
    std::vector<int> m_shown;
    QStringList m_classes;
    Panel m_panel;
};

} // namespace cawpe
