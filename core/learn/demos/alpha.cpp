#include "core/combiners/alpha.h"
#include "core/combiners/weighting.h"
#include "core/learn/demos/all.h"
#include "core/learn/demos/demo_ensembles.h"
#include "core/learn/demos/drawing.h"
#include "core/metrics/metrics.h"

namespace cawpe::lessons {
namespace {

constexpr int AlphaSplits = 60;

using Runs = std::vector<PredictionSet>;
/// The accuracies that CAWPE is told, split by split.
using Estimates = std::function<Numbers(int split)>;

Estimates crossValidated(const Runs& runs)
{
    return [&runs](int split) { return runs[split].merits(0); };
}

Repeats eachSplit(const Runs& runs, const std::function<Numbers(int split)>& each)
{
    Repeats repeats;
    for (int split = 0; split < std::ssize(runs); ++split)
        repeats.push_back(each(split));
    return repeats;
}

Numbers meanOver(const Runs& runs, const std::function<Numbers(int split)>& each)
{
    return meansOf(eachSplit(runs, each));
}

/// CAWPE as alpha moves, and where it stands now.
struct AlphaCurve {
    /// Each split's accuracy at every stop of alpha.
    Repeats splits;
    Numbers curve;
    double here;
    Numbers weights;

    AlphaCurve(const Runs& runs, const Estimates& estimates, double alpha)
    {
        const auto at = [&](const Numbers& alphas) {
            return eachSplit(
                runs, [&](int i) { return accuracyByAlpha(runs[i].testProbabilities(0), estimates(i), alphas); });
        };
        splits = at(alphaStops());
        curve = meansOf(splits);
        here = meansOf(at({alpha})).front();
        weights = meanOver(runs, [&](int i) { return cawpeWeights(estimates(i), alpha); });
    }

