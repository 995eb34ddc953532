#include "core/explore/figures/predict_charts.h"

#include "core/charts/stacked_votes.h"
#include "core/support/text.h"

#include <bit>

namespace cawpe {
namespace {

/// The cells are given by their bits, so that a missing one equals itself.
Dataset oneRow(const Dataset& known, const std::vector<std::uint64_t>& cells)
{
    Dataset row = known.withRows({0});
    row.labels = {-1};
    for (int feature = 0; feature < known.featureCount(); ++feature)
        row.features[feature] = known.features[feature]->withValues({std::bit_cast<double>(cells[feature])});
    return row;
}

/// In the order of the classes, so that the pieces of a bar keep their places while a value slides.
std::vector<int> likeliestClasses(std::span<const float> probabilities)
{
    std::vector<int> classes = indices(int(probabilities.size()));
    std::ranges::stable_sort(classes, std::greater(), [&](int label) { return probabilities[label]; });
    classes.resize(std::min<std::size_t>(classes.size(), StackedVotes::MostClasses));
    std::ranges::sort(classes);
    return classes;
}

QString summaryOf(const FileAnswers& file, const DecisionRule& rule, const Goal& goal)
{
    constexpr int MostAnswersNamed = 6;
    const QStringList& classes = file.rows->data.classes;
    const std::vector<int>& counts = file.counts;
    std::vector<int> commonestFirst = indices(int(classes.size()));
    std::ranges::stable_sort(commonestFirst, std::greater(), [&](int label) { return counts[label]; });
    QStringList parts;
    for (const int label : commonestFirst)
        parts << fill(tr("“%1” for %2"), classes[label], rowsText(counts[label]));
    QString summary = fill(tr("The answer is %1."), listed(parts, MostAnswersNamed));
    if (classes.size() == 2 && !rule.isMostProbable())
        summary +=
            fill(tr(" The threshold for “%1” is %2."), classes[goal.positive], percent(rule.threshold(goal.positive)));
    return file.scores.isEmpty() ? summary : summary + '\n' + scoresSentence(*file.rows, file.scores);
}

Chart typicalRowChart(const View& view)
{
    const auto guides = featureGuides(view);
    std::vector<double> cells(guides->size());
    std::ranges::transform(*guides, cells.begin(), &FeatureGuide::typical);
    return newRowChart(view, cells);
}

} // namespace

std::shared_ptr<const std::vector<FeatureGuide>> featureGuides(const View& view)
{
    const double seconds = 1e-9 * view.data->featureCount() * (5.0 * view.data->rowCount() + 1e5);
    return view.queries->get(
        {seconds},
        [](const Progress& progress, const DatasetPtr& data) {
            std::vector<FeatureGuide> guides;
            for (const ColumnPtr& column : data->features) {
                progress.report(double(guides.size()) / data->featureCount());
                guides.push_back({rangeOf(*column), typicalValue(*column)});
            }
            return guides;
        },
        view.data);
}

Chart newRowChart(const View& view, const std::vector<double>& cells)
{
    const auto [models, combiner] = view.fittedEnsemble();
    std::vector<std::uint64_t> bits(cells.size());
    std::ranges::transform(cells, bits.begin(), [](double cell) { return std::bit_cast<std::uint64_t>(cell); });
    const Dataset row = oneRow(*view.data, bits);
    const double seconds =
        (row.isSeries ? 1e-7 : 1e-9) * view.data->rowCount() * row.featureCount() * double(models.size());
    const auto members = view.queries->get(
        {seconds},
        [](const Progress& progress, const auto& fitted, const DatasetPtr& known, const auto& given, JobPool* pool) {
            return askModels(fitted, oneRow(*known, given), *pool, progress.stopToken());
        },
        models, view.data, bits, view.queries->pool());
    const auto [combined, decided] = combineAnswers(combiner, row, {members->begin(), members->end()});
    StackedVotes votes(likeliestClasses(combined.row(0)), row.classes);
    for (int j = 0; j < view.set.memberCount(); ++j)
        votes.addMember(view.set.members[j].name, (*members)[j].row(0), combiner.weights, j, combiner.memberRules[j]);
    votes.add(view.combinerChoice.name(), combined.row(0), 0.86, combiner.rule);
    const int answer = decided.front();
    QString sentence = fill(tr("The ensemble, fitted on all rows, answers %1 (%2)"), row.classes[answer],
                            percent(combined(0, answer), 0));
    if (row.classCount() == 2 && !combiner.rule.isMostProbable())
        sentence += fill(tr(". The threshold for %1 is %2"), row.classes[view.set.goal.positive],
                         percent(combiner.rule.threshold(view.set.goal.positive)));
    return votes.chart(sentence);
}

std::shared_ptr<const FileAnswers> answersFor(const View& view, const TablePtr& table, const TablePtr& source,
                                              const Repairs& repairs)
{
    const auto rows = view.queries->get(
        {Queries::InBackground},
        [](const Progress&, const TablePtr& fresh, const DatasetPtr& known, const TablePtr& trained,
           const Repairs& made) {
            return NewRows::from(withRepairedTarget(*fresh, known->target, made), *known, *trained);
        },
        table, view.data, source, repairs);
    const auto members = view.queries->get(
        {10},
        [](const Progress& progress, const auto& models, const auto& fresh, JobPool* pool) {
            return askModels(models, fresh->data, *pool, progress.stopToken());
        },
        view.fittedEnsemble().models, rows, view.queries->pool());
    const double seconds = view.combinerChoice.weighting() ? 2e-7 * rows->data.rowCount() * rows->data.classCount()
                                                           : Queries::InBackground;
    return view.queries->get(
        {seconds},
        [](const Progress&, const TablePtr& cells, const auto& fresh, const auto& votes, const auto& combiner,
           const Goal& goal) {
            FileAnswers result{.table = cells,
                               .rows = fresh,
                               .answers = combineAnswers(*combiner, fresh->data, {votes->begin(), votes->end()})};
            result.scores = scoresOn(*fresh, result.answers, goal);
            result.counts.resize(fresh->data.classCount());
            for (const int answer : result.answers.decided)
                ++result.counts[answer];
            result.positive = goal.positive;
            result.summary = summaryOf(result, combiner->rule, goal);
            return result;
        },
        table, rows, members, view.findFinalCombiner(), view.set.goal);
}

std::vector<ChartSpec> predictCharts()
{
    return {{"typical-row", tr("What does the ensemble say about a typical row?"),
             tr("Class probabilities for a typical row"), typicalRowChart, always}};
}

} // namespace cawpe
