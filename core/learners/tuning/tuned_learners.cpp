#include "core/learners/tuning/tuned_learners.h"

#include "core/learners/registry.h"
#include "core/learners/tuning/tuned_learner.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostPointsOfFullSearch = 5000;
/// The largest values that the learners' own settings take.
constexpr double MostUnits = 20000;
constexpr double MostDepth = 10000;

std::vector<double> powersOfTwo(int least, int most)
{
    std::vector<double> values;
    for (int exponent = least; exponent <= most; ++exponent)
        values.push_back(std::exp2(exponent));
    return values;
}

LearnerSpec published(QString id, QString name, QString help, Grid (*grid)(const Shape&), int budget)
{
    return {std::move(id),
            std::move(name),
            tr("Tuned"),
            std::move(help),
            TunedLearner::params(budget),
            [grid](const Params& params) { return std::make_shared<const TunedLearner>(grid, params); }};
}

LearnerPtr tuneAnyLearner(const Params& params)
{
    const Grid grid = declaredGrid(params.learner("base"));
    createLearner(grid.base); // Refuses a bad setting now, and not in the middle of a run.
    if (params.text("search") == "full" && grid.pointCount() > MostPointsOfFullSearch)
        throw InputError(fill(tr("A full search of %1 has %2 points, and the limit is %3. Fix some of its settings, as "
                                 "base.KEY=VALUE, or search under a budget."),
                              grid.base.id, grid.pointCount(), MostPointsOfFullSearch));
    return std::make_shared<const TunedLearner>([grid](const Shape&) { return grid; }, params);
}

LearnerSpec anyLearner()
{
    std::vector<Param> params = TunedLearner::params(30);
    params.insert(params.begin(), Param::learner("base", tr("Learner"), "cart",
                                                 tr("Its settings are tuned, except those that you set.")));
    return {"tuned",     tr("Tuned learner"),
            tr("Tuned"), tr("Any learner, with its settings chosen by cross-validation on the training rows."),
            params,      tuneAnyLearner};
}

} // namespace

Grid svmGrid(const Shape& shape)
{
    // Min-max inputs have a variance near 1/16, so this gamma is the usual 1 / (inputs x variance), halved.
    return {
        Recipe::parse("svm-rbf:scaling=min-max"),
        {GridAxis::of("c", powersOfTwo(-16, 16), 4), GridAxis::of("gamma", powersOfTwo(-16, 16), 8 / shape.inputs)}};
}

Grid forestGrid(const Shape& shape)
{
    const double m = std::max(1.0, shape.features);
    const double steps = std::min(10.0, m);
    const double logRule = std::floor(std::log2(m)) + 1;
    std::vector<double> features{std::floor(std::sqrt(m)), logRule};
    for (int i = 1; i <= steps - 2; ++i)
        features.push_back(std::floor(i * m / steps));
    std::vector<double> depths;
    for (int i = 1; i <= steps - 1; ++i)
        depths.push_back(std::min(MostDepth, i * std::floor(m / (steps - 1))));
    GridAxis depth = GridAxis::of("depth", depths, 0);
    depth.start = int(depth.values.size());
    depth.values << "0"; // Unlimited, and so next to the deepest.
    return {{"random-forest"},
            {GridAxis::of("trees", {10, 100, 200, 300, 400, 500, 600, 700, 800, 900}, 500),
             GridAxis::of("features", features, logRule), depth},
            {{"trees", "100"}, {"oob", "on"}}};
}

Grid perceptronGrid(const Shape& shape)
{
    const double sum = std::min(MostUnits, shape.inputs + shape.classes);
    const std::vector<double> units{std::ceil((sum - 1) / 2), std::min(sum, shape.inputs), shape.classes, sum};
    return {{"mlp1"},
            {GridAxis::of("layers", {1, 2}, 1),
             GridAxis::of("units", units, units.front()),
             GridAxis::of("rate", powersOfTwo(-7, 0), 0.125),
             GridAxis::of("momentum", {0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}, 0.2),
             {"decay", {"off", "on"}}}};
}

Grid xgboostGrid(const Shape&)
{
    return {{"xgboost"},
            {GridAxis::of("rate", {1e-5, 1e-4, 0.001, 0.01, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3}, 0.1),
             GridAxis::of("depth", {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 4),
             GridAxis::of("rounds", {10, 25, 50, 100, 250, 500, 750, 1000, 1250, 1500}, 100)}};
}

std::vector<LearnerSpec> tunedLearners()
{
    return {published("tuned-svm-rbf", tr("Tuned SVM"), tr("An RBF support vector machine with its C and gamma tuned."),
                      svmGrid, 60),
            published("tuned-random-forest", tr("Tuned forest"),
                      tr("A random forest with its depth and its features at a node tuned."), forestGrid, 30),
            published("tuned-mlp", tr("Tuned MLP"),
                      tr("A perceptron with its layers, units, learning rate, momentum and decay tuned."),
                      perceptronGrid, 16),
            published("tuned-xgboost", tr("Tuned XGBoost"), tr("XGBoost with its rate, depth and rounds tuned."),
                      xgboostGrid, 10),
            anyLearner()};
}

} // namespace cawpe