    /// Where the change from alpha 0 lies in eight splits of ten, measured from `start`.
    Band spread(double start) const
    {
        const Line line = alphaLine({}, curve);
        Band band{.name = tr("Where the gain lies in 8 of 10 splits"),
                  .ink = Ink{Ink::Accent}.faded(0.16F),
                  .x = line.x,
                  .trueX = line.trueX};
        for (int stop = 0; stop < std::ssize(curve); ++stop) {
            Numbers gains = gainsOf(splits, stop, 0);
            std::ranges::sort(gains);
            const std::size_t tenth = gains.size() / 10;
            band.low.push_back(start + gains[tenth]);
            band.high.push_back(start + gains[gains.size() - 1 - tenth]);
        }
        return band;
    }
};

Numbers limitsOf(const Band& band)
{
    return {std::ranges::min(band.low), std::ranges::max(band.high)};
}

QMap<QString, double> dragAlpha(Touch touch)
{
    return {{"alpha", positionToAlpha(touch.x)}};
}

Panel alphaPanel(const Numbers& span, double alpha, const QString& title = {})
{
    return {title, alphaAxis(), accuracyAxis(span), {handleAt(alphaToPosition(alpha), "α = " + alphaText(alpha))}};
}

Scene playAlpha(DemoContext& context)
{
    const DemoEnsemble members = membersOf(context);
    const Runs runs = context.repeated(AlphaSplits, [&](int i) { return DemoSplit(context, i).run(members.recipes); });
    const double alpha = context.number("alpha");
    const AlphaCurve byAlpha(runs, crossValidated(runs), alpha);

    const Chart weights{
        .title = tr("Who gets the say?"),
        .subtitle = tr("With cross-validated accuracies"),
        .panels = {weightsPanel(withAccuracies(members.names, meanOver(runs, crossValidated(runs))), byAlpha.weights)}};
    const Band spread = byAlpha.spread(byAlpha.curve.front());
    SceneChart curve{{tr("From plain average to pick-best"),
                      overSplits(context, runs.size()),
                      {alphaPanel(limitsOf(spread), alpha)}}};
    curve.hideWhatFollows();
    curve.panel().marks.insert(curve.panel().marks.begin(), spread);
    curve.stretch = 3;
    curve.panel().marks.emplace_back(alphaLine({.ink = {Ink::Strong}, .width = 3}, byAlpha.curve));
    markPoint(curve.panel(), alphaToPosition(alpha), byAlpha.here, percent(byAlpha.here), {Ink::Accent});
    curve.drag = dragAlpha;
    const int peak = placeOfMost(byAlpha.curve);
    return {{{.chart = weights, .stretch = 2}, curve},
            {{"accuracy", Fact::share(byAlpha.here)},
             {"average", Fact::share(byAlpha.curve.front())},
             {"pick_best", Fact::share(byAlpha.curve.back())},
             {"peak", Fact::share(byAlpha.curve[peak])},
             {"peak_alpha", {alphaStops()[peak], alphaText(alphaStops()[peak])}},
             {"wins", Fact::share(shareAbove(gainsOf(byAlpha.splits, peak, 0), 0), 0)},
             {"top_weight", Fact::share(std::ranges::max(byAlpha.weights), 0)}}};
}

Scene playAlphaCases(DemoContext& context)
{
    struct Situation {
        QString fact;
        QString data;
        QString title;
    };
    const std::vector<Situation> cases{{"unequal", "spirals", tr("Unequal members")},
                                       {"equal", "glass", tr("No clear leader")},
                                       {"alike", "blobs", tr("Members that agree")}};
    const DemoEnsemble& members = demoEnsemble("five");
    const auto repeats = context.repeated(AlphaSplits, [&](int i) {
        Runs ofCases;
        for (const Situation& one : cases) {
            const auto data = context.kept(
                one.data, [&] { return lessonData(one.data, context.seed()); }, Bulk::Small);
            ofCases.push_back(DemoSplit(context, *data, i).run(members.recipes));
        }
        return ofCases;
    });
    const double alpha = context.number("alpha");
    Scene scene{
        {{{.title = tr("How good is each member?")}}, {{.title = tr("What does alpha gain over a plain average?")}}}};
    Numbers span{0};
    std::vector<AlphaCurve> curves;
    for (std::size_t c = 0; c < cases.size(); ++c) {
        Runs runs;
        std::ranges::transform(repeats, std::back_inserter(runs), [c](const Runs& repeat) { return repeat[c]; });
        AlphaCurve& byAlpha = curves.emplace_back(runs, crossValidated(runs), alpha);
        const double average = byAlpha.curve.front();
        std::ranges::for_each(byAlpha.curve, [average](double& value) { value -= average; });
        byAlpha.here -= average;
        std::ranges::copy(limitsOf(byAlpha.spread(0)), std::back_inserter(span));
        Panel accuracies = weightsPanel(members.names, meanOver(runs, crossValidated(runs)),
                                        fill("%1: %2", runs.front().plan->data().name, cases[c].title.toLower()));
        accuracies.x.hidden = true;
        accuracies.x.max = 1;
        accuracies.x.title = tr("Cross-validated accuracy");
        scene.figures[0].chart.panels.push_back(accuracies);
        scene.facts[cases[c].fact] = Fact::points(byAlpha.here);
    }
    SceneChart& gains = scene.figures[1];
    for (const auto& one : cases)
        gains.chart.panels.push_back(
            {one.title, alphaAxis(), axisAround(tr("Points of accuracy"), Axis::Points, span), {Rule{false, 0}}});
    gains.chart.panels[1].y.title = gains.chart.panels[2].y.title = QString();
    gains.hideWhatFollows();
    for (std::size_t c = 0; c < cases.size(); ++c) {
        Panel& panel = gains.chart.panels[c];
        panel.marks.emplace_back(curves[c].spread(0));
        panel.marks.emplace_back(alphaLine({.ink = {Ink::Strong}, .width = 3}, curves[c].curve));
        markPoint(panel, alphaToPosition(alpha), curves[c].here, signedPoints(curves[c].here), {Ink::Accent});
    }
    gains.stretch = 4;
    scene.figures[0].stretch = 3;
    gains.drag = dragAlpha;
    return scene;
}

/// Three members that generalise, and last one that remembers.
constexpr auto MemoriserMembers = "logistic:penalty=0.5,naive-bayes,svm-rbf,knn:k=1";

Scene playMemoriser(DemoContext& context)
{
    const std::vector<Recipe> recipes = Recipe::parseList(MemoriserMembers);
    const QStringList names{tr("Logistic"), tr("Naive Bayes"), tr("SVM"), tr("1-NN")};
    Runs runs;
    Repeats recalled;
    for (const auto& [run, accuracies] : context.repeated(AlphaSplits, [&](int i) {
             const DemoSplit split(context, i);
             Numbers onTrain;
             for (const Recipe& recipe : recipes)
                 onTrain.push_back(
                     accuracy(split.train().labels(),
                              decisions(split.fit(recipe.toText())->predict(split.train(), context.stop()))));
             return std::pair(split.run(recipes), onTrain);
         })) {
        runs.push_back(run);
        recalled.push_back(accuracies);
    }
    const double alpha = context.number("alpha");
    const AlphaCurve honest(runs, crossValidated(runs), alpha);
    const AlphaCurve fooled(
        runs, [&](int i) { return recalled[i]; }, alpha);
    const Numbers estimates = meanOver(runs, crossValidated(runs));

    SceneChart weights{
        {.title = tr("Who gets the say?"),
         .panels = {weightsPanel(withAccuracies(names, estimates), honest.weights, tr("Scored by cross-validation")),
                    weightsPanel(withAccuracies(names, meansOf(recalled)), fooled.weights,
                                 tr("Scored on its own training rows"))}}};
    weights.chart.panels[0].x.max = weights.chart.panels[1].x.max = 1;
    weights.beforeAnswer = weights.chart;
    weights.beforeAnswer->panels.back().y.categories = names;
    weights.beforeAnswer->panels.back().marks = {Note{0.5, 1.5, "?", {Ink::Accent}}};

    Numbers span = honest.curve;
    span.insert(span.end(), fooled.curve.begin(), fooled.curve.end());
    SceneChart curves{
        {tr("What does it cost on new rows?"), overSplits(context, runs.size()), {alphaPanel(span, alpha)}}};
    curves.panel().marks.emplace_back(
        alphaLine({.name = tr("Cross-validated weights"), .ink = {Ink::Good}, .width = 3}, honest.curve));
    curves.beforeAnswer = curves.chart;
    curves.panel().marks.emplace_back(
        alphaLine({.name = tr("Training-row weights"), .ink = {Ink::Bad}, .width = 3}, fooled.curve));
    markPoint(curves.panel(), alphaToPosition(alpha), fooled.here, percent(fooled.here), {Ink::Bad});
    curves.drag = dragAlpha;
    return {{weights, curves},
            {{"honest", Fact::share(honest.here)},
             {"fooled", Fact::share(fooled.here)},
             {"cost", Fact::points(fooled.here - honest.here)},
             {"recalled", Fact::share(meansOf(recalled).back(), 0)},
             {"estimate", Fact::share(estimates.back(), 0)},
             {"weight", Fact::share(fooled.weights.back(), 0)},
             {"fair_weight", Fact::share(honest.weights.back(), 0)},
             {"rival_weight", Fact::share(*std::max_element(fooled.weights.begin(), fooled.weights.end() - 1), 0)}}};
}

} // namespace

Demo alphaDemo()
{
    return {"alpha",
            {Control::alpha(4), dataControl("vehicle"), ensembleControl("five")},
            {"weights", "curve"},
            {"accuracy", "average", "pick_best", "peak", "peak_alpha", "wins", "top_weight"},
            playAlpha};
}

Demo alphaCasesDemo()
{
    return {.id = "alpha-cases",
            .controls = {Control::alpha(4)},
            .figures = {"members", "gains"},
            .facts = {"unequal", "equal", "alike"},
            .play = playAlphaCases,
            .isStacked = true};
}

Demo memoriserDemo()
{
    return {"memoriser",
            {Control::alpha(8), dataControl("overlap")},
            {"weights", "curves"},
            {"honest", "fooled", "cost", "recalled", "estimate", "weight", "fair_weight", "rival_weight"},
            playMemoriser};
}

} // namespace cawpe::lessons
