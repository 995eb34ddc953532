#include "core/evaluation/outcome.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/presets.h"

namespace cawpe::lessons {
namespace {

constexpr int StackingSplits = 30;
constexpr auto PlainStack = "stack-logistic:inputs=probabilities";

double combined(const PredictionSet& set, const QString& combiner, const DemoContext& context)
{
    return accuracyOf(set, Outcome::of(set, {.combiner = Recipe::parse(combiner)}, context.stop()).cases);
}

/// A few training rows as the stacker sees them, from those that some member gets wrong.
Chart heldOutTableChart(const PredictionSet& set, const QStringList& names, const DemoContext& context)
{
    constexpr int RowsShown = 10;
    constexpr int MostFeaturesShown = 2;
    const bool asLabels = context.word("inputs") == "labels";
    const MemberProbabilities predicted = set.trainProbabilities(0);
    const Rows& train = predicted.rows;
    std::vector<int> rows = indices(train.size());
    Rng(Seed{}).shuffle(rows);
    const auto firstEasy = std::stable_partition(rows.begin(), rows.end(), [&](int row) {
        return std::ranges::any_of(predicted.members,
                                   [&](MatrixView p) { return argMax(p.row(row)) != train.label(row); });
    });
    QString subtitle = fill(tr("Rows that a member gets wrong come first: there are %1 among the %2"),
                            firstEasy - rows.begin(), rows.size());
    rows.resize(std::min<std::size_t>(rows.size(), RowsShown));

    Panel panel{.x = {.categories = names}};
    const int features = context.isOn("features") ? std::min(train.featureCount(), MostFeaturesShown) : 0;
    for (int feature = 0; feature < features; ++feature)
        panel.x.categories << train.column(feature).name();
    if (features > 0 && features < train.featureCount())
        subtitle += fill(tr(". %1 of the %2 features are drawn"), features, train.featureCount());
    panel.x.categories << tr("Truth");
    Cells cells;
    for (const int row : rows) {
        const int y = int(panel.y.categories.size());
        panel.y.categories << fill(tr("Row %1"), train.indices()[row] + 1);
        int x = 0;
        for (const MatrixView member : predicted.members) {
            const int said = argMax(member.row(row));
            const float sure = asLabels ? 1 : member(row, said);
            cells.cells.push_back({.x = x++,
                                   .y = y,
                                   .value = sure,
                                   .ink = Ink::ofClass(said).faded(0.8F * sure),
                                   .label = asLabels ? QString() : percent(sure, 0)});
        }
        for (int feature = 0; feature < features; ++feature)
            cells.cells.push_back({.x = x++,
                                   .y = y,
                                   .value = train.value(row, feature),
                                   .ink = Ink{Ink::Muted}.faded(0.2F),
                                   .label = train.column(feature).isCategorical()
                                                ? QString()
                                                : fixedNumber(train.value(row, feature), 1)});
        cells.cells.push_back({.x = x, .y = y, .value = 1, .ink = Ink::ofClass(train.label(row)), .outlined = true});
    }
    panel.marks = {cells};
    return {.title = tr("What the stacker learns from"),
            .subtitle = subtitle,
            .panels = {panel},
            .legend = classLegend(train.data().classes, LegendEntry::Swatch)};
}

/// For each member, the rise in the stack's log-odds of the first class against the second when that member alone
/// changes from the second to the first. With one layer, that is the difference of its coefficients.
Numbers coefficientsOf(const PredictionSet& set, const Recipe& stack, const std::stop_token& stop)
{
    const int members = set.memberCount();
    const Dataset& data = set.plan->data();
    // In row j member j says the first class. In the last row none does.
    std::vector<Matrix> said(members, Matrix(members + 1, data.classCount()));
    for (int j = 0; j < members; ++j) {
        for (int row = 0; row <= members; ++row)
            said[j](row, row == j ? 0 : 1) = 1;
    }
    const Matrix answers =
        Outcome::of(set, {.combiner = stack}, stop)
            .combiners.front()
            .combine({.rows = Rows(data, std::vector<int>(members + 1, 0)), .members = {said.begin(), said.end()}});
    const auto logOdds = [&](int row) { return std::log(double(answers(row, 0)) / answers(row, 1)); };
    Numbers rises;
    for (int j = 0; j < members; ++j)
        rises.push_back(logOdds(j) - logOdds(members));
    return rises;
}

Chart coefficientsChart(const Numbers& rises, const QStringList& names, const QStringList& classes)
{
    Bars bars{.horizontal = true};
    for (int j = 0; j < names.size(); ++j)
        bars.bars.push_back({.position = double(j),
                             .from = 0,
                             .to = rises[j],
                             .ink = Ink::member(j),
                             .label = Fact::number(rises[j], 1).text});
    return {.title = tr("The stacker's coefficients"),
            .subtitle = fill(tr("How far the log-odds of %1 rise when this member alone says %1 in place of %2"),
                             classes[0], classes[1]),
            .panels = {
                {.x = {.title = tr("Rise in log-odds")}, .y = {.categories = names}, .marks = {Rule{true, 0}, bars}}}};
}

Scene playStacking(DemoContext& context)
{
    const DemoEnsemble members = membersOf(context);
    const auto run = [&](int i) {
        return context.kept(
            fill("run %1", i), [&] { return DemoSplit(context, i).run(members.recipes); }, Bulk::Small);
    };
    const QString stack = fill("stack-logistic:inputs=%1:features=%2:layers=%3", context.word("inputs"),
                               context.word("features"), context.word("layers"));
    enum Combiner { Vote, PickBest, Cawpe, Stack };
    const auto score = [&](int i) {
        Numbers scores;
        for (const QString& combiner : QStringList{"mv", "pick-best", "cawpe", stack})
            scores.push_back(combined(*run(i), combiner, context));
        return scores;
    };
    const Repeats repeats = context.repeated(StackingSplits, score, stack);
    const Numbers means = meansOf(repeats);
    const int layers = context.integer("layers");
    const QString stackName = layers == 1 ? tr("Stack") : fill(tr("Stack of %1 layers"), layers);
    const auto strips = [&](const std::function<Numbers(int)>& valuesOf) {
        return std::vector<Strip>{{tr("Pick best"), {Ink::Muted}, valuesOf(PickBest)},
                                  {tr("CAWPE"), {Ink::Muted}, valuesOf(Cawpe)},
                                  {stackName, {Ink::Accent}, valuesOf(Stack)}};
    };
    std::vector<Strip> scores = strips([&](int combiner) { return columnOf(repeats, combiner); });
    scores.insert(scores.begin(), {tr("Vote"), {Ink::Muted}, columnOf(repeats, Vote)});
    const std::vector<Strip> gains = strips([&](int combiner) { return gainsOf(repeats, combiner, Vote); });
    const QString subtitle = overSplits(context, repeats.size());
    const Numbers rises = coefficientsOf(*run(0), Recipe::parse(stack), context.stop());
    const Chart coefficients = coefficientsChart(rises, members.names, context.data()->classes);
    return {.figures = {{heldOutTableChart(*run(0), members.names, context)},
                        stripFigure({tr("Does a learned combiner win?"), subtitle}, scores, Stack),
                        {coefficients, Chart{.title = coefficients.title, .message = tr("Predict first")}},
                        stripFigure({tr("What does each gain over a plain vote?"), subtitle}, gains, 2,
                                    {tr("Points of accuracy, on the same split"), Axis::Points})},
            .facts = {{"vote", Fact::share(means[Vote])},
                      {"pick_best", Fact::share(means[PickBest])},
                      {"cawpe", Fact::share(means[Cawpe])},
                      {"stack", Fact::share(means[Stack])},
                      {"gain", Fact::points(means[Stack] - means[Vote])},
                      {"wins", Fact::share(shareAbove(gains.back().values, 0), 0)},
                      {"top_name", Fact::word(members.names[placeOfMost(rises)])},
                      {"top", Fact::number(std::ranges::max(rises), 1)},
                      {"least", Fact::number(std::ranges::min(rises), 1)}}};
}

Scene playRandomSvms(DemoContext& context)
{
    const Repeats repeats = context.repeated(StackingSplits, [&](int i) {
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
    return {
        .id = "stacking",
        .controls = {Control::choice("inputs", tr("Stack"),
                                     {{"labels", tr("Labels")}, {"probabilities", tr("Probabilities")}},
                                     tr("What the stacker sees of each member."))
                         .withoutRefit(),
                     Control::toggle("features", tr("Pass-through"), false,
                                     tr("The stacker also sees the row's own features."))
                         .withoutRefit(),
                     Control::whole("layers", tr("Layers"), 1, 1, 3, tr("Each layer learns from the one before it."))
                         .withoutRefit(),
                     dataControl("spirals"), ensembleControl("five")},
        .figures = {"table", "scores", "coefficients", "gains"},
        .facts = {"vote", "pick_best", "cawpe", "stack", "gain", "wins", "top_name", "top", "least"},
        .play = playStacking,
        .extraFigures = 2};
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
