#include "core/evaluation/combining.h"
#include "core/evaluation/run_spec.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/presets.h"
#include "core/metrics/metrics.h"

namespace cawpe::lessons {
namespace {

constexpr int Splits = 30;
constexpr auto PlainStack = "stack-logistic:inputs=probabilities";

double combined(const PredictionSet& set, const QString& combiner, const DemoContext& context)
{
    return accuracy(set.plan->caseLabels(), Outcome::of(set, {Recipe::parse(combiner)}, context.stop()).decided);
}

Numbers memberAccuracies(const PredictionSet& set)
{
    Numbers accuracies;
    for (const Member& member : set.members)
        accuracies.push_back(accuracy(set.plan->caseLabels(), decisions(member.predictions->test)));
    return accuracies;
}

/// A few training rows as the stacker sees them, from those that split the members most.
Chart tableChart(const PredictionSet& set, QStringList names, bool asLabels)
{
    constexpr int RowsShown = 10;
    const MemberProbabilities predicted = set.trainProbabilities(0);
    std::vector<int> rows = indices(predicted.rows.size());
    Rng(Seed{}).shuffle(rows);
    std::stable_partition(rows.begin(), rows.end(), [&](int row) {
        return std::ranges::any_of(predicted.members,
                                   [&](MatrixView p) { return argMax(p.row(row)) != predicted.rows.label(row); });
    });
    rows.resize(std::min<std::size_t>(rows.size(), RowsShown));

    Panel panel{.x = {.categories = names << tr("Truth")}};
    Cells cells;
    for (const int row : rows) {
        const int y = int(panel.y.categories.size());
        panel.y.categories << fill(tr("Row %1"), predicted.rows.indices()[row] + 1);
        for (int j = 0; j < set.memberCount(); ++j) {
            const int said = argMax(predicted.members[j].row(row));
            const float sure = asLabels ? 1 : predicted.members[j](row, said);
            cells.cells.push_back(
                {j, y, sure, Ink::ofClass(said).faded(0.8F * sure), asLabels ? QString() : percent(sure, 0)});
        }
        cells.cells.push_back({set.memberCount(), y, 1, Ink::ofClass(predicted.rows.label(row)), {}, -1, true});
    }
    panel.marks = {cells};
    return {tr("What the stacker learns from"),
            asLabels ? tr("The class that each member chose for rows it had not seen")
                     : tr("Each member's likeliest class for rows it had not seen"),
            {panel},
            classLegend(set.plan->data().classes, LegendEntry::Swatch)};
}

Scene playStacking(DemoContext& context)
{
    const DemoEnsemble& members = demoEnsemble("five");
    const auto run = [&](int i) {
        return context.kept(
            fill("run %1", i), [&] { return DemoSplit(context, i).run(members.recipes); }, Bulk::Small);
    };
    const QString stack = fill("stack-logistic:inputs=%1:features=%2:layers=%3", context.word("inputs"),
                               context.word("features"), context.word("layers"));
    const auto score = [&](int i) {
        Numbers scores;
        for (const QString& combiner : QStringList{"mv", "pick-best", "cawpe", stack})
            scores.push_back(combined(*run(i), combiner, context));
        return scores;
    };
    const Repeats repeats = context.repeated(Splits, score, stack);
    const Numbers means = meansOf(repeats);
    return {{{tableChart(*run(0), members.names, context.word("inputs") == "labels")},
             stripFigure({tr("Does a learned combiner win?"), overSplits(context, repeats.size())},
                         {{tr("Vote"), {Ink::Muted}, columnOf(repeats, 0)},
                          {tr("Pick best"), {Ink::Muted}, columnOf(repeats, 1)},
                          {tr("CAWPE"), {Ink::Muted}, columnOf(repeats, 2)},
                          {tr("Stack"), {Ink::Accent}, columnOf(repeats, 3)}},
                         3)},
            {{"vote", Fact::share(means[0])},
             {"pick_best", Fact::share(means[1])},
             {"cawpe", Fact::share(means[2])},
             {"stack", Fact::share(means[3])},
             {"gain", Fact::points(means[3] - means[0])}}};
}

Scene playRandomSvms(DemoContext& context)
{
    const Repeats repeats = context.repeated(Splits, [&](int i) {
        const DemoSplit split(context, i);
        const Recipe preset = Recipe::parse(fill("random-svms:size=20:seed=%1", split.seed().value % 1000000));
        const PredictionSet set = split.run(presetMembers(preset));
        return Numbers{memberAccuracies(set).front(), combined(set.withMembers(indices(7)), PlainStack, context),
                       combined(set, PlainStack, context)};
    });
    const Numbers means = meansOf(repeats);
    return {{stripFigure({tr("Can you skip the tuning?"), overSplits(context, repeats.size())},
                         {{tr("One random SVM"), {Ink::Muted}, columnOf(repeats, 0)},
                          {tr("Stack of 7"), {Ink::Accent}, columnOf(repeats, 1)},
                          {tr("Stack of 20"), {Ink::Accent}, columnOf(repeats, 2)}},
                         1)},
            {{"lone", Fact::share(means[0])},
             {"seven", Fact::share(means[1])},
             {"twenty", Fact::share(means[2])},
             {"lone_worst", Fact::share(std::ranges::min(columnOf(repeats, 0)), 0)},
             {"lone_best", Fact::share(std::ranges::max(columnOf(repeats, 0)), 0)},
             {"seven_worst", Fact::share(std::ranges::min(columnOf(repeats, 1)), 0)},
             {"gain", Fact::points(means[1] - means[0])}}};
}

Scene playPortfolio(DemoContext& context)
{
    const QStringList datasets{"wine", "sonar", "glass", "vehicle", "breast-cancer", "spirals", "overlap"};
    const DemoEnsemble& members = demoEnsemble("five");
    const int columns = members.size() + 1;
    const auto data = [&](const QString& id) {
        return *context.kept(
            id, [&] { return lessonData(id, context.seed()); }, Bulk::Small);
    };
    const Repeats repeats = context.repeated(10, [&](int i) {
        Numbers scores;
        for (const QString& id : datasets) {
            const PredictionSet set = DemoSplit(context, data(id), i).run(members.recipes);
            std::ranges::copy(memberAccuracies(set), std::back_inserter(scores));
            scores.push_back(
                combined(set, context.word("combiner") == "stack" ? PlainStack : context.word("combiner"), context));
        }
        return scores;
    });

    const Numbers means = meansOf(repeats);
    Panel panel{.x = {.categories = members.names + QStringList(context.shown("combiner"))}};
    Cells cells;
    Numbers worst(columns);
    for (int y = 0; y < datasets.size(); ++y) {
        panel.y.categories << data(datasets[y])->name;
        const std::span row = std::span(means).subspan(std::size_t(y) * columns, columns);
        const double best = std::ranges::max(row.first(members.size()));
        for (int x = 0; x < columns; ++x) {
            worst[x] = std::max(worst[x], best - row[x]);
            const auto shade = float(std::clamp((best - row[x]) / 0.2, 0.0, 0.85));
            cells.cells.push_back(
                {x, y, row[x], Ink{Ink::Bad}.faded(shade), percent(row[x]), -1, x < members.size() && row[x] == best});
        }
    }
    panel.marks = {cells};
    SceneChart figure{{tr("Is any learner safe everywhere?"),
                       fill(tr("Test accuracy over %1. The best member is outlined; the redder, the further behind it"),
                            counted(std::ssize(repeats), tr("%1 split"), tr("%1 splits"))),
                       {panel}}};
    figure.beforeAnswer = figure.chart;
    for (Cell& cell : cells.cells)
        cell = cell.x < members.size() ? cell : Cell{cell.x, cell.y, NAN, Ink{}.faded(0), "?"};
    figure.beforeAnswer->panels.front().marks = {cells};
    const auto safest = std::min_element(worst.begin(), worst.end() - 1);
    return {{figure},
            {{"safest_name", Fact::word(members.names[safest - worst.begin()])},
             {"safest_gap", {*safest, fixedNumber(100 * *safest, 1)}},
             {"combined_gap", {worst.back(), fixedNumber(100 * worst.back(), 1)}}}};
}

} // namespace

Demo stackingDemo()
{
    return {"stacking",
            {Control::choice("inputs", tr("Stack"), {{"labels", tr("Labels")}, {"probabilities", tr("Probabilities")}},
                             tr("What the stacker sees of each member."))
                 .withoutRefit(),
             Control::toggle("features", tr("Pass-through"), false, tr("The stacker also sees the row's own features."))
                 .withoutRefit(),
             Control::whole("layers", tr("Layers"), 1, 1, 3, tr("Each layer learns from the one before it."))
                 .withoutRefit(),
             dataControl("spirals")},
            {"table", "scores"},
            {"vote", "pick_best", "cawpe", "stack", "gain"},
            playStacking};
}

Demo randomSvmsDemo()
{
    return {"random-svms",
            {dataControl("circles")},
            {"scores"},
            {"lone", "seven", "twenty", "lone_worst", "lone_best", "seven_worst", "gain"},
            playRandomSvms};
}

Demo portfolioDemo()
{
    return {"portfolio",
            {Control::choice("combiner", tr("Combine by"),
                             {{"stack", tr("Stack")}, {"cawpe", tr("CAWPE")}, {"mv", tr("Vote")}},
                             tr("How the five members become one answer."))},
            {"scores"},
            {"safest_name", "safest_gap", "combined_gap"},
            playPortfolio};
}

} // namespace cawpe::lessons
