#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"
#include "core/learners/ensembles/adaboost.h"
#include "core/learners/registry.h"

namespace cawpe::lessons {
namespace {

constexpr int Rounds = 3;

/// A dozen points that no stump can separate, and that three can.
const std::vector<Spot> Dozen{{-0.8, -0.43, 0}, {-0.65, 0.14, 0},  {-0.51, -0.71, 0}, {-0.36, 0.42, 0},
                              {-0.22, 0, 1},    {-0.07, -0.57, 1}, {0.07, 0.56, 0},   {0.22, -0.29, 1},
                              {0.36, 0.28, 0},  {0.51, -0.85, 1},  {0.65, 0.7, 1},    {0.8, -0.15, 1}};

/// What one round did to the dozen.
struct Round {
    BoostRound boost;
    Numbers weights;
    std::vector<bool> isMissed;
    /// By the vote of all the stumps so far.
    int wrongRows = 0;
};

std::vector<bool> mistakesOf(MatrixView probabilities)
{
    std::vector<bool> isMissed;
    for (const int decided : decisions(probabilities))
        isMissed.push_back(decided != Dozen[isMissed.size()].label);
    return isMissed;
}

/// One round more than is shown, for the weights that come next.
std::vector<Round> boostDozen(const Rows& rows, const std::stop_token& stop)
{
    std::vector<Round> rounds;
    const auto observe = [&](const BoostRound& boost, std::span<const double> weights) {
        rounds.push_back({.boost = boost,
                          .weights = {weights.begin(), weights.end()},
                          .isMissed = mistakesOf(boost.member->predict(rows, stop))});
    };
    const auto model =
        adaBoost(*createLearner(Recipe::parse("cart:depth=1")), rows, {.rounds = Rounds + 1}, {}, stop, observe);
    auto round = rounds.begin();
    model->predictStages(
        rows, [&](int, const Matrix& vote) { round++->wrongRows = int(std::ranges::count(mistakesOf(vote), true)); },
        stop);
    return rounds;
}

Chart planeChart(const Rows& rows, const Round& round, int number, const std::stop_token& stop)
{
    const Dataset grid = planeGrid(rows.data());
    Raster regions = planeRegions(round.boost.member->predict(Rows(grid), stop), grid.classes);
    std::ranges::fill(regions.strength, 0.45F);
    Points points = planePoints(rows);
    Panel panel = planePanel();
    for (int i = 0; i < rows.size(); ++i) {
        points.points[i].size = float(30 * std::sqrt(round.weights[i]));
        points.points[i].ringed = round.isMissed[i];
    }
    panel.marks = {regions, points};
    for (int i = 0; i < rows.size(); ++i)
        panel.marks.emplace_back(Note{.x = Dozen[i].x,
                                      .y = Dozen[i].y + 0.04 + 0.2 * std::sqrt(round.weights[i]),
                                      .text = QString::number(i + 1),
                                      .side = Qt::AlignTop});
    return {.title = fill(tr("Stump %1"), number),
            .subtitle = tr("Area is weight. Its mistakes are ringed"),
            .panels = {panel}};
}

/// For each row, the say of those of the first `shown` stumps that are right, less the say of the others.
std::vector<Cell> marginCells(const std::vector<Round>& rounds, int shown)
{
    std::vector<Cell> cells;
    for (int y = 0; y < std::ssize(Dozen); ++y) {
        double margin = 0;
        for (int x = 0; x < shown; ++x)
            margin += rounds[x].isMissed[y] ? -rounds[x].boost.say : rounds[x].boost.say;
        cells.push_back({.x = Rounds + 1,
                         .y = y,
                         .value = margin,
                         .ink = Ink{margin > 0 ? Ink::Good : Ink::Bad}.faded(0.25F),
                         .label = Fact::number(margin, 2).text});
    }
    return cells;
}

/// The first `shown` rounds in full, and then the weights that they lead to if `showsNext`.
Chart weightTableChart(const std::vector<Round>& rounds, int shown, bool showsNext)
{
    const int rows = int(Dozen.size());
    Panel panel{.x = {.title = tr("Round"), .categories = numerals(Rounds + 1) << tr("Margin")}};
    for (const QString& number : numerals(rows))
        panel.y.categories << fill(tr("Row %1"), number);
    panel.y.categories << tr("Error e") << tr("Say s");
    Cells cells{.cells = marginCells(rounds, shown)};
    for (int x = 0; x <= Rounds; ++x) {
        const Round& round = rounds[x];
        for (int y = 0; y < rows && x <= shown; ++y) {
            const double weight = round.weights[y];
            cells.cells.push_back(x < shown || showsNext
                                      ? Cell{.x = x,
                                             .y = y,
                                             .value = weight,
                                             .ink = Ink{Ink::Accent}.faded(0.08F + 1.3F * float(weight)),
                                             .label = fixedNumber(weight, 3),
                                             .outlined = x < shown && round.isMissed[y]}
                                      : Cell{.x = x, .y = y, .value = NAN, .ink = Ink().faded(0), .label = "?"});
        }
        for (int y = rows; const double value : x < shown ? Numbers{round.boost.error, round.boost.say} : Numbers())
            cells.cells.push_back(
                {.x = x, .y = y++, .value = value, .ink = Ink::member(1).faded(0.3F), .label = fixedNumber(value, 3)});
    }
    panel.marks = {cells};
    return {.title = tr("The table of weights"),
            .subtitle = tr("Mistakes are outlined. Where the margin is positive, the vote so far is right"),
            .panels = {panel}};
}

Scene playAdaBoostTable(DemoContext& context)
{
    const Dataset data = planeDataset(Dozen, {});
    const Rows rows(data);
    const std::vector<Round> rounds = boostDozen(rows, context.stop());
    const int number = context.integer("round");
    const Round& round = rounds[number - 1];
    const auto firstMissed = std::ranges::find(round.isMissed, true) - round.isMissed.begin();
    return {.figures = {{planeChart(rows, round, number, context.stop())},
                        {weightTableChart(rounds, number, true), weightTableChart(rounds, number, false)}},
            .facts = {{"missed", Fact::count(int(std::ranges::count(round.isMissed, true)))},
                      {"error", Fact::number(round.boost.error, 3)},
                      {"say", Fact::number(round.boost.say, 3)},
                      {"factor", Fact::number(std::exp(round.boost.say), 3)},
                      {"missed_next", Fact::number(rounds[number].weights[firstMissed], 3)},
                      {"wrong", Fact::count(round.wrongRows)}}};
}

} // namespace

Demo adaBoostTableDemo()
{
    return {.id = "adaboost-table",
            .controls = {Control::whole("round", tr("Round"), 1, 1, Rounds, tr("How many stumps have been fitted."))},
            .figures = {"stump", "table"},
            .facts = {"missed", "error", "say", "factor", "missed_next", "wrong"},
            .play = playAdaBoostTable,
            .isRandom = false};
}

} // namespace cawpe::lessons
