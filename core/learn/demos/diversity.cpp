#include "core/metrics/diversity.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {
namespace {

Scene playDisagreement(DemoContext& context)
{
    constexpr int Members = 5;
    const DemoSplit split(context, 0);
    Scene scene{{{{tr("On what share of the test rows does each pair differ?"), context.data()->name}}}};
    SceneChart& figure = scene.figures.front();
    std::vector<Panel> hidden;
    for (const DemoLearner& one : std::span(demoLearners()).first(3)) {
        const Matrix shares = disagreementOf(split.predictEach(*split.fitCommittee(
            withBase(fill("bagging:size=%1:share=%2", Members, context.word("share")), one.recipe))));
        Panel panel = disagreementPanel(shares, numerals(Members), 0.5);
        panel.square = true;
        panel.x.title = tr("Member");
        hidden.push_back({one.name, panel.x, panel.y, {Note{2, 2, "?", {Ink::Accent}}}, true});
        panel.title = fill(tr("%1 · %2 on average"), one.name, percent(meanDisagreement(shares), 0));
        figure.chart.panels.push_back(panel);
        scene.facts[one.id] = Fact::share(meanDisagreement(shares), 0);
    }
    figure.beforeAnswer = figure.chart;
    std::copy(hidden.begin() + 1, hidden.end(), figure.beforeAnswer->panels.begin() + 1);
    return scene;
}

Numbers entropyOfEach(const Committee& bag, const Rows& rows, const std::stop_token& stop)
{
    Votes votes;
    for (const ModelPtr& member : bag.members())
        votes.push_back(decisions(member->predict(rows, stop)));
    Numbers entropies;
    Votes one(votes.size(), {0});
    for (int row = 0; row < rows.size(); ++row) {
        for (std::size_t j = 0; j < votes.size(); ++j)
            one[j][0] = votes[j][row];
        entropies.push_back(voteEntropy(one, rows.classCount()));
    }
    return entropies;
}

Scene playVoteEntropy(DemoContext& context)
{
    const DemoSplit split = planeSplit(context, 160);
    const auto bag = split.fitCommittee(withBase("bagging:size=25", demoLearner("tree").recipe));
    const Dataset grid = planeGrid(split.train().data());
    Raster doubt{-1, 1, -1, 1, PlaneCells, PlaneCells, {Ink{Ink::Strong}.faded(0.42F)}, {tr("Entropy")}};
    for (const double entropy : entropyOfEach(*bag, Rows(grid), context.stop()))
        doubt.strength.push_back(float(entropy / std::log2(grid.classCount())));
    doubt.inkOf.resize(doubt.strength.size());
    Chart map{tr("Where do the trees disagree?"),
              tr("The stronger the shade, the higher the entropy of their votes"),
              {planePanel()}};
    map.panels.front().marks = {doubt, planePoints(split.train())};

    const Numbers entropies = entropyOfEach(*bag, split.test(), context.stop());
    const std::vector<int> decided = decisions(split.predict(*bag));
    std::array<Numbers, 3> mistakes;
    for (std::size_t row = 0; row < entropies.size(); ++row)
        mistakes[entropies[row] < 0.3   ? 0
                 : entropies[row] < 0.8 ? 1
                                        : 2]
            .push_back(decided[row] != split.testLabels()[row]);
    SceneChart errors{{tr("How often is the bag wrong there?"),
                       tr("On 1,000 fresh points"),
                       {{.x = {.title = tr("Entropy of the vote, in bits"),
                               .categories = {tr("Under 0.3"), tr("0.3 to 0.8"), tr("Over 0.8")}},
                         .y = {tr("Wrong answers"), Axis::Percent, 0, 0.7}}}}};
    errors.hideWhatFollows();
    Bars bars;
    for (const Numbers& group : mistakes)
        bars.bars.push_back({double(bars.bars.size()),
                             0,
                             mean(group),
                             {Ink::Bad},
                             fill(tr("%1 of %2"), percent(mean(group), 0), group.size())});
    errors.panel().marks = {bars};
    return {{{map}, errors},
            {{"calm_error", Fact::share(mean(mistakes.front()), 0)},
             {"split_error", Fact::share(mean(mistakes.back()), 0)},
             {"entropy", Fact::number(mean(entropies), 2)}}};
}

Chart decompositionChart(double members, double ensemble, double top)
{
    const Bars bars{.bars = {{0, 0, members, Ink::member(1), fixedNumber(members, 3)},
                             {1, ensemble, members, Ink{Ink::Good}.faded(0.45F), fixedNumber(members - ensemble, 3)},
                             {2, 0, ensemble, {Ink::Accent}, fixedNumber(ensemble, 3)}}};
    return {
        tr("At this share"),
        {},
        {{{}, {.categories = {tr("Members"), tr("− ambiguity"), tr("= ensemble")}}, {.min = 0, .max = top}, {bars}}}};
}

Scene playAmbiguity(DemoContext& context)
{
    constexpr int Members = 10;
    const Numbers shares = evenSteps(0.1, 1, 0.1);
    const Repeats repeats = context.repeated(60, [&](int i) {
        const DemoSplit split(context, i);
        Numbers errors(2 * shares.size());
        for (std::size_t k = 0; k < shares.size(); ++k) {
            const std::vector<Matrix> each = split.predictEach(
                *split.fitCommittee(withBase(fill("bagging:size=%1:replace=off:share=%2", Members, shares[k]),
                                             demoLearner(context.word("learner")).recipe)));
            const Ambiguity parts = decomposeAmbiguity(std::vector<MatrixView>(each.begin(), each.end()),
                                                       Numbers(Members, 1.0 / Members), split.testLabels());
            errors[k] = parts.members;
            errors[shares.size() + k] = parts.ensemble;
        }
        return errors;
    });
    const Numbers means = meansOf(repeats);
    const Numbers members(means.begin(), means.begin() + std::ssize(shares));
    const Numbers ensemble(means.begin() + std::ssize(shares), means.end());
    const int place = int(std::lround(10 * context.number("share"))) - 1;
    const double top = std::ceil(11 * std::ranges::max(members)) / 10;

    SceneChart curves{{tr("Worse members can make a better ensemble"),
                       overSplits(context, repeats.size()),
                       {{.x = {tr("Share of the rows that each of ten members sees"), Axis::Percent, 0.05, 1.05},
                         .y = {.title = tr("Squared error of the probabilities"), .min = 0, .max = top}}}},
                      {},
                      3};
    const Line upper{tr("Average member"), Ink::member(1), shares, members, 3};
    curves.panel().marks = {upper};
    curves.hideWhatFollows();
    curves.panel().marks = {Band{tr("Ambiguity"), Ink{Ink::Good}.faded(0.2F), shares, ensemble, members}, upper,
                            Line{tr("Ensemble"), {Ink::Accent}, shares, ensemble, 3}, handleAt(shares[place], {})};
    curves.drag = dragAlongX("share");
    SceneChart account{decompositionChart(members[place], ensemble[place], top), {}, 2};
    account.beforeAnswer = account.chart;
    std::get<Bars>(account.beforeAnswer->panels.front().marks.front()).bars.resize(1);
    return {{curves, account},
            {{"member_error", Fact::number(members[place], 3)},
             {"ambiguity", Fact::number(members[place] - ensemble[place], 3)},
             {"error", Fact::number(ensemble[place], 3)},
             {"best_share", Fact::share(shares[std::ranges::min_element(ensemble) - ensemble.begin()], 0)}}};
}

} // namespace

Demo disagreementDemo()
{
    return {"disagreement",
            {bagSizeControl(), dataControl("wine")},
            {"pairs"},
            {"tree", "net", "neighbour"},
            playDisagreement};
}

Demo voteEntropyDemo()
{
    return {"vote-entropy",
            {shapeControl("moons"), noiseControl(0.5)},
            {"map", "errors"},
            {"calm_error", "split_error", "entropy"},
            playVoteEntropy};
}

Demo ambiguityDemo()
{
    return {"ambiguity",
            {rowShareControl(), learnerControl("tree"), dataControl("wine")},
            {"curves", "account"},
            {"member_error", "ambiguity", "error", "best_share"},
            playAmbiguity};
}

} // namespace cawpe::lessons
