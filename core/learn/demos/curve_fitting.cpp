#include "core/learn/demos/curve_fitting.h"

#include "core/learners/trees/regression_tree.h"

namespace cawpe::lessons {
namespace {

double curve(double x)
{
    return std::sin(9 * x) * (1.15 - 0.55 * x) + 0.5 * x - 0.35;
}

Dataset datasetOfInputs(const Numbers& x)
{
    return {.features = {Column::numeric("x", x)}, .classes = {"y"}, .labels = std::vector<int>(x.size())};
}

} // namespace

CurveSample::CurveSample(int rows, double noise, Seed seed)
{
    Rng rng(seed);
    for (int row = 0; row < rows; ++row) {
        x.push_back(rng.uniform());
        y.push_back(curve(x.back()) + noise * rng.normal());
    }
    data = datasetOfInputs(x);
}

const CurveSample& CurveSample::truth()
{
    static const CurveSample exact = [] {
        CurveSample sample(0, 0, {});
        sample.x = evenSteps(0, 1, 0.004);
        std::ranges::transform(sample.x, std::back_inserter(sample.y), curve);
        sample.data = datasetOfInputs(sample.x);
        return sample;
    }();
    return exact;
}

Points CurveSample::points(Ink ink) const
{
    Points dots;
    for (std::size_t i = 0; i < x.size(); ++i)
        dots.points.push_back({float(x[i]), float(y[i]), ink, 2.8F});
    return dots;
}

std::function<Numbers(const CurveSample&)> fitCurveTree(const CurveSample& train, std::vector<int> rows,
                                                        const Numbers& targets, int depth, const std::stop_token& stop)
{
    return
        [tree = fitRegressionTree(Rows(train.data, std::move(rows)), targets, {depth}, stop)](const CurveSample& at) {
            Numbers values(at.x.size());
            tree.predict(Rows(at.data), [&](int row, double value) { values[row] = value; });
            return values;
        };
}

void addScaled(Numbers& sum, const Numbers& step, double share)
{
    for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i] += share * step[i];
}

double meanSquaredGap(const Numbers& a, const Numbers& b)
{
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum / double(a.size());
}

Panel curvePanel()
{
    return {.x = {.title = "x", .min = 0, .max = 1}, .y = {.title = "y", .min = -2, .max = 2}};
}

Line curveLine(Line style, const Numbers& values)
{
    style.x = CurveSample::truth().x;
    style.y = values;
    return style;
}

Line truthLine()
{
    return curveLine({.name = tr("The truth"), .ink = {Ink::Strong}, .width = 1.6, .dashed = true},
                     CurveSample::truth().y);
}

Control curveNoiseControl()
{
    return Control::among("noise", tr("Noise"), 0.4, evenSteps(0, 0.8, 0.05),
                          tr("The standard deviation of the points around the true curve."));
}

} // namespace cawpe::lessons
