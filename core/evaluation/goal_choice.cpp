#include "core/evaluation/goal_choice.h"

#include "core/data/rows.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {

Goal goalFor(const GoalChoice& choice, const Dataset& data)
{
    const std::vector<int> counts = Rows(data).classCounts();
    const auto commonest = std::ranges::max_element(counts);
    const bool isDominant = *commonest / double(data.rowCount()) >= DominantShare;
    const Metric suited = !choice.costs.isEmpty() ? Metric::Cost
                          : isDominant            ? Metric::BalancedAccuracy
                                                  : Metric::Accuracy;
    Goal goal{.metric = choice.metric.value_or(suited), .positive = int(data.classes.indexOf(choice.positive))};
    if (goal.positive < 0)
        goal.positive = counts.size() == 2 ? int(counts[0] >= counts[1]) : int(commonest - counts.begin());
    for (int label = 0; label < data.classCount() && !choice.costs.isEmpty(); ++label)
        goal.costs.push_back(choice.costs.value(data.classes[label], 1));
    return goal;
}

void checkGoal(const GoalChoice& choice, const Dataset& data)
{
    for (const QString& name : choice.costs.keys() + QStringList{choice.positive}) {
        if (!name.isEmpty() && !data.classes.contains(name))
            throw InputError(
                fill(tr("%1 has no class \"%2\". Its classes are %3."), data.target, name, listed(data.classes, 12)));
    }
    if (choice.threshold && data.classCount() != 2)
        throw InputError(fill(tr("A threshold decides between two classes, and %1 has %2. Give each a cost instead."),
                              data.target, data.classCount()));
}

} // namespace cawpe
