#include "core/learn/demos/all.h"
#include "core/learn/demos/curve_fitting.h"

namespace cawpe::lessons {
namespace {

constexpr int Deepest = 10;
constexpr int RowsInSample = 80;
constexpr int TrainingSets = 50;
constexpr std::size_t FitsDrawn = 12;

/// One tree, or the mean of several on bootstrap samples, at the x of the truth.
Numbers fit(const CurveSample& sample, int depth, int members, Seed seed, const std::stop_token& stop)
{
    Numbers sum(CurveSample::truth().x.size());
    Rng rng(seed.named("bags"));
    for (int member = 0; member < members; ++member) {
        std::vector<int> rows;
        Numbers targets;
        for (int i = 0; i < RowsInSample; ++i) {
            rows.push_back(members == 1 ? i : rng.below(RowsInSample));
            targets.push_back(sample.y[rows.back()]);
        }
        addScaled(sum, fitCurveTree(sample, rows, targets, depth, stop)(CurveSample::truth()), 1.0 / members);
    }
    return sum;
}

/// The fits of one training set, by depth from 1.
struct Fits {
    Repeats lone;
    Repeats averaged;
};

struct Decomposition {
    Repeats fits;
    Numbers middle;
    double squaredBias;
    double variance = 0;

    Decomposition(const std::vector<Fits>& sets, Repeats Fits::*kind, int depth)
    {
        for (const Fits& set : sets)
            fits.push_back((set.*kind)[depth - 1]);
        middle = meansOf(fits);
        squaredBias = meanSquaredGap(middle, CurveSample::truth().y);
        for (const Numbers& one : fits)
            variance += meanSquaredGap(one, middle) / double(fits.size());
    }
};

Chart fitsChart(const Decomposition& parts, int depth, int members)
{
    Panel panel = curvePanel();
    const Ink thin = Ink::member(0).faded(0.3F);
    for (const Numbers& one : std::span(parts.fits).first(std::min(FitsDrawn, parts.fits.size())))
        panel.marks.emplace_back(curveLine({.ink = thin, .width = 1}, one));
    panel.marks.emplace_back(curveLine({.name = tr("Their average"), .ink = Ink::member(1), .width = 3}, parts.middle));
    panel.marks.emplace_back(truthLine());
    return {members == 1 ? fill(tr("Trees of depth %1"), depth)
                         : fill(tr("Averages of %1 trees of depth %2"), members, depth),
            {},
            {panel},
            {{tr("One sample's fit"), thin, LegendEntry::Stroke}}};
}

Scene playBiasVariance(DemoContext& context)
{
    const int chosen = context.integer("depth");
    const int members = context.integer("members");
    const double noise = std::pow(context.number("noise"), 2);
    const std::vector<Fits> sets = context.repeated(TrainingSets, [&](int i) {
        const CurveSample sample(RowsInSample, context.number("noise"), context.seed().child(i));
        Fits fits;
        for (int depth = 1; depth <= Deepest; ++depth) {
            fits.lone.push_back(fit(sample, depth, 1, {}, context.stop()));
            fits.averaged.push_back(fit(sample, depth, members, context.seed().child(i), context.stop()));
        }
        return fits;
    });

    std::array<Bars, 3> layers{Bars{tr("Noise")}, Bars{tr("Bias²")}, Bars{tr("Variance")}};
    Line lone{.name = tr("One tree"), .ink = {Ink::Strong}, .width = 1.2, .dashed = true, .markers = true};
    Numbers errors;
    Numbers loneErrors;
    for (int depth = 1; depth <= Deepest; ++depth) {
        const Decomposition parts(sets, &Fits::averaged, depth);
        const Decomposition alone(sets, &Fits::lone, depth);
        errors.push_back(noise + parts.squaredBias + parts.variance);
        loneErrors.push_back(noise + alone.squaredBias + alone.variance);
        layers[0].bars.push_back({double(depth), 0, noise, Ink{Ink::Muted}.faded(0.45F)});
        layers[1].bars.push_back({double(depth), noise, noise + parts.squaredBias, Ink::member(1)});
        layers[2].bars.push_back({double(depth), noise + parts.squaredBias, errors.back(), Ink::member(0)});
    }
    SceneChart stack{
        {tr("Where does the error come from?"),
         fill(tr("Over %1"), counted(std::ssize(sets), tr("%1 training set"), tr("%1 training sets"))),
         {{.x = {tr("Depth of the trees"), Axis::Integer, 0.4, Deepest + 0.6},
           .y = {.title = tr("Squared error on new points"), .min = 0, .max = std::max(0.6, 2.4 * noise + 0.2)}}}}};
    stack.hideWhatFollows();
    stack.panel().marks = {handleAt(chosen, fixedNumber(errors[chosen - 1], 2)), layers[0], layers[1], layers[2]};
    if (members > 1)
        stack.panel().marks.emplace_back(countedLine(lone, loneErrors));
    stack.drag = dragAlongX("depth");

    const Decomposition parts(sets, &Fits::averaged, chosen);
    const auto best = std::ranges::min_element(errors);
    return {{{fitsChart(parts, chosen, members)}, stack},
            {{"bias", Fact::number(parts.squaredBias, 2)},
             {"variance", Fact::number(parts.variance, 2)},
             {"error", Fact::number(errors[chosen - 1], 2)},
             {"lone_error", Fact::number(loneErrors[chosen - 1], 2)},
             {"best_depth", Fact::count(int(best - errors.begin()) + 1)},
             {"best_error", Fact::number(*best, 2)}}};
}

} // namespace

Demo biasVarianceDemo()
{
    return {
        "bias-variance",
        {Control::whole("depth", tr("Depth"), 3, 1, Deepest, tr("Each level doubles the steps that a tree may have."))
             .withoutRefit(),
         Control::among("members", tr("Trees averaged"), 1, {1, 2, 3, 5, 10, 20, 30},
                        tr("How many bagged trees make one fit.")),
         curveNoiseControl()},
        {"fits", "errors"},
        {"bias", "variance", "error", "lone_error", "best_depth", "best_error"},
        playBiasVariance};
}

} // namespace cawpe::lessons
