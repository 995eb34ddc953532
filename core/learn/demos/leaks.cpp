#include "core/combiners/weighting.h"
#include "core/data/splitter.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int LeakExperiments = 40;
constexpr int LeakFolds = 10;
const QStringList MemberIds{"logistic", "bayes", "tree", "neighbour"};

/// Rows that are tied together, and rows that are truly new.
struct TiedRows {
    std::vector<Spot> known;
    RowFacts facts;
    std::vector<Spot> fresh;
};

/// Each of `count` subjects is measured `times` times. With no `scatter`, its rows are copies.
TiedRows measuredAgain(int count, int times, double scatter, Seed seed)
{
    constexpr int FreshRows = 500;
    const auto draw = [&](int rows, const char* name) {
        return generateSpots({.shape = "diagonal", .rows = rows, .noise = 1}, seed.named(name));
    };
    TiedRows tied{.fresh = draw(FreshRows, "fresh")};
    Rng rng(seed);
    for (int group = 0; const Spot& subject : draw(count, "known")) {
        for (int time = 0; time < times; ++time) {
            tied.known.push_back({.x = subject.x + scatter * rng.normal(),
                                  .y = subject.y + scatter * rng.normal(),
                                  .label = subject.label});
            tied.facts.groups.push_back(group);
        }
        ++group;
    }
    return tied;
}

/// x is the day. The classes lie above and below a level that wanders by `drift` a day.
TiedRows drifting(double drift, Seed seed)
{
    constexpr int KnownDays = 300;
    constexpr int FreshDays = 30;
    constexpr double Edge = 0.8;
    TiedRows tied;
    Rng rng(seed);
    double level = 0;
    for (int day = 0; day < KnownDays + FreshDays; ++day) {
        level = std::clamp(level + drift * rng.normal(), -Edge, Edge);
        const double y = rng.uniform(-0.95, 0.95);
        (day < KnownDays ? tied.known : tied.fresh)
            .push_back({.x = 1.9 * day / KnownDays - 0.95, .y = y, .label = y < level});
    }
    tied.facts.times = indices(KnownDays);
    return tied;
}

/// One way in which rows are tied, and the names of what it calls for.
struct Tie {
    QString rightFolds;
    QString freshRows;
    std::function<TiedRows(Seed)> generate;
};

/// A learner's accuracy by each way of finding it.
enum Estimate { ByRandomFolds, ByRightFolds, OnFreshRows, EstimateCount };

Dataset datasetOf(const TiedRows& tied, Estimate folds)
{
    Dataset data = planeDataset(tied.known, {});
    if (folds == ByRightFolds)
        data.facts = tied.facts;
    return data;
}

/// Every Estimate of the first member, then of the second, and so on.
Numbers estimateAll(const TiedRows& tied, int number, const DemoContext& context)
{
    Numbers estimates;
    for (const QString& id : MemberIds) {
        const QString recipe = demoLearner(id).recipe;
        for (const Estimate folds : {ByRandomFolds, ByRightFolds}) {
            const Dataset data = datasetOf(tied, folds);
            estimates.push_back(pooled(crossValidate(Rows(data), LeakFolds, recipe, context)).accuracy());
        }
        estimates.push_back(DemoSplit(context, tied.known, tied.fresh, number).accuracyOf(recipe));
    }
    return estimates;
}

/// Copies would hide one another.
TiedRows withCopiesSideBySide(TiedRows tied)
{
    constexpr double StepBetweenCopies = 0.045;
    const std::vector<Spot> places = tied.known;
    for (std::size_t i = 1; i < places.size(); ++i) {
        if (places[i] == places[i - 1])
            tied.known[i].x = tied.known[i - 1].x - std::copysign(StepBetweenCopies, places[i].x);
    }
    return tied;
}

Panel foldPanel(const TiedRows& tied, Estimate way, const QString& title, Seed seed)
{
    constexpr int FoldDrawn = 6;
    const Dataset data = datasetOf(tied, way);
    const Rows rows(data);
    const Folds folds(rows, LeakFolds, seed);
    Points heldOut = planePoints(rows.subset(folds.test(FoldDrawn)), 3.6F);
    std::ranges::for_each(heldOut.points, [](Point& point) { point.ringed = true; });
    Points trained = planePoints(rows.subset(folds.train(FoldDrawn)), tied.facts.times.empty() ? 4.2F : 3);
    std::ranges::for_each(trained.points, [](Point& point) { point.ink = point.ink.faded(0.35F); });
    Panel panel = planePanel(title);
    panel.square = false;
    panel.marks = {planeOutline(), trained, heldOut};
    return panel;
}

