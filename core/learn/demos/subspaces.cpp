#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/registry.h"

namespace cawpe::lessons {
namespace {

QString subspaceRecipe(const DemoContext& context, int size, const QString& base)
{
    return withBase(fill("random-subspace:size=%1:share=%2", size, context.word("share")), base);
}

/// A corner of the table, with the cells that one member sees in colour.
Panel tablePanel(const QString& title, int columns, Ink ink, const std::function<bool(int row, int column)>& sees)
{
    constexpr int RowsDrawn = 12;
    Cells cells;
    for (int row = 0; row < RowsDrawn; ++row) {
        for (int column = 0; column < columns; ++column)
            cells.cells.push_back(
                {column, row, double(sees(row, column)), sees(row, column) ? ink : Ink{Ink::Muted}.faded(0.15F)});
    }
    return {title,
            {.categories = numerals(columns), .hidden = true},
            {.categories = numerals(RowsDrawn), .hidden = true},
            {cells}};
}

Chart tablesChart(DemoContext& context, const Committee& bag)
{
    constexpr int MembersDrawn = 3;
    const int features = context.data()->featureCount();
    const int columns = std::min(features, 20);
    Chart chart{tr("What does each member see?"), fill(tr("The first rows and columns of %1"), context.data()->name)};
    for (int j = 0; j < MembersDrawn; ++j) {
        const std::vector<int> rows = bag.drawnRows(j);
        chart.panels.push_back(tablePanel(fill(tr("Bagging, member %1"), j + 1), columns, Ink::member(0).faded(0.8F),
                                          [&](int row, int) { return std::ranges::count(rows, row) > 0; }));
    }
    for (int j = 0; j < MembersDrawn; ++j) {
        const std::vector<int> seen = randomShare(features, context.number("share"), context.seed().child(j));
        chart.panels.push_back(tablePanel(fill(tr("Subspace, member %1"), j + 1), columns, Ink::member(1).faded(0.8F),
                                          [&](int, int column) { return std::ranges::count(seen, column) > 0; }));
    }
    return chart;
}

/// Each row is a class of its own, so that 1-NN answers with the neighbour itself. The columns are scaled here, once,
/// so that members differ only in what they are shown.
Dataset withRowsAsClasses(Dataset data)
{
    data.labels = indices(data.rowCount());
    data.classes = numerals(data.rowCount());
    for (ColumnPtr& feature : data.features) {
        Numbers cells;
        double low = NAN;
        double high = NAN;
        for (int row = 0; row < data.rowCount(); ++row) {
            cells.push_back((*feature)[row]);
            low = std::fmin(low, cells.back());
            high = std::fmax(high, cells.back());
        }
        std::ranges::for_each(cells, [&](double& cell) { cell = (cell - low) / (high - low); });
        if (!feature->isCategorical() && high > low)
            feature = feature->withValues(cells);
    }
    return data;
}

Scene playMemberViews(DemoContext& context)
{
    constexpr int Members = 100;
    constexpr int RowsDrawn = 30;
    const DemoSplit split(context, 0);
    const Dataset named = withRowsAsClasses(*context.data());
    const Rows train(named, split.train().indices());
    std::vector<int> asked = split.test().indices();
    Rng(context.seed()).shuffle(asked);
    asked.resize(std::min<std::size_t>(asked.size(), RowsDrawn));
    const auto fit = [&](const QString& recipe) {
        return createLearner(Recipe::parse(recipe))->fit(train, context.seed(), context.stop());
    };
    const auto neighbours = [&](const Model& model) {
        return decisions(model.predict(Rows(named, asked), context.stop()));
    };
    const QString knn = "knn:k=1:scaling=none";
    const std::vector<int> nearest = neighbours(*fit(knn));

    Scene scene{
        {{},
         {{.title = tr("How many members consult the lone model's neighbour?"),
           .subtitle = fill(tr("%1, with %2 members"), context.data()->name, Members),
           .legend = {{tr("Most do: the answer is fixed"), {Ink::Muted}}, {tr("The vote is open"), {Ink::Accent}}}}}}};
    SceneChart& figure = scene.figures.back();
    const Rule half{false, 0.5, {Ink::Strong}};
    for (const QString& title : {tr("Bagging"), tr("Random subspaces")})
        figure.chart.panels.push_back({title,
                                       {tr("Test row"), Axis::Integer, 0.3, double(asked.size()) + 0.7},
                                       shareAxis(tr("Members")),
                                       {half}});
    figure.hideWhatFollows();
    for (const bool bagged : {true, false}) {
        const auto committee = std::dynamic_pointer_cast<const Committee>(
            fit(bagged ? withBase(fill("bagging:size=%1", Members), knn) : subspaceRecipe(context, Members, knn)));
        Numbers same(asked.size());
        for (const ModelPtr& member : committee->members()) {
            const std::vector<int> consulted = neighbours(*member);
            for (std::size_t i = 0; i < same.size(); ++i)
                same[i] += consulted[i] == nearest[i];
        }
        std::ranges::for_each(same, [](double& count) { count /= Members; });
        figure.chart.panels[bagged ? 0 : 1].marks = {majorityBars(same, {Ink::Muted}, {Ink::Accent}), half};
        scene.facts[bagged ? "bag_same" : "subspace_same"] = Fact::share(mean(same), 0);
        if (bagged)
            scene.figures.front().chart = tablesChart(context, *committee);
    }
    figure.beforeAnswer->panels.back() = figure.chart.panels.back();
    return scene;
}

Scene playSubspaces(DemoContext& context)
{
    constexpr int Members = 20;
    const DemoLearner& learner = demoLearner(context.word("learner"));
    // The bag's accuracy at each size, then the subspaces', then the lone model's.
    const Repeats repeats = context.repeated(60, [&](int i) {
        const DemoSplit split(context, i);
        Numbers scores;
        for (const QString& recipe : {withBase(fill("bagging:size=%1", Members), learner.recipe),
                                      subspaceRecipe(context, Members, learner.recipe)})
            std::ranges::copy(split.accuracyByStage(*split.fitCommittee(recipe), split.test()),
                              std::back_inserter(scores));
        scores.push_back(split.accuracyOf(learner.recipe));
        return scores;
    });
    const Numbers means = meansOf(repeats);
    const QString subtitle = overSplits(context, repeats.size());
    SceneChart curves{{fill(tr("%1, as members join"), learner.name),
                       subtitle,
                       {{{},
                         {tr("Members"), Axis::Integer, 0, Members + 1},
                         accuracyAxis(means),
                         {Rule{false, means.back(), {Ink::Strong}, tr("One model")}}}}}};
    curves.hideWhatFollows();
    const auto middle = means.begin() + Members;
    curves.panel().marks.insert(
        curves.panel().marks.end(),
        {countedLine({.name = tr("Bagging"), .ink = Ink::member(0), .width = 3}, {means.begin(), middle}),
         countedLine({.name = tr("Subspaces"), .ink = Ink::member(1), .width = 3}, {middle, means.end() - 1})});
    const Numbers bagged = gainsOf(repeats, Members - 1, 2 * Members);
    const Numbers narrowed = gainsOf(repeats, 2 * Members - 1, 2 * Members);
    return {{curves, stripFigure({fill(tr("What do %1 members gain?"), Members), subtitle},
                                 {{tr("Bagging"), Ink::member(0), bagged}, {tr("Subspaces"), Ink::member(1), narrowed}},
                                 0, {tr("Points of accuracy over one model"), Axis::Points})},
            {{"alone", Fact::share(means.back())},
             {"bag_gain", Fact::points(mean(bagged))},
             {"subspace_gain", Fact::points(mean(narrowed))}}};
}

Control columnShareControl()
{
    return Control::share("share", tr("Columns for each"), 0.3, evenSteps(0.1, 1, 0.05),
                          tr("The share of the columns that each subspace member sees."));
}

} // namespace

Demo memberViewsDemo()
{
    return {"member-views",
            {columnShareControl(), dataControl("wine")},
            {"tables", "neighbours"},
            {"bag_same", "subspace_same"},
            playMemberViews};
}

Demo subspacesDemo()
{
    return {"subspaces",
            {learnerControl("neighbour"), columnShareControl(), dataControl("glass")},
            {"curves", "gains"},
            {"alone", "bag_gain", "subspace_gain"},
            playSubspaces};
}

} // namespace cawpe::lessons
