#include "core/learners/presets.h"

#include "core/support/error.h"
#include "core/support/random.h"
#include "core/support/text.h"

#include <climits>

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

/// Members join in the order of what they are worth, each while the table has few enough cells for the budget.
std::vector<Recipe> suitedMembers(const Params& params, TableSize size)
{
    struct Candidate {
        const char* recipe;
        /// Under the standard budget.
        double mostCells;
        int mostColumns = INT_MAX;
    };
    constexpr std::array Candidates{Candidate{"bagged-boosting", HUGE_VAL},
                                    Candidate{"logistic:penalty=0.5", HUGE_VAL},
                                    Candidate{"bagged-boosting:depth=2", 2e7},
                                    Candidate{"bagged-boosting:random=on:depth=8:leaves=40:leaf=3:penalty=1", 1e7},
                                    Candidate{"random-forest:trees=200:rule=sqrt:oob=on", 5e6},
                                    Candidate{"ridge-laplacian:scaling=rank", 2e6},
                                    Candidate{"ridge-gaussian", 2e6},
                                    Candidate{"mlp1", 2e5, 200},
                                    Candidate{"rotation-forest", 1e5, 200}};
    constexpr double StepOfBudget = 30;
    /// Up to this many cells, under the standard budget, the boosters take small steps in many folds.
    constexpr double MostCellsToBoostSlowly = 3e5;
    constexpr double MostColumnsATree = 60;
    /// With so many columns a row, most are noise.
    constexpr double WideShare = 0.25;
    const QString budget = params.text("budget");
    const double scale = budget == "quick" ? 1 / StepOfBudget : budget == "thorough" ? StepOfBudget : 1;
    std::vector<Recipe> members;
    const double cells = double(size.rows) * size.columns / scale;
    for (const auto& [recipe, mostCells, mostColumns] : Candidates) {
        if (cells > mostCells || size.columns > mostColumns)
            continue;
        Recipe& member = members.emplace_back(Recipe::parse(recipe));
        if (member.id == "bagged-boosting" && size.columns > 2 * MostColumnsATree)
            member.settings["columns"] = roundedNumber(std::max(0.01, MostColumnsATree / size.columns), 2);
        else if (member.id == "bagged-boosting" && cells <= MostCellsToBoostSlowly)
            member.settings.insert({{"rate", "0.03"}, {"folds", "8"}, {"rounds", "3000"}});
    }
    if (size.columns > WideShare * size.rows)
        members.push_back({"selected-features"});
    return members;
}

} // namespace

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
         fixedMembers(
             "ridge-gaussian,ridge-laplacian:scaling=rank,random-forest:trees=200:rule=sqrt:oob=on,rotation-forest,"
             "gradient-boosting:split=newton:penalty=1:rows=0.8:columns=0.4:bins=64:depth=5")},
        {AutoPreset,
         tr("Best for this table"),
         tr("Boosted trees, kernel methods, forests and a linear model, as many as the table's size allows."),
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