Scene playLeak(DemoContext& context, const Tie& tie)
{
    const Repeats repeats = context.repeated(
        LeakExperiments, [&](int i) { return estimateAll(tie.generate(context.seed().child(i)), i, context); });
    const Numbers means = meansOf(repeats);
    const QString randomFolds = tr("Random folds");
    const TiedRows first = withCopiesSideBySide(tie.generate(context.seed().child(0)));
    const Chart folds{.title = tr("One fold, dealt two ways"),
                      .subtitle = first.facts.times.empty() ? tr("Ringed rows are held out. Faint ones train")
                                                            : tr("Ringed rows are held out. Time runs to the right"),
                      .panels = {foldPanel(first, ByRandomFolds, randomFolds, context.seed()),
                                 foldPanel(first, ByRightFolds, tie.rightFolds, context.seed())}};

    const int chosen = EstimateCount * int(MemberIds.indexOf(context.word("learner")));
    const SceneChart scores =
        stripFigure({.title = fill(tr("How accurate is this learner: %1?"), context.shown("learner")),
                     .subtitle = counted(std::ssize(repeats), tr("%1 generated dataset"), tr("%1 generated datasets"))},
                    {{randomFolds, {Ink::Bad}, columnOf(repeats, chosen + ByRandomFolds)},
                     {tie.rightFolds, {Ink::Good}, columnOf(repeats, chosen + ByRightFolds)},
                     {tie.freshRows, {Ink::Accent}, columnOf(repeats, chosen + OnFreshRows)}},
                    1, {tr("Accuracy"), Axis::Percent});

    Scene scene{.figures = {{folds},
                            scores,
                            {{.title = tr("What weights does CAWPE give?"),
                              .subtitle = tr("At alpha 4, with each member's cross-validated accuracy")}}},
                .facts = {{"random", Fact::share(means[chosen + ByRandomFolds], 0)},
                          {"proper", Fact::share(means[chosen + ByRightFolds], 0)},
                          {"fresh", Fact::share(means[chosen + OnFreshRows], 0)},
                          {"optimism", Fact::points(means[chosen + ByRandomFolds] - means[chosen + OnFreshRows])}}};
    for (const Estimate way : {ByRandomFolds, ByRightFolds}) {
        QStringList names;
        Numbers accuracies;
        for (const QString& id : MemberIds) {
            accuracies.push_back(means[EstimateCount * names.size() + way]);
            names << demoLearner(id).name;
        }
        const Numbers weights = cawpeWeights(accuracies, DefaultAlpha);
        scene.figures.back().chart.panels.push_back(weightsPanel(withAccuracies(names, accuracies), weights,
                                                                 way == ByRandomFolds ? randomFolds : tie.rightFolds));
        scene.facts[way == ByRandomFolds ? "random_leader" : "proper_leader"] = Fact::word(names[placeOfMost(weights)]);
    }
    return scene;
}

Demo leakDemo(const QString& id, const Control& strength, const std::function<Tie(const DemoContext&)>& tieOf)
{
    std::vector<Option> learners;
    for (const QString& member : MemberIds)
        learners.insert(learners.begin(), {member, demoLearner(member).name});
    return {.id = id,
            .controls = {strength, Control::choice("learner", tr("Learner"), learners, tr("The model that is scored."))
                                       .withoutRefit()},
            .figures = {"folds", "scores", "weights"},
            .facts = {"random", "proper", "fresh", "optimism", "random_leader", "proper_leader"},
            .play = [tieOf](DemoContext& context) { return playLeak(context, tieOf(context)); }};
}

} // namespace

Demo subjectsDemo()
{
    return leakDemo("subjects",
                    Control::whole("visits", tr("Rows for each patient"), 5, 1, 8,
                                   tr("How often each of 40 patients is measured.")),
                    [](const DemoContext& context) {
                        return Tie{.rightFolds = tr("Whole patients"),
                                   .freshRows = tr("New patients"),
                                   .generate = [visits = context.integer("visits")](Seed seed) {
                                       return measuredAgain(40, visits, 0.02, seed);
                                   }};
                    });
}

Demo copiesDemo()
{
    return leakDemo("copies",
                    Control::whole("copies", tr("Times that each row occurs"), 2, 1, 4,
                                   tr("Each of 80 rows is in the file so many times.")),
                    [](const DemoContext& context) {
                        return Tie{.rightFolds = tr("Copies together"),
                                   .freshRows = tr("New rows"),
                                   .generate = [copies = context.integer("copies")](Seed seed) {
                                       return measuredAgain(80, copies, 0, seed);
                                   }};
                    });
}

Demo driftDemo()
{
    return leakDemo("drift",
                    Control::among("drift", tr("Drift"), 0.08, evenSteps(0, 0.12, 0.02),
                                   tr("How far the boundary between the classes wanders in a day.")),
                    [](const DemoContext& context) {
                        return Tie{
                            .rightFolds = tr("Past to future"),
                            .freshRows = tr("The next month"),
                            .generate = [drift = context.number("drift")](Seed seed) { return drifting(drift, seed); }};
                    });
}

} // namespace cawpe::lessons
