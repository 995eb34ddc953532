#include "core/combiners/weighting.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/metrics/diversity.h"

namespace cawpe::lessons {
namespace {

constexpr int ComparisonSplits = 30;

Scene playFiveMethods(DemoContext& context)
{
    const QString tree = demoLearner("tree").recipe;
    const QString size = context.word("members");
    const std::vector<DemoLearner> methods{
        {"tree", tr("One tree"), tree},
        {"bagging", tr("Bagging"), withBase("bagging:size=" + size, tree)},
        {"subspaces", tr("Random subspaces"), withBase("random-subspace:size=" + size, tree)},
        {"forest", tr("Random forest"), "random-forest:trees=" + size},
        {"adaboost", tr("AdaBoost"), "adaboost:base=stump:rounds=" + size},
        {"boosting", tr("Gradient boosting"), "gradient-boosting:rounds=" + size}};
    const Repeats repeats = context.repeated(ComparisonSplits, [&](int i) {
        const DemoSplit split(context, i);
        Numbers scores;
        for (const DemoLearner& method : methods)
            scores.push_back(split.accuracyOf(method.recipe));
        return scores;
    });
    const Numbers means = meansOf(repeats);
    Scene scene;
    std::vector<Strip> strips;
    for (int j = 0; j < std::ssize(methods); ++j) {
        strips.push_back({methods[j].name, j == 0 ? Ink{Ink::Muted} : Ink::member(j - 1), columnOf(repeats, j)});
        scene.facts[methods[j].id] = Fact::share(means[j]);
    }
    scene.figures = {stripFigure({tr("Which ensemble wins?"), overSplits(context, repeats.size())}, strips, 1)};
    const auto [worst, best] = std::minmax_element(means.begin() + 1, means.end());
    scene.facts.insert({{"best_name", Fact::word(methods[best - means.begin()].name)},
                        {"worst_name", Fact::word(methods[worst - means.begin()].name)},
                        {"spread", {*best - *worst, fixedNumber(100 * (*best - *worst), 1)}},
                        {"lift", Fact::points(mean(std::span(means).subspan(1)) - means.front())}});
    return scene;
}

/// Different learners against a bag of as many trees, on one split.
struct SplitComparison {
    /// The members, their vote, then the bag.
    Numbers scores;
    Matrix variety;
    Matrix bagVariety;
};

SplitComparison compareOn(const DemoSplit& split, const DemoEnsemble& members)
{
    SplitComparison comparison;
    std::vector<Matrix> each;
    for (const Recipe& recipe : members.recipes) {
        each.push_back(split.predict(*split.fit(recipe.toText())));
        comparison.scores.push_back(split.accuracyOf(each.back()));
    }
    comparison.scores.push_back(
        split.accuracyOf(blend(std::vector<MatrixView>(each.begin(), each.end()),
                               Numbers(members.size(), 1.0 / members.size()), VoteKind::Votes)));
    const auto bag = split.fitCommittee(withBase(fill("bagging:size=%1", members.size()), demoLearner("tree").recipe));
    comparison.scores.push_back(split.accuracyOf(split.predict(*bag)));
    comparison.variety = disagreementOf(each);
    comparison.bagVariety = disagreementOf(split.predictEach(*bag));
    return comparison;
}

Matrix meanOf(const std::vector<SplitComparison>& comparisons, Matrix SplitComparison::*shares)
{
    std::vector<MatrixView> views;
    for (const SplitComparison& comparison : comparisons)
        views.push_back(comparison.*shares);
    return blend(views, Numbers(comparisons.size(), 1.0 / double(comparisons.size())));
}

QString mostAlike(const Matrix& shares, const QStringList& names)
{
    std::pair<int, int> pair{0, 1};
    for (int a = 0; a < shares.rows(); ++a) {
        for (int b = a + 1; b < shares.rows(); ++b)
            pair = shares(a, b) < shares(pair.first, pair.second) ? std::pair(a, b) : pair;
    }
    return listed({names[pair.first], names[pair.second]});
}

Scene playSeven(DemoContext& context)
{
    const DemoEnsemble& members = demoEnsemble("seven");
    const int count = members.size();
    const std::vector<SplitComparison> comparisons =
        context.repeated(ComparisonSplits, [&](int i) { return compareOn(DemoSplit(context, i), members); });
    Repeats repeats;
    std::ranges::transform(comparisons, std::back_inserter(repeats), &SplitComparison::scores);
    std::vector<Strip> strips;
    for (int j = 0; j < count; ++j)
        strips.push_back({members.names[j], {Ink::Muted}, columnOf(repeats, j)});
    strips.push_back({tr("Vote of the seven"), {Ink::Accent}, columnOf(repeats, count)});
    strips.push_back({tr("Bag of seven trees"), Ink::member(1), columnOf(repeats, count + 1)});
    const QString subtitle = overSplits(context, comparisons.size());

    const Matrix variety = meanOf(comparisons, &SplitComparison::variety);
    const Matrix bagVariety = meanOf(comparisons, &SplitComparison::bagVariety);
    const double darkest = std::max({0.2F, std::ranges::max(variety.values()), std::ranges::max(bagVariety.values())});
    QStringList trees;
    for (const QString& number : numerals(count))
        trees << fill(tr("Bagged tree %1"), number);
    SceneChart maps{
        {tr("On what share of the test rows does each pair differ?"),
         subtitle,
         {disagreementPanel(variety, members.names, darkest), disagreementPanel(bagVariety, trees, darkest)}}};
    maps.chart.panels[0].title = fill(tr("Seven learners · %1"), percent(meanDisagreement(variety), 0));
    maps.chart.panels[1].title = tr("Seven bagged trees");
    maps.chart.panels[0].square = maps.chart.panels[1].square = true;
    maps.beforeAnswer = maps.chart;
    maps.beforeAnswer->panels[1].marks = {Note{3, 3, "?", {Ink::Accent}}};
    maps.chart.panels[1].title += " · " + percent(meanDisagreement(bagVariety), 0);

    const Numbers means = meansOf(repeats);
    const Numbers alone(means.begin(), means.begin() + count);
    const int best = placeOfMost(alone);
    SceneChart scores = stripFigure({tr("Does the vote beat its members?"), subtitle}, strips, count);
    scores.panel().marks.insert(scores.panel().marks.begin(), Rule{true, mean(alone), {Ink::Strong}});
    scores.chart.legend.push_back({tr("The average member"), {Ink::Strong}, LegendEntry::Dashes});
    return {{scores, maps},
            {{"vote", Fact::share(means[count])},
             {"bag", Fact::share(means[count + 1])},
             {"typical", Fact::share(mean(alone))},
             {"best", Fact::share(alone[best])},
             {"best_name", Fact::word(members.names[best])},
             {"shortfall", Fact::points(alone[best] - means[count])},
             {"variety", Fact::share(meanDisagreement(variety), 0)},
             {"bag_variety", Fact::share(meanDisagreement(bagVariety), 0)},
             {"twins", Fact::word(mostAlike(variety, members.names))}}};
}

} // namespace

Demo fiveMethodsDemo()
{
    return {
        "five-methods",
        {dataControl("sonar"),
         Control::among("members", tr("Members"), 100, {5, 10, 20, 50, 100}, tr("Trees or rounds in each ensemble."))},
        {"scores"},
        {"tree", "bagging", "subspaces", "forest", "adaboost", "boosting", "best_name", "worst_name", "spread", "lift"},
        playFiveMethods};
}

Demo sevenDemo()
{
    return {"seven",
            {dataControl("sonar")},
            {"scores", "disagreement"},
            {"vote", "bag", "typical", "best", "best_name", "shortfall", "variety", "bag_variety", "twins"},
            playSeven};
}

} // namespace cawpe::lessons
