#include "core/evaluation/run_spec.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

constexpr int Attempts = 80;
constexpr int TuningTrainRows = 120;
constexpr int MostTestRows = 1000;
constexpr int FreshRows = 1000;

/// Its test part is MostTestRows rows to tune on, then FreshRows more, each in random order.
PredictionSet runAttempt(const DemoContext& context, int number)
{
    const Seed seed = context.seed().child(number);
    const auto draw = [&](int rows, const char* name) {
        return generateSpots({"diagonal", rows, 0.9}, seed.named(name));
    };
    std::vector<Spot> test = draw(MostTestRows + FreshRows, "test");
    Rng(seed).shuffle(test);
    return DemoSplit(context, draw(TuningTrainRows, "train"), test, number).run(demoEnsemble("five").recipes);
}

Numbers scoresOn(const PredictionSet& set, int first, int count, const Numbers& alphas)
{
    MemberProbabilities predicted = set.testProbabilities(0);
    std::vector<int> positions(count);
    std::iota(positions.begin(), positions.end(), first);
    predicted.rows = predicted.rows.subset(positions);
    for (MatrixView& member : predicted.members)
        member = member.slice(first, count);
    return accuracyByAlpha(predicted, set.merits(0), alphas);
}

/// What the best-looking choice gains over the default: on the rows that chose it, and on fresh ones.
Numbers tune(const PredictionSet& all, int testRows, bool dropsMembers)
{
    const double seenAtDefault = scoresOn(all, 0, testRows, {DefaultAlpha}).front();
    PredictionSet winner = all;
    double winningAlpha = DefaultAlpha;
    double seen = seenAtDefault;
    const int everyone = (1 << all.memberCount()) - 1;
    for (int subset = everyone; subset >= (dropsMembers ? 1 : everyone); --subset) {
        std::vector<int> chosen = indices(all.memberCount());
        std::erase_if(chosen, [subset](int j) { return (subset >> j & 1) == 0; });
        const Numbers scores = scoresOn(all.withMembers(chosen), 0, testRows, alphaStops());
        if (const int best = placeOfMost(scores); scores[best] > seen) {
            seen = scores[best];
            winner = all.withMembers(chosen);
            winningAlpha = alphaStops()[best];
        }
    }
    return {seen - seenAtDefault, scoresOn(winner, MostTestRows, FreshRows, {winningAlpha}).front() -
                                      scoresOn(all, MostTestRows, FreshRows, {DefaultAlpha}).front()};
}

Scene playTunedOnTest(DemoContext& context)
{
    const int rows = context.integer("rows");
    const auto attempt = [&](int i) {
        const auto set = context.kept(
            fill("attempt %1", i), [&] { return runAttempt(context, i); }, Bulk::Small);
        return tune(*set, rows, context.word("search") == "members");
    };
    const Repeats gains = context.repeated(Attempts, attempt, context.word("rows") + context.word("search"));
    const Numbers means = meansOf(gains);
    const SceneChart figure =
        stripFigure({tr("What does tuning on the test rows gain?"),
                     fill(tr("The best-looking choice against alpha 4 with every member, in %1"),
                          counted(std::ssize(gains), tr("%1 experiment"), tr("%1 experiments")))},
                    {{fill(tr("On those %1 rows"), groupedNumber(rows)), {Ink::Bad}, columnOf(gains, 0)},
                     {fill(tr("On %1 fresh rows"), groupedNumber(FreshRows)), {Ink::Accent}, columnOf(gains, 1)}},
                    1, {tr("Points of accuracy gained"), Axis::Points});
    return {{figure},
            {{"seen", Fact::points(means[0])},
             {"fresh", Fact::points(means[1])},
             {"kept", Fact::share(means[0] > 0 ? means[1] / means[0] : 0, 0)}}};
}

} // namespace

Demo tunedOnTestDemo()
{
    return {"tuned-on-test",
            {Control::among("rows", tr("Test rows"), 50, {25, 50, 100, 200, 500, MostTestRows},
                            tr("How many rows the choice is made on."))
                 .withoutRefit(),
             Control::choice("search", tr("Tune"), {{"alpha", tr("Alpha")}, {"members", tr("Alpha and the members")}},
                             tr("What is chosen by looking at the test rows."))
                 .withoutRefit()},
            {"gains"},
            {"seen", "fresh", "kept"},
            playTunedOnTest};
}

} // namespace cawpe::lessons
