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
    return areSound(data.features, data.rowCount()) && data.classCount() >= 2 && data.classCount() <= MostClasses &&
           areBelow(data.labels, data.classCount()) &&
           (data.lines.empty() || data.lines.size() == data.labels.size()) && data.givenTrainRows < data.rowCount() &&
           data.channels >= 1 && data.featureCount() % data.channels == 0;
}

bool isSound(Protocol protocol)
{
    const bool isFolds = protocol.kind == Protocol::Kind::CrossValidation;
    return protocol.count >= (isFolds ? 2 : 1) && protocol.count <= (isFolds ? MostFolds : MostResamples);
}

bool isSound(const GoalChoice& goal)
{
    const double threshold = goal.threshold.value_or(0);
    return threshold >= 0 && threshold <= 1 &&
           std::ranges::all_of(goal.costs, [](double cost) { return cost >= LeastCost && cost <= GreatestCost; });
}

bool splitsAreSound(const StoredPlan& plan)
{
    const bool shares =
        Plan(std::make_shared<Dataset>(), plan.protocol, std::vector<Split>(plan.splits.size())).sharesInnerFits();
    return isSound(plan.protocol) && std::ssize(plan.splits) == plan.protocol.count &&
           std::ranges::all_of(plan.splits, [&](const Split& split) {
               return !split.train.empty() && !split.test.empty() && areBelow(split.train, plan.data.rowCount()) &&
                      areBelow(split.test, plan.data.rowCount()) && split.innerFold.size() == split.train.size() &&
                      areBelow(split.innerFold, shares ? plan.protocol.count : MostFolds);
           });
}

bool fits(const Predictions& predictions, const StoredPlan& plan)
{
    const auto holds = [&](const Matrix& matrix, std::size_t rows) {
        return std::size_t(matrix.rows()) == rows && matrix.cols() == plan.data.classCount() &&
               std::ranges::all_of(matrix.values(), [](float p) { return p >= 0 && p <= 1.001F; });
    };
    std::size_t cases = 0;
    for (const Split& split : plan.splits)
        cases += split.test.size();
    return holds(predictions.test, cases) &&
           std::ranges::equal(predictions.train, plan.splits, [&](const Matrix& matrix, const Split& split) {
               return holds(matrix, split.train.size());
           });
}

} // namespace

void checkProject(const StoredProject& project)
{
    require(project.spec.source.table && isSound(*project.spec.source.table) &&
                (!project.spec.test.table || isSound(*project.spec.test.table)),
            tr("the cells"));
    const Experiment& experiment = project.spec.experiment;
    require(experiment.alpha >= 0 && isSound(experiment.goal) &&
                (!experiment.protocol || isSound(*experiment.protocol)),
            tr("the settings"));
    [[maybe_unused]] const Params checked(experiment.combiner, combinerSpec(experiment.combiner.id).params);
    for (const MemberChoice& member : experiment.members)
        shortestRecipe(member.recipe);
    require(!project.plan || (isSound(project.plan->data) && splitsAreSound(*project.plan)), tr("the splits"));
    for (const auto& [recipe, predictions] : project.predictions)
        require(project.plan && predictions && fits(*predictions, *project.plan),
                fill(tr("the predictions of %1"), recipe));
}

} // namespace cawpe
