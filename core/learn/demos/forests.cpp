#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int TreesInForest = 100;

QString forest()
{
    return fill("random-forest:trees=%1", TreesInForest);
}

/// Who may judge each of the first training rows.
Chart judgesChart(const Committee& committee, int trees, int rows)
{
    const int rowsDrawn = std::min(rows, 16);
    const Ink judge = Ink::member(1);
    const Ink trained = Ink{Ink::Muted}.faded(0.2F);
    Cells cells;
    for (int tree = 0; tree < trees; ++tree) {
        const std::vector<int> drawn = committee.drawnRows(tree);
        for (int row = 0; row < rowsDrawn; ++row) {
            const bool judges = std::ranges::count(drawn, row) == 0;
            cells.cells.push_back({tree, row, double(judges), judges ? judge : trained});
        }
    }
    Axis across{.title = tr("Tree"), .format = Axis::Integer, .min = -0.5, .max = trees - 0.5};
    across.ticks = {{0, "1"}, {trees - 1.0, QString::number(trees)}};
    return {tr("Who may judge each row?"),
            {},
            {{{}, across, {.title = tr("Training row"), .categories = numerals(rowsDrawn)}, {cells}}},
            {{tr("Never saw it"), judge}, {tr("Trained on it"), trained}}};
}

Scene playOutOfBag(DemoContext& context)
{
    const Repeats repeats = context.repeated(120, [&](int i) {
        const DemoSplit split(context, i);
        const auto committee = split.fitCommittee(forest());
        Numbers scores = split.accuracyByStage(*committee, split.test());
        std::ranges::copy(committee->outOfBagAccuracies(split.train(), context.stop()), std::back_inserter(scores));
        return scores;
    });
    Numbers means = meansOf(repeats);
    const Numbers holdout(means.begin(), means.begin() + TreesInForest);
    const Numbers estimate(means.begin() + TreesInForest, means.end());
    std::erase_if(means, [](double value) { return std::isnan(value); });
    const int trees = context.integer("trees");

    SceneChart curves{
        {tr("Does the estimate match a real test?"),
         overSplits(context, repeats.size()),
         {{{}, {tr("Trees"), Axis::Integer, 0, TreesInForest + 2}, axisAround(tr("Accuracy"), Axis::Percent, means)}}},
        {},
        3};
    curves.panel().marks = {handleAt(trees, {}),
                            countedLine({.name = tr("Held-out rows"), .ink = {Ink::Accent}, .width = 3}, holdout)};
    curves.hideWhatFollows();
    curves.panel().marks.emplace_back(
        countedLine({.name = tr("Out of bag"), .ink = Ink::member(1), .width = 3}, estimate));
    curves.drag = dragAlongX("trees");

    const DemoSplit first(context, 0);
    const auto committee = *context.kept("first", [&] { return first.fitCommittee(forest()); });
    const int rows = first.train().size();
    return {{{judgesChart(*committee, trees, rows), {}, 2}, curves},
            {{"estimate", Fact::share(estimate[trees - 1])},
             {"holdout", Fact::share(holdout[trees - 1])},
             {"gap", Fact::points(estimate[trees - 1] - holdout[trees - 1])},
             {"judges", Fact::number(trees * std::pow(1 - 1.0 / rows, rows), 0)}}};
}

/// The data, then a column of random numbers, then copies of one feature.
DatasetPtr withAddedColumns(Dataset data, int copied, int copies, Seed seed)
{
    Rng rng(seed.named("random column"));
    Numbers random(data.rowCount());
    std::ranges::generate(random, [&] { return rng.normal(); });
    data.features.push_back(Column::numeric({}, random));
    const ColumnPtr original = data.features[copied];
    data.features.insert(data.features.end(), copies, original);
    return std::make_shared<const Dataset>(std::move(data));
}

Numbers importanceOf(DemoContext& context, int copied, int copies)
{
    const auto measure = [&](int i) {
        const DemoSplit split(context, withAddedColumns(*context.data(), copied, copies, context.seed().child(i)), i);
        Numbers rises =
            split.fitCommittee(forest())->permutationImportance(split.train(), split.seed(), context.stop());
        std::ranges::replace_if(
            rises, [](double rise) { return std::isnan(rise); }, 0);
        return rises;
    };
    return meansOf(context.repeated(40, measure, fill("%1 of %2", copies, copied)));
}

Scene playImportance(DemoContext& context)
{
    constexpr int MostDrawn = 13;
    const DatasetPtr data = context.data();
    const int features = data->featureCount();
    const Numbers plain = importanceOf(context, 0, 0);
    std::vector<int> order = indices(features);
    std::ranges::stable_sort(order, std::greater(), [&](int feature) { return plain[feature]; });
    order.resize(std::min(features, MostDrawn));
    const int top = order.front();
    const int copies = context.integer("copies");
    const Numbers rises = copies > 0 ? importanceOf(context, top, copies) : plain;

    Panel panel{
        .x = axisAround(tr("Rise in error when the column is shuffled, in points"), Axis::Points, {0, plain[top]})};
    Bars bars{.horizontal = true};
    const auto add = [&](const QString& name, int column, Ink ink) {
        bars.bars.push_back({double(panel.y.categories.size()), 0, rises[column], ink, signedPoints(rises[column])});
        panel.y.categories << name;
    };
    // First, since a place at the foot of a sorted chart would answer the question.
    add(tr("RANDOM NUMBERS"), features, {Ink::Bad});
    for (const int feature : order) {
        add(data->features[feature]->name(), feature, feature == top ? Ink{Ink::Accent} : Ink{Ink::Muted}.faded(0.7F));
        for (int copy = 1; feature == top && copy <= copies; ++copy)
            add(fill(tr("copy %1"), copy), features + copy, Ink{Ink::Accent}.faded(0.5F));
    }
    Bars known = bars;
    known.bars.erase(known.bars.begin());
    SceneChart figure{{tr("Which columns does the forest rely on?"),
                       features > MostDrawn
                           ? fill(tr("%1: the first %2 of %3 columns"), data->name, MostDrawn, features)
                           : data->name,
                       {panel}}};
    figure.panel().marks = {known, Note{0, 0, "?", {Ink::Accent}, Qt::AlignRight}};
    figure.beforeAnswer = figure.chart;
    figure.panel().marks = {bars};
    if (copies > 0)
        figure.panel().marks.emplace_back(Rule{true, plain[top], {Ink::Accent}, tr("With no copies")});
    return {{figure},
            {{"top_name", Fact::word(data->features[top]->name())},
             {"top", Fact::points(rises[top])},
             {"top_alone", Fact::points(plain[top])},
             {"random", Fact::points(rises[features])}}};
}

} // namespace

Demo outOfBagDemo()
{
    return {"out-of-bag",
            {Control::whole("trees", tr("Trees"), 10, 2, TreesInForest, tr("The size of the forest.")).withoutRefit(),
             dataControl("wine")},
            {"judges", "curves"},
            {"estimate", "holdout", "gap", "judges"},
            playOutOfBag};
}

Demo importanceDemo()
{
    return {"importance",
            {Control::whole("copies", tr("Copies of the top column"), 0, 0, 5,
                            tr("Exact copies, added as further columns."))
                 .withoutRefit(),
             dataControl("wine")},
            {"importance"},
            {"top_name", "top", "top_alone", "random"},
            playImportance};
}

} // namespace cawpe::lessons
