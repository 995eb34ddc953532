#include "core/explore/predict_charts.h"

#include "core/charts/stacked_votes.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Never so little that the work is done on the spot.
constexpr double InBackground = 0.05;

/// Each member has a slot of its own, so they are fitted side by side, and ticking one does not refit the others.
std::vector<ModelPtr> finalModels(const View& view)
{
    if (view.set.members.empty())
        throw Error(view.emptyMessage);
    view.requireModels();
    std::vector<ModelPtr> models;
    for (const Member& member : view.set.members) {
        const Deferred::Request request{"final-model " + member.id, view.planKey + member.recipe.toText(),
                                        InBackground + member.predictions->seconds / 10};
        const auto model = view.deferred.find(request, [plan = view.set.plan, member](const Progress& progress) {
            return fitOnAllRows(*plan, member, progress.stopToken());
        });
        models.push_back(model ? *model : nullptr);
    }
    if (std::ranges::count(models, nullptr) > 0)
        throw Pending();
    return models;
}

std::shared_ptr<const FinalCombiner> finalCombiner(const View& view)
{
    return view.deferred.get(
        {"final-combiner", view.outcomeKey(), view.combinerChoice.weighting() ? view.secondsFor(3) : 1},
        [set = view.set, combinerChoice = view.combinerChoice](const Progress& progress) {
            return FinalCombiner::fit(set, combinerChoice, progress.stopToken());
        });
}

Dataset oneRow(const Dataset& known, const std::vector<double>& cells)
{
    Dataset row{.target = known.target, .classes = known.classes, .labels = {-1}, .isSeries = known.isSeries};
    for (int feature = 0; feature < known.featureCount(); ++feature)
        row.features.push_back(known.features[feature]->withValues({cells[feature]}));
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
    return view.deferred.get({"feature-guides", view.planKey, seconds}, [data = view.data](const Progress& progress) {
        std::vector<FeatureGuide> guides;
        for (const ColumnPtr& column : data->features) {
            progress.report(double(guides.size()) / data->featureCount());
            guides.push_back({rangeOf(*column), typicalValue(*column)});
        }
        return guides;
    });
}

Chart newRowChart(const View& view, const std::vector<double>& cells)
{
    const std::vector<ModelPtr> models = finalModels(view);
    const auto combiner = finalCombiner(view);
    const Dataset row = oneRow(*view.data, cells);
    QString key = view.membersKey();
    for (const double cell : cells)
        key += ' ' + QString::number(cell, 'g', 17);
    const double seconds =
        (row.isSeries ? 1e-7 : 1e-9) * view.data->rowCount() * row.featureCount() * double(models.size());
    const auto answers = view.deferred.get({"new-row", key, seconds}, [models, row](const Progress& progress) {
        std::vector<Matrix> each;
        for (const ModelPtr& model : models)
            each.push_back(model->predict(Rows(row), progress.stopToken()));
        return each;
    });
    const Matrix combined = combiner->combine(row, *answers);
    StackedVotes votes(likeliestClasses(combined.row(0)), row.classes);
    for (int j = 0; j < view.set.memberCount(); ++j)
        votes.addMember(view.set.members[j].name, (*answers)[j].row(0), combiner->weights, j);
    votes.add(view.combinerChoice.name(), combined.row(0), 0.86);
    const int answer = argMax(combined.row(0));
    return votes.chart(fill(tr("The ensemble, fitted on all rows, answers %1 (%2)"), row.classes[answer],
                            percent(combined(0, answer), 0)));
}

std::shared_ptr<const FileAnswers> answersFor(const View& view, const TablePtr& table, const TablePtr& source,
                                              const QString& key)
{
    const auto rows = view.deferred.get(
        {"new-rows", view.planKey + key, InBackground},
        [table, source, known = view.data](const Progress&) { return NewRows::from(*table, *known, *source); });
    const auto answers =
        view.deferred.get({"new-file-votes", view.membersKey() + key, 10},
                          [rows, models = finalModels(view), &pool = view.deferred.pool()](const Progress& progress) {
                              return askModels(pool, models, rows->data, progress.stopToken());
                          });
    const double seconds =
        view.combinerChoice.weighting() ? 2e-7 * rows->data.rowCount() * rows->data.classCount() : InBackground;
    return view.deferred.get({"new-file", view.outcomeKey() + key, seconds},
                             [rows, answers, combiner = finalCombiner(view)](const Progress&) {
                                 FileAnswers result{rows, combiner->combine(rows->data, *answers)};
                                 result.scores = scoresOn(*rows, result.probabilities);
                                 return result;
                             });
}

std::vector<ChartSpec> predictCharts()
{
    return {{"typical-row", tr("What does the ensemble say about a typical row?"), typicalRowChart, true}};
}

} // namespace cawpe
