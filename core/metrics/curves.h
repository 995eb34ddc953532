#pragma once

#include "core/metrics/metrics.h"

namespace cawpe {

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
    double averagePrecision() const;

private:
    struct Step {
        int truePositives;
        int falsePositives;
    };

    std::vector<Step> thinnedSteps() const;

    std::vector<Step> m_steps;
};

/// Mean confidence in the predicted class against the share that is right, for equally wide bins.
/// A bin with fewer than `fewestRows` rows is joined to the next, as its share would be noise.
Curve reliability(Scored scored, int bins, int fewestRows);

} // namespace cawpe
