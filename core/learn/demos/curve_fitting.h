#pragma once

#include "core/learn/demos/drawing.h"

namespace cawpe::lessons {

/// Noisy points of one smooth curve over 0 to 1, for the lessons that use regression.
struct CurveSample {
    /// Its one feature is x.
    Dataset data;
    Numbers x;
    Numbers y;

    /// `noise` is a standard deviation.
    CurveSample(int rows, double noise, Seed seed);
    /// The curve itself, at evenly spaced x.
    static const CurveSample& truth();

    Points points(Ink ink) const;
};

/// A regression tree on the chosen rows of `train`, with one target for each, as a function of other samples.
std::function<Numbers(const CurveSample&)> fitCurveTree(const CurveSample& train, std::vector<int> rows,
                                                        const Numbers& targets, int depth, const std::stop_token& stop);
/// sum += share x step.
void addScaled(Numbers& sum, const Numbers& step, double share);
double meanSquaredGap(const Numbers& a, const Numbers& b);

Panel curvePanel();
/// `style` through values at the x of CurveSample::truth().
Line curveLine(Line style, const Numbers& values);
Line truthLine();
Control curveNoiseControl();

} // namespace cawpe::lessons
