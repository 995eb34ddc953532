#include "core/learners/presets.h"

#include "core/learners/registry.h"
#include "core/support/error.h"
#include "core/support/random.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

auto fixedMembers(const char* list)
{
    return [list](const Params&, TableSize) { return Recipe::parseList(list); };
}

std::vector<Recipe> randomSvms(const Params& params, TableSize)
{
    Rng rng(Seed{std::uint64_t(params.integer("seed"))});
    const auto oneOf = [&rng](const QStringList& choices) { return choices[rng.below(int(choices.size()))]; };
    std::vector<Recipe> members(params.integer("size"));
    for (Recipe& member : members) {
        member.id = oneOf({"svm-rbf", "svm-linear", "svm-cubic"});
        member.settings = {{"c", oneOf({"0.05", "0.1", "0.2"})}, {"scaling", "standard"}};
        if (member.id != "svm-linear")
            member.settings["gamma"] = oneOf({"0.1", "0.5"});
    }
    return members;
}

/// From so much work, boosters and additive models take larger steps and fewer of them.
constexpr double LeastWorkToBoostQuickly = 3e6;
/// Of a wider table than the second number, a tree sees as many columns as the first, and none are generated.
constexpr double MostColumnsATree = 60;
constexpr double MostColumnsToSearchWhole = 2 * MostColumnsATree;

/// The recipe of a bagged booster that suits the table. `work` is in cells, under the standard budget.
Recipe suitedBooster(const char* settings, TableSize size, double work)
{
    /// Up to so much work, the boosters take small steps in many folds.
    constexpr double MostWorkToBoostSlowly = 6e5;
    constexpr double MostWorkInAllRounds = 3e9;
    constexpr int FewestRounds = 100;
    Recipe booster = Recipe::parse(settings);
    if (size.columns > MostColumnsToSearchWhole)
        booster.settings["columns"] = roundedNumber(std::max(0.01, MostColumnsATree / size.columns), 2);
    else if (work <= MostWorkToBoostSlowly)
        booster.settings.insert({{"rate", "0.04"}, {"folds", "8"}, {"rounds", "2000"}});
    if (const double searched = work * std::min(1.0, MostColumnsToSearchWhole / size.columns);
        searched > LeastWorkToBoostQuickly)
        booster.settings.insert(
            {{"rate", "0.15"}, {"rounds", asText(std::max(FewestRounds, int(MostWorkInAllRounds / searched)))}});
    return booster;
}

Recipe withGeneratedFeatures(const Recipe& base)
{
    Recipe outer{"generated-features", {{"base", base.id}}};
    for (const auto& [key, value] : base.settings.toStdMap())
        outer.settings["base." + key] = value;
    return outer;
}

/// Members join in the order of what they are worth, each while the table is small enough for the budget.
std::vector<Recipe> suitedMembers(const Params& params, TableSize size)
{
    constexpr double StepOfBudget = 30;
    /// With so many columns a row, most are noise.
    constexpr double WideShare = 0.25;
    /// However few the rows, a tree searches every bin of every node.
    constexpr double RowsAsCostlyAsBins = 2500;
    constexpr double GeneratedColumns = 100;
    const QString budget = params.text("budget");
    const double scale = budget == "quick" ? 1 / StepOfBudget : budget == "thorough" ? StepOfBudget : 1;
    const double cells = double(size.rows) * size.columns / scale;
    // Boosters and additive models grow a score for each class, or one for two.
    const double workOfColumn = (size.rows + RowsAsCostlyAsBins) * (size.classes > 2 ? size.classes : 1) / scale;
    const double work = workOfColumn * size.columns;
    const bool affordsGenerated =
        workOfColumn * (size.columns + GeneratedColumns) <= 8e6 && size.columns <= MostColumnsToSearchWhole;
    const auto booster = [&](const char* settings) { return suitedBooster(settings, size, work); };
    const std::vector<std::pair<Recipe, bool>> candidates{
        {booster("bagged-boosting:random=on:depth=8:leaves=40:leaf=3:penalty=1"), true},
        {Recipe::parse("logistic:penalty=0.5"), true},
        {Recipe::parse(work <= LeastWorkToBoostQuickly ? "additive" : "additive:rounds=30:folds=4:rate=0.3"),
         work <= 3e7},
        {{"bagged-net"}, cells <= 3e6 && size.columns <= 500},
        {withGeneratedFeatures(booster("bagged-boosting:random=on:depth=3:columns=0.25")), affordsGenerated},
        {Recipe::parse("ridge-laplacian:scaling=rank"), cells <= 2e6},
        {Recipe::parse("random-forest:trees=200:rule=sqrt:oob=on"), cells <= 5e6},
        {{"ridge-gaussian"}, cells <= 2e6},
        {withGeneratedFeatures(Recipe::parse("bagged-boosting:columns=0.25")), affordsGenerated},
        {Recipe::parse("bagged-net:ramps=0:units=64"), cells <= 1e6 && size.columns <= 500},
        {Recipe::parse("rotation-forest:trees=40:oob=on"), cells <= 2e5 && size.columns <= 200},
        {{"selected-features"}, size.columns > WideShare * size.rows}};
    std::vector<Recipe> members;
    for (const auto& [recipe, suits] : candidates) {
        if (suits)
            members.push_back(shortestRecipe(recipe));
    }
    return members;
}

} // namespace

