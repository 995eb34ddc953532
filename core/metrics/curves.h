#pragma once

#include "core/metrics/metrics.h"

namespace cawpe {

/// Points to be joined in order.
struct Curve {
    std::vector<double> x;
    std::vector<double> y;
};

/// One class against the rest, at every distinct threshold from the highest down.
class ThresholdSweep {
public:
    ThresholdSweep(Scored scored, int positive);

    /// False positive rate against true positive rate. Both curves are thinned to what a chart can show.
    Curve roc() const;
    /// Recall against precision.
    Curve precisionRecall() const;
    /// The share of all rows taken, likeliest first, against the share of the positives among them.
    Curve gains() const;
    double averagePrecision() const;

private:
    struct Step {
        int truePositives;
        int falsePositives;
    };

    std::vector<Step> thinnedSteps() const;

    std::vector<Step> m_steps;
};

/// The mean probability of `positive` against the share of rows that are of it, for equally wide bins.
/// A bin with fewer than `fewestRows` rows is joined to the next, as its share would be noise.
Curve reliability(Scored scored, int positive, int bins, int fewestRows);

/// For two classes, a metric that counts answers at each threshold from 0 to 1, in thousandths.
Curve scoreByThreshold(Metric metric, Scored scored, const Goal& goal);
/// Where that curve is best. Of thresholds that tie, the middle one.
double bestThreshold(const Curve& curve, Metric metric);

} // namespace cawpe
