#include "core/learn/demos/all.h"
#include "core/learn/demos/diagram.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/registry.h"
#include "core/learners/trees/class_tree.h"

namespace cawpe::lessons {
namespace {

constexpr int TreesToChooseFrom = 60;
constexpr int WineColumns = 13;
constexpr int LevelsDrawn = 2;

/// One split of a forest's tree. A fitted forest does not keep the columns that lost, so they are drawn here.
struct RandomSplit {
    std::vector<int> offered;
    /// None if the rows are all of one class.
    std::optional<TreeTest> test;
};

RandomSplit splitAmong(const Rows& rows, int columns, Seed seed, const std::stop_token& stop)
{
    RandomSplit split{.offered = indices(rows.featureCount())};
    Rng(seed).shuffle(split.offered);
    split.offered.resize(columns);
    std::vector<ColumnPtr> features;
    for (const int column : split.offered)
        features.push_back(rows.data().features[column]);
    const Dataset narrow = rows.data().withFeatures(features);
    const ModelPtr stump = createLearner(Recipe::parse("cart:depth=1"))->fit(Rows(narrow, rows.indices()), seed, stop);
    if (const Tree& shape = dynamic_cast<const ClassTree&>(*stump).shape(); !shape.isLeaf(0)) {
        split.test = shape.test(0);
        split.test->feature = split.offered[split.test->feature];
    }
    return split;
}

Rows bootstrapOf(const Dataset& data, Seed seed)
{
    Rng rng(seed.named("bag"));
    std::vector<int> drawn(data.rowCount());
    std::ranges::generate(drawn, [&] { return rng.below(data.rowCount()); });
    return {data, drawn};
}

/// Draws the top of one tree, with a strip at each split that shows the columns it was offered.
class TreeDrawing {
public:
    TreeDrawing(int columns, std::stop_token stop) : m_columns(columns), m_stop(std::move(stop)) {}

    /// Returns where a link to the node ends.
    QPointF draw(const Rows& rows, Seed seed, int level = 0, double x = 0.5)
    {
        const QPointF top(x, 0.02 + 0.39 * level);
        const RandomSplit split = level < LevelsDrawn ? splitAmong(rows, m_columns, seed, m_stop) : RandomSplit();
        if (!split.test) {
            drawClasses(rows, top);
            return top;
        }
        drawColumns(split, top);
        const TreeTest& test = *split.test;
        m_diagram.write(top + QPointF(0, 0.115),
                        fill("%1 ≤ %2", rows.column(test.feature).name(), roundedNumber(test.threshold, 3)),
                        {Ink::Strong});
        for (const bool isRight : {false, true}) {
            std::vector<int> side = indices(rows.size());
            std::erase_if(side, [&](int i) { return test.goesRight(rows.value(i, test.feature)) != isRight; });
            const QPointF from = top + QPointF(0, 0.16);
            const QPointF to =
                draw(rows.subset(side), seed.child(isRight), level + 1, x + (isRight ? 0.25 : -0.25) / (level + 1));
            m_diagram.link(from, to - QPointF(0, 0.015));
            m_diagram.write((from + to) / 2 + QPointF(isRight ? 0.015 : -0.015, -0.02), isRight ? tr("no") : tr("yes"),
                            {Ink::Muted}, isRight ? Qt::AlignRight : Qt::AlignLeft);
        }
        return top;
    }

    const Panel& panel() const { return m_diagram.panel(); }

private:
    void drawColumns(const RandomSplit& split, QPointF top)
    {
        constexpr double Pitch = 0.033;
        for (int column = 0; column < WineColumns; ++column) {
            const Ink ink = column == split.test->feature               ? Ink{Ink::Accent}
                            : std::ranges::count(split.offered, column) ? Ink::member(1).faded(0.7F)
                                                                        : Ink{Ink::Muted}.faded(0.18F);
            m_diagram.add({.centre = top + QPointF(Pitch * (column - (WineColumns - 1) / 2.0), 0.04),
                           .width = 0.85 * Pitch,
                           .height = 0.075},
                          {}, ink);
        }
    }

    void drawClasses(const Rows& rows, QPointF top)
    {
        constexpr double Width = 0.2;
        double left = top.x() - Width / 2;
        for (int label = 0; const int count : rows.classCounts()) {
            const double width = Width * count / rows.size();
            m_diagram.add({.centre = {left + width / 2, top.y() + 0.04}, .width = width, .height = 0.075}, {},
                          Ink::ofClass(label++));
            left += width;
        }
        m_diagram.write(top + QPointF(0, 0.115), rowsText(rows.size()));
    }

    const int m_columns;
    const std::stop_token m_stop;
    Diagram m_diagram;
};

Scene playRandomTree(DemoContext& context)
{
    const DatasetPtr data = *context.kept("wine", [] { return lessonData("wine", {}); });
    const int columns = context.integer("columns");
    const auto roots = context.kept("roots", [&] {
        Numbers shares(WineColumns);
        for (int tree = 1; tree <= TreesToChooseFrom; ++tree) {
            const Seed seed = context.seed().child(tree);
            shares[splitAmong(bootstrapOf(*data, seed), columns, seed, context.stop()).test.value().feature] +=
                1.0 / TreesToChooseFrom;
        }
        return shares;
    });

    const Seed seed = context.seed().child(context.integer("tree"));
    TreeDrawing drawing(columns, context.stop());
    drawing.draw(bootstrapOf(*data, seed), seed);
    const SceneChart tree{
        .chart = {.title = fill(tr("The top of tree %1"), context.integer("tree")),
                  .subtitle = fill(tr("Each strip is the wine data's %1 columns. The bars at the foot are the classes"),
                                   WineColumns),
                  .panels = {drawing.panel()},
                  .legend = {{tr("Offered"), Ink::member(1).faded(0.7F)}, {tr("Offered and chosen"), {Ink::Accent}}}},
        .stretch = 5};

    Panel panel{.x = {.title = tr("Share of the trees"), .format = Axis::Percent, .min = 0, .max = 0.6}};
    Bars bars{.horizontal = true};
    for (int column = 0; column < WineColumns; ++column) {
        panel.y.categories << data->features[column]->name();
        bars.bars.push_back({.position = double(column), .from = 0, .to = (*roots)[column], .ink = {Ink::Accent}});
    }
    panel.marks = {bars};
    const SceneChart first{.chart = {.title = tr("Which column is split first?"),
                                     .subtitle = fill(tr("Over %1 trees"), TreesToChooseFrom),
                                     .panels = {panel}},
                           .stretch = 3};
    return {.figures = {tree, first},
            .facts = {{"used", Fact::count(int(std::ranges::count_if(*roots, [](double share) { return share > 0; })))},
                      {"top_share", Fact::share(std::ranges::max(*roots), 0)},
                      {"top_name", Fact::word(data->features[placeOfMost(*roots)]->name())}}};
}

} // namespace

Demo randomTreeDemo()
{
    return {.id = "random-tree",
            .controls = {Control::whole("tree", tr("Tree"), 1, 1, 12, tr("Which of the forest's trees is drawn."))
                             .withoutRefit(),
                         Control::whole("columns", tr("Columns at each split"), 3, 1, WineColumns,
                                        tr("How many random columns a split may choose among."))},
            .figures = {"tree", "roots"},
            .facts = {"used", "top_share", "top_name"},
            .play = playRandomTree};
}

} // namespace cawpe::lessons