TableSize TableSize::of(const DatasetPtr& data)
{
    if (!data)
        return {};
    return {.rows = data->givenTrainRows > 0 ? data->givenTrainRows : data->rowCount(),
            .columns = data->featureCount(),
            .classes = data->classCount()};
}

const std::vector<Preset>& presets()
{
    static const std::vector<Preset> all{
        {"cawpe-s",
         tr("Simple"),
         tr("The paper's five simple classifiers."),
         {},
         fixedMembers("logistic,c45,svm-linear,knn,mlp1")},
        {"cawpe-a",
         tr("Advanced"),
         tr("The paper's five advanced classifiers."),
         {},
         fixedMembers("random-forest,rotation-forest,svm-quadratic,mlp2,xgboost")},
        {"cawpe-x",
         tr("Extended"),
         tr("Two kernel ridge classifiers and three tree ensembles: more accurate than the paper's line-ups, and still "
            "quick."),
         {},
         fixedMembers("ridge-gaussian,ridge-laplacian:scaling=rank,random-forest:trees=200:rule=sqrt:oob=on,"
                      "rotation-forest:trees=28:oob=on,"
                      "gradient-boosting:split=newton:penalty=1:rows=0.8:columns=0.4:bins=64:depth=5")},
        {AutoPreset,
         tr("Best for this table"),
         tr("Boosted trees, an additive model, networks, kernel methods and forests, as many as the table's size "
            "allows."),
         {Param::choice("budget", tr("Budget"), {"standard", "quick", "thorough"},
                        tr("How much work it may do. It is counted in the table's cells, not in seconds."))},
         suitedMembers},
        {"cawpe-t",
         tr("Tuned"),
         tr("The paper's four tuned classifiers."),
         {},
         fixedMembers("tuned-svm-rbf,tuned-random-forest,tuned-mlp,tuned-xgboost")},
        {"seven",
         tr("The tutorial's seven"),
         tr("Seven classifiers of seven kinds, with textbook settings."),
         {},
         fixedMembers(
             "knn:k=3:scaling=standard,cart:criterion=entropy,naive-bayes,relu-net,logistic:penalty=0.5,svm-rbf,qda")},
        {"random-svms",
         tr("Random SVMs"),
         tr("Support vector machines whose kernels and settings are drawn at random."),
         {Param::integer("size", tr("Members"), 7, 1, 100, tr("How many machines to draw.")),
          Param::integer("seed", tr("Seed"), 0, 0, 1000000, tr("Another seed draws another line-up."))},
         randomSvms},
        {"hive-cote",
         tr("HIVE-COTE"),
         tr("For time series: the five modules of the classifier that the paper improved."),
         {},
         fixedMembers("elastic-ensemble,shapelet-transform,boss,tsf,rise")},
        {"cawpe-ts",
         tr("Quick for series"),
         tr("For time series: more accurate than HIVE-COTE, and far quicker."),
         {},
         fixedMembers("minirocket,minirocket:differences=on,quant")},
    };
    return all;
}

std::vector<Recipe> presetMembers(const Recipe& preset, TableSize size)
{
    const auto found = std::ranges::find(presets(), preset.id, &Preset::id);
    if (found == presets().end())
        throw InputError(fill(tr("There is no preset \"%1\". `cawpe list` names them all."), preset.id));
    return found->members(Params(preset, found->params), size);
}

} // namespace cawpe
