#include "core/evaluation/options/run_options.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

QString goalIds()
{
    QStringList ids{"auto"};
    std::ranges::transform(GoalMetrics, std::back_inserter(ids), metricId);
    return ids.join(", ");
}

void setMetric(RunSpec& spec, const QString& value)
{
    const auto found = std::ranges::find(GoalMetrics, value, metricId);
    if (found == GoalMetrics.end() && value != "auto")
        throw InputError(fill(tr("must be one of %1"), goalIds()));
    spec.experiment.goal.metric = found == GoalMetrics.end() ? std::nullopt : std::optional(*found);
}

QStringList metricWord(const RunSpec& spec)
{
    const std::optional<Metric> metric = spec.experiment.goal.metric;
    return metric ? QStringList{metricId(*metric)} : QStringList();
}

void addCost(RunSpec& spec, const QString& value)
{
    const auto equals = value.lastIndexOf('='); // A class may be called "<=50K".
    if (equals < 1)
        throw InputError(tr("must be a class and its cost, such as yes=10"));
    spec.experiment.goal.costs[value.first(equals)] = realNumber(value.sliced(equals + 1), LeastCost, GreatestCost);
}

QStringList costWords(const RunSpec& spec)
{
    QStringList words;
    for (const auto& [name, cost] : spec.experiment.goal.costs.toStdMap())
        words << name + '=' + exactNumber(cost);
    return words;
}

QStringList thresholdWord(const RunSpec& spec)
{
    const std::optional<double> threshold = spec.experiment.goal.threshold;
    return threshold ? QStringList{exactNumber(*threshold)} : QStringList();
}

} // namespace

std::vector<RunOption> goalOptions()
{
    return {
        {"goal", "ID", fill(tr("The score that sets the weights and the answers: %1."), goalIds()), setMetric,
         metricWord},
        {"cost", "CLASS=N", tr("What it costs to get a row of that class wrong. The others cost 1. May be repeated."),
         addCost, costWords},
        {"positive", "CLASS", tr("The class that is sought. Of two, the default is the rarer."),
         [](RunSpec& spec, const QString& value) { spec.experiment.goal.positive = value; },
         [](const RunSpec& spec) {
             return valueIf(!spec.experiment.goal.positive.isEmpty(), spec.experiment.goal.positive);
         }},
        {"threshold", "T", tr("Of two classes, answer the positive one above this probability, from 0 to 1."),
         [](RunSpec& spec, const QString& value) { spec.experiment.goal.threshold = realNumber(value, 0, 1); },
         thresholdWord},
    };
}

} // namespace cawpe
