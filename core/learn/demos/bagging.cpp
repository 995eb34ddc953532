#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"
#include "core/metrics/diversity.h"

namespace cawpe::lessons {
namespace {

/// How often each training position is in the member's bag.
std::vector<int> drawCounts(const Committee& bag, int member, int rows)
{
    std::vector<int> counts(rows);
    for (const int position : bag.drawnRows(member))
        ++counts[position];
    return counts;
}

Ink inkOfDraws(int count)
{
    return count == 0 ? Ink::member(1).faded(0.45F)
                      : Ink{Ink::Accent}.faded(std::min(1.0F, 0.2F + 0.27F * float(count)));
}

Scene playBootstrap(DemoContext& context)
{
    constexpr int Bags = 8;
    const int rows = context.integer("rows");
    const DemoSplit split(context, generateSpots({.rows = rows}, {}), generateSpots({.rows = 4}, {}));
    const auto bag = split.fitCommittee(fill("bagging:base=stump:size=%1:share=%2", Bags, context.word("share")));

    SceneChart figure{{tr("How often is each row drawn?"),
                       {},
                       {{.x = {.title = tr("Training row"), .categories = numerals(rows)},
                         .y = {.categories = {tr("Training set")}}}},
                       {{tr("In the bag"), inkOfDraws(1)}, {tr("Missed"), inkOfDraws(0)}}}};
    Cells cells;
    for (int row = 0; row < rows; ++row)
        cells.cells.push_back({row, 0, 1, Ink{Ink::Muted}.faded(0.35F), "1"});
    for (int member = 1; member <= Bags; ++member)
        figure.panel().y.categories << fill(tr("Bag %1"), member);
    Cells firstDraws = cells;
    std::vector<int> soFar = bag->drawnRows(0);
    soFar.resize(std::min<std::size_t>(soFar.size(), 5));
    for (const int row : soFar) {
        const auto count = std::ranges::count(soFar, row);
        firstDraws.cells.push_back({row, 1, double(count), inkOfDraws(int(count)), QString::number(count)});
    }
    figure.panel().marks = {firstDraws};
    figure.hideWhatFollows();
    figure.beforeAnswer->subtitle =
        fill(tr("The first bag, after %1"), counted(std::ssize(soFar), tr("%1 draw"), tr("%1 draws")));
    for (int member = 0; member < Bags; ++member) {
        const std::vector<int> counts = drawCounts(*bag, member, rows);
        for (int row = 0; row < rows; ++row) {

            cells.cells.push_back({row, member + 1, double(counts[row]), inkOfDraws(counts[row]),
                                   counts[row] > 0 ? QString::number(counts[row]) : QString()});
        }
        figure.panel().y.categories[member + 1] =
            fill(tr("Bag %1 misses %2"), member + 1, percent(double(std::ranges::count(counts, 0)) / rows, 0));
    }
    figure.panel().marks = {cells};
    return {{figure}, {{"left_out", Fact::share(std::pow(1 - 1.0 / rows, bag->drawnRows(0).size()))}}};
}

Scene playBagRegions(DemoContext& context)
{
    constexpr int MembersDrawn = 4;
    const DemoSplit split = planeSplit(context, 120);
    const Rows train = split.train();
    const Dataset grid = planeGrid(train.data());
    const auto bag = split.fitCommittee(
        withBase("bagging:size=" + context.word("members"), demoLearner(context.word("learner")).recipe));
    const auto regionsOf = [&](const Model& model) {
        return planeRegions(model.predict(Rows(grid), context.stop()), grid.classes);
    };

    Numbers accuracies;
    for (const Matrix& member : split.predictEach(*bag))
        accuracies.push_back(split.accuracyOf(member));
    Chart members{tr("Each member sees its own bag"), tr("With its accuracy on fresh points")};
    for (int j = 0; j < std::min(MembersDrawn, bag->stageCount()); ++j) {
        members.panels.push_back(planePanel(fill(tr("Member %1 · %2"), j + 1, percent(accuracies[j], 0))));
        members.panels.back().marks = {regionsOf(*bag->members()[j]),
                                       planePoints(train.subset(bag->drawnRows(j)), 2.4F)};
    }
    const double together = split.accuracyOf(split.predict(*bag));
    SceneChart average{
        {fill(tr("The average of %1"), bag->stageCount()), tr("Fainter where the members disagree"), {planePanel()}}};
    average.panel().marks = {planePoints(train)};
    average.beforeAnswer = average.chart;
    average.panel().title = fill(tr("The bag · %1"), percent(together, 0));
    average.panel().marks = {regionsOf(*bag), planePoints(train)};
    return {{{members}, average},
            {{"member", Fact::share(mean(accuracies))},
             {"bag", Fact::share(together)},
             {"gain", Fact::points(together - mean(accuracies))}}};
}

Scene playBagCurves(DemoContext& context)
{
    constexpr int MostTrees = 40;
    const Numbers shares = evenSteps(0.1, 1, 0.1);
    const QString tree = demoLearner("tree").recipe;
    const Repeats repeats = context.repeated(200, [&](int i) {
        const DemoSplit split(context, i);
        Numbers scores = split.accuracyByStage(*split.fitCommittee(withBase(fill("bagging:size=%1", MostTrees), tree)),
                                               split.test());
        for (const double share : shares)
            scores.push_back(split.accuracyOf(withBase(fill("bagging:size=10:replace=off:share=%1", share), tree)));
        return scores;
    });
    const Numbers means = meansOf(repeats);
    const Numbers bySize(means.begin(), means.begin() + MostTrees);
    const Numbers byShare(means.begin() + MostTrees, means.end());
    const int size = context.integer("members");
    const int place = int(std::lround(10 * context.number("share"))) - 1;
    const Line style{.ink = {Ink::Accent}, .width = 3};

    SceneChart sizes{{tr("More trees"),
                      overSplits(context, repeats.size()),
                      {{{},
                        {tr("Trees in the bag"), Axis::Integer, 0, MostTrees + 1},
                        accuracyAxis(means),
                        {countedLine(style, bySize)}}}}};
    markPoint(sizes.panel(), size, bySize[size - 1], percent(bySize[size - 1]), {Ink::Accent});
    sizes.drag = dragAlongX("members");
    SceneChart samples{
        {tr("Fewer rows for each of ten trees"),
         sizes.chart.subtitle,
         {{{}, {tr("Share of the rows that each tree sees"), Axis::Percent, 0, 1.05}, accuracyAxis(means)}}}};
    samples.hideWhatFollows();
    samples.panel().marks = {Line{.ink = style.ink, .x = shares, .y = byShare, .width = style.width}};
    markPoint(samples.panel(), shares[place], byShare[place], percent(byShare[place]), {Ink::Accent});
    samples.drag = dragAlongX("share");
    return {{sizes, samples},
            {{"one", Fact::share(bySize[0])},
             {"ten", Fact::share(bySize[9])},
             {"at_size", Fact::share(bySize[size - 1])},
             {"at_share", Fact::share(byShare[place])},
             {"whole", Fact::share(byShare.back())},
             {"half", Fact::share(byShare[4])},
             {"half_gain", Fact::points(byShare[4] - byShare.back())},
             {"peak", Fact::share(std::ranges::max(byShare))}}};
}

Scene playStability(DemoContext& context)
{
    // Two values for each learner: its bag's disagreement, and the bag's gain.
    const Repeats repeats = context.repeated(60, [&](int i) {
        const DemoSplit split(context, i);
        Numbers values;
        for (const DemoLearner& one : demoLearners()) {
            const auto bag = split.fitCommittee(withBase("bagging:size=" + context.word("members"), one.recipe));
            values.push_back(meanDisagreement(disagreementOf(split.predictEach(*bag))));
            values.push_back(split.accuracyOf(split.predict(*bag)) - split.accuracyOf(one.recipe));
        }
        return values;
    });
    const Numbers means = meansOf(repeats);
    Scene scene;
    QStringList names;
    Bars disagreements{.horizontal = true, .thickness = 0.45};
    Bars gains = disagreements;
    Numbers span{0, 0.04};
    for (const DemoLearner& one : demoLearners()) {
        const int j = int(names.size());
        const double disagreement = means[std::size_t(j) * 2];
        const double gain = span.emplace_back(means[std::size_t(j) * 2 + 1]);
        names << one.name;
        disagreements.bars.push_back({double(j), 0, disagreement, Ink::member(j), percent(disagreement, 0)});
        gains.bars.push_back({double(j), 0, gain, Ink::member(j), signedPoints(gain)});
        scene.facts[one.id] = Fact::points(gain);
    }
    const auto figure = [&](const QString& title, const Axis& x, const Mark& mark) {
        return SceneChart{{title, overSplits(context, repeats.size()), {{{}, x, {.categories = names}, {mark}}}}};
    };
    scene.figures = {
        figure(tr("How unstable is it?"), {tr("Rows on which two members disagree"), Axis::Percent, 0}, disagreements),
        figure(tr("What does bagging gain?"), axisAround(tr("Points of accuracy over one model"), Axis::Points, span),
               Rule{true, 0})};
    scene.figures.back().hideWhatFollows();
    scene.figures.back().panel().marks.emplace_back(gains);
    return scene;
}

} // namespace

Demo bootstrapDemo()
{
    return {
        "bootstrap",
        {Control::whole("rows", tr("Training rows"), 20, 5, 60, tr("The size of the training set.")), bagSizeControl()},
        {"bags"},
        {"left_out"},
        playBootstrap};
}

Demo bagRegionsDemo()
{
    return {"bag-regions",
            {Control::among("members", tr("Members"), 30, {1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50},
                            tr("How many bags are drawn.")),
             learnerControl("tree"), shapeControl("moons"), noiseControl(0.65)},
            {"members", "bag"},
            {"member", "bag", "gain"},
            playBagRegions};
}

Demo bagCurvesDemo()
{
    return {"bag-curves",
            {Control::whole("members", tr("Trees"), 10, 1, 40, tr("The size of the bag on the left.")).withoutRefit(),
             rowShareControl(), dataControl("wine")},
            {"size", "share"},
            {"one", "ten", "at_size", "at_share", "whole", "half", "half_gain", "peak"},
            playBagCurves};
}

Demo stabilityDemo()
{
    return {"stability",
            {Control::among("members", tr("Members"), 10, {2, 3, 5, 10, 15, 20}, tr("The size of each bag.")),
             dataControl("wine")},
            {"disagreement", "gains"},
            {"tree", "net", "neighbour", "logistic", "bayes"},
            playStability};
}

} // namespace cawpe::lessons
