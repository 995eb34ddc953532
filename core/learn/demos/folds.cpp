#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int DrawnFolds = 10;

Scene playFolds(DemoContext& context)
{
    const auto scores = context.kept("scores", [&] {
        const Dataset data =
            planeDataset(generateSpots({.shape = "diagonal", .rows = 100, .noise = 0.9}, context.seed()), {});
        return crossValidate(Rows(data), DrawnFolds, demoLearner(context.word("learner")).recipe, context);
    });
    const int fits = context.integer("fits");
    const Ink trained = Ink{Ink::Accent}.faded(0.25F);
    const Ink heldOut = Ink::member(1).faded(0.75F);
    Panel panel{.x = {.title = tr("Fold of the training rows"), .categories = numerals(DrawnFolds)}};
    Cells cells;
    for (int fit = 0; fit <= DrawnFolds; ++fit) {
        panel.y.categories << (fit < DrawnFolds ? fill(tr("Fit %1"), fit + 1) : tr("Final fit"));
        for (int fold = 0; fold < DrawnFolds; ++fold) {
            Cell& cell = cells.cells.emplace_back(
                Cell{.x = fold, .y = fit, .value = NAN, .ink = fit < fits ? trained : Ink().faded(0)});
            if (fold != fit || fit >= fits)
                continue;
            const FoldScore score = (*scores)[fold];
            cell.value = score.right;
            cell.ink = heldOut;
            cell.label = fill("%1/%2", score.right, score.rows);
        }
    }
    panel.marks = {cells};
    const FoldScore total = pooled(std::span(*scores).first(std::min(fits, DrawnFolds)));
    const double accuracy = total.accuracy();
    SceneChart figure{{.title = fill(tr("Cross-validating one member: %1"), context.shown("learner")),
                       .subtitle = fill(tr("Right on %1 of %2 held-out rows, which is %3"), total.right, total.rows,
                                        percent(accuracy, 0)),
                       .panels = {panel},
                       .legend = {{tr("Trained on"), trained}, {tr("Held out: rows right"), heldOut}}}};
    figure.drag = [](Touch touch) { return QMap<QString, double>{{"fits", touch.y + 1}}; };
    return {.figures = {figure},
            .facts = {{"correct", Fact::count(total.right)},
                      {"tested", Fact::count(total.rows)},
                      {"accuracy", Fact::share(accuracy, 0)}}};
}

} // namespace

Demo foldsDemo()
{
    return {.id = "folds",
            .controls = {Control::whole("fits", tr("Fits"), 3, 1, DrawnFolds + 1, tr("How many fits have been made."))
                             .withoutRefit(),
                         learnerControl("neighbour")},
            .figures = {"folds"},
            .facts = {"correct", "tested", "accuracy"},
            .play = playFolds};
}

} // namespace cawpe::lessons
