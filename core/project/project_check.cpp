#include "core/project/project_check.h"

#include "core/combiners/combiners.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

void require(bool holds, const QString& part)
{
    if (!holds)
        throw InputError(fill(tr("it is damaged: %1 do not fit the rest."), part));
}

bool areBelow(const auto& indices, qint64 end)
{
    return std::ranges::all_of(indices, [end](qint64 index) { return index >= 0 && index < end; });
}

bool areSound(const std::vector<ColumnPtr>& columns, int rows)
{
    return !columns.empty() && std::ranges::all_of(columns, [rows](const ColumnPtr& column) {
        const CellStore& cells = column->cells();
        const auto isCell = [&](double value) {
            if (std::isnan(value) || !column->isCategorical())
                return !std::isinf(value);
            return value >= 0 && value < double(column->categories().size()) && value == std::floor(value);
        };
        return column->size() == rows && areBelow(cells.codes, std::ssize(cells.values)) &&
               std::ranges::all_of(cells.values, isCell) && !column->categories().contains(QString());
    });
}

bool isSound(const Table& table)
{
    const auto spellsRows = [&](const auto& written) { return areSound({written.second}, table.rowCount()); };
    return areSound(table.columns, table.rowCount()) && std::ranges::all_of(table.written, spellsRows) &&
           (table.marks.empty() || table.marks.size() == table.columns.size()) &&
           table.seriesChannels <= table.columnCount();
}

bool isSound(const Dataset& data)
{
    const auto isFact = [&](const std::vector<int>& values) {
        return values.empty() || (values.size() == data.labels.size() && areBelow(values, data.rowCount()));
    };
    return isFact(data.facts.groups) && isFact(data.facts.times) && areSound(data.features, data.rowCount()) &&
           data.classCount() >= 2 && data.classCount() <= MostClasses && areBelow(data.labels, data.classCount()) &&
           (data.lines.empty() || data.lines.size() == data.labels.size()) && data.givenTrainRows < data.rowCount() &&
           data.channels >= 1 && data.featureCount() % data.channels == 0;
}

bool isSound(Protocol protocol)
{
    const bool isFolds = protocol.kind == Protocol::Kind::CrossValidation;
    return protocol.count >= 1 && protocol.count <= (isFolds ? MostFolds : MostResamples) && protocol.repeats >= 1 &&
           protocol.repeats <= (isFolds ? MostRepeats : 1) && protocol.testShare >= 0 && protocol.testShare < 1;
}

bool isSound(const Roles& roles)
{
    std::ranges::for_each(roles.repairs.conditions, Condition::fromText);
    return SplitChoice::fromText(roles.split.toText()) == roles.split &&
           std::ranges::is_sorted(roles.repairs.droppedLines) &&
           std::ranges::all_of(roles.repairs.cuts, [](double cut) { return std::isfinite(cut); }) &&
           !roles.repairs.classNames.values().contains(QString());
}

/// The training rows that the inner folds predict.
std::vector<int> scoredFolds(const Split& split, const Dataset& data)
{
    std::vector<int> folds = split.innerFold;
    if (!data.facts.times.empty())
        std::erase(folds, Folds::NeverHeldOut);
    return folds;
}

bool isSound(const GoalChoice& goal)
{
    const double threshold = goal.threshold.value_or(0);
    return threshold >= 0 && threshold <= 1 &&
           std::ranges::all_of(goal.costs, [](double cost) { return cost >= LeastCost && cost <= GreatestCost; });
}

bool splitsAreSound(const StoredPlan& plan)
{
    if (!isSound(plan.protocol) || std::ssize(plan.splits) != qint64(plan.protocol.count) * plan.protocol.repeats)
        return false;
    const auto facts = std::make_shared<Dataset>(Dataset{.facts = plan.data.facts});
    const bool shares = Plan(facts, plan.protocol, std::vector<Split>(plan.splits.size())).sharesInnerFits();
    return std::ranges::all_of(plan.splits, [&](const Split& split) {
        return !split.train.empty() && !split.test.empty() && areBelow(split.train, plan.data.rowCount()) &&
               areBelow(split.test, plan.data.rowCount()) && split.innerFold.size() == split.train.size() &&
               !scoredFolds(split, plan.data).empty() &&
               areBelow(scoredFolds(split, plan.data), shares ? plan.protocol.count : MostFolds);
    });
}

bool holdsProbabilities(const Matrix& matrix)
{
    return std::ranges::all_of(matrix.values(), [](float p) { return p >= 0 && p <= 1.001F; });
}

bool isSound(const Roles& roles, const Experiment& experiment)
{
    [[maybe_unused]] const Params checked(experiment.combiner, combinerSpec(experiment.combiner.id).params);
    for (const MemberChoice& member : experiment.members)
        shortestRecipe(member.recipe);
    return isSound(roles) && experiment.alpha >= 0 && isSound(experiment.goal) &&
           (!experiment.protocol || isSound(*experiment.protocol));
}

bool isSound(const Attempt& attempt)
{
    return isSound(attempt.roles, attempt.experiment) && holdsProbabilities(attempt.probabilities) &&
           std::ssize(attempt.decided) == attempt.probabilities.rows() &&
           areBelow(attempt.decided, attempt.probabilities.cols());
}

bool fits(const Predictions& predictions, const StoredPlan& plan)
{
    const auto holds = [&](const Matrix& matrix, std::size_t rows) {
        return std::size_t(matrix.rows()) == rows && matrix.cols() == plan.data.classCount() &&
               holdsProbabilities(matrix);
    };
    std::size_t cases = 0;
    for (const Split& split : plan.splits)
        cases += split.test.size();
    const auto permuted = predictions.permuted.get();
    return holds(predictions.test, cases) && (!permuted || std::ranges::all_of(*permuted, holdsProbabilities)) &&
           std::ranges::equal(predictions.train, plan.splits, [&](const Matrix& matrix, const Split& split) {
               return holds(matrix, scoredFolds(split, plan.data).size());
           });
}

} // namespace

void checkProject(const StoredProject& project)
{
    require(project.spec.source.table && isSound(*project.spec.source.table) &&
                (!project.spec.test.table || isSound(*project.spec.test.table)),
            tr("the cells"));
    require(isSound(project.spec.roles, project.spec.experiment), tr("the settings"));
    for (const auto& attempt : project.attempts)
        require(attempt && isSound(*attempt), tr("the attempts"));
    require(!project.plan || (isSound(project.plan->data) && splitsAreSound(*project.plan)), tr("the splits"));
    for (const auto& [recipe, predictions] : project.predictions)
        require(project.plan && predictions && fits(*predictions, *project.plan),
                fill(tr("the predictions of %1"), recipe));
}

} // namespace cawpe
