#include "core/metrics/curves.h"

#include "core/metrics/class_tally.h"

#include <cmath>

namespace cawpe {

ThresholdSweep::ThresholdSweep(Scored scored, int positive)
{
    std::vector<std::pair<float, bool>> ranked(scored.labels.size());
    for (int row = 0; row < std::ssize(ranked); ++row)
        ranked[row] = {scored.probabilities(row, positive), scored.labels[row] == positive};
    std::ranges::sort(ranked, [](const auto& a, const auto& b) { return a.first > b.first; });
    Step step{0, 0};
    for (std::size_t i = 0; i < ranked.size(); ++i) {
        ++(ranked[i].second ? step.truePositives : step.falsePositives);
        if (i + 1 == ranked.size() || ranked[i + 1].first != ranked[i].first)
            m_steps.push_back(step);
    }
}

std::vector<ThresholdSweep::Step> ThresholdSweep::thinnedSteps() const
{
    constexpr int Resolution = 300;
    const Step last = m_steps.back();
    std::vector<Step> kept{m_steps.front()};
    for (const Step& step : std::span(m_steps).subspan(1)) {
        if (step.truePositives - kept.back().truePositives > last.truePositives / Resolution ||
            step.falsePositives - kept.back().falsePositives > last.falsePositives / Resolution ||
            &step == &m_steps.back())
            kept.push_back(step);
    }
    return kept;
}

Curve ThresholdSweep::roc() const
{
    Curve curve{{0}, {0}};
    for (const Step step : thinnedSteps()) {
        curve.x.push_back(step.falsePositives / double(m_steps.back().falsePositives));
        curve.y.push_back(step.truePositives / double(m_steps.back().truePositives));
    }
    return curve;
}

Curve ThresholdSweep::precisionRecall() const
{
    Curve curve;
    for (const Step step : thinnedSteps()) {
        curve.x.push_back(step.truePositives / double(m_steps.back().truePositives));
        curve.y.push_back(step.truePositives / double(step.truePositives + step.falsePositives));
    }
    return curve;
}

Curve ThresholdSweep::gains() const
{
    const Step all = m_steps.back();
    Curve curve{{0}, {0}};
    for (const Step step : thinnedSteps()) {
        curve.x.push_back((step.truePositives + step.falsePositives) / double(all.truePositives + all.falsePositives));
        curve.y.push_back(step.truePositives / double(all.truePositives));
    }
    return curve;
}

double ThresholdSweep::averagePrecision() const
{
    double sum = 0;
    int found = 0;
    for (const Step step : m_steps) {
        sum += double(step.truePositives - found) * step.truePositives / (step.truePositives + step.falsePositives);
        found = step.truePositives;
    }
    return sum / found;
}

Curve reliability(Scored scored, int positive, int bins, int fewestRows)
{
    struct Bin {
        double rows = 0;
        double probability = 0;
        double positives = 0;
    };
    std::vector<Bin> tallies(bins);
    for (int row = 0; row < scored.probabilities.rows(); ++row) {
        const float probability = scored.probabilities(row, positive);
        Bin& bin = tallies[std::min(bins - 1, int(probability * float(bins)))];
        bin = {bin.rows + 1, bin.probability + probability, bin.positives + (scored.labels[row] == positive)};
    }
    Curve curve;
    Bin joined;
    for (const Bin& bin : tallies) {
        joined = {joined.rows + bin.rows, joined.probability + bin.probability, joined.positives + bin.positives};
        if (joined.rows >= fewestRows || (&bin == &tallies.back() && joined.rows > 0)) {
            curve.x.push_back(joined.probability / joined.rows);
            curve.y.push_back(joined.positives / joined.rows);
            joined = {};
        }
    }
    return curve;
}

Curve scoreByThreshold(Metric metric, Scored scored, const Goal& goal)
{
    constexpr int Steps = 1000;
    const int positive = goal.positive;
    // [step][class]: the rows that this threshold is the first to call negative. Counting needs no sort.
    std::vector<std::array<int, 2>> leaving(Steps + 1);
    ClassTally tally(2);
    for (int row = 0; row < scored.probabilities.rows(); ++row) {
        const int step = std::min(Steps, int(std::ceil(scored.probabilities(row, positive) * Steps)));
        ++leaving[step][scored.labels[row]];
        tally.add(scored.labels[row], positive);
    }
    Curve curve;
    for (int step = 0; step <= Steps; ++step) {
        for (const int label : {0, 1}) {
            tally.add(label, positive, -leaving[step][label]);
            tally.add(label, 1 - positive, leaving[step][label]);
        }
        curve.x.push_back(double(step) / Steps);
        curve.y.push_back(tally.score(metric, goal));
    }
    return curve;
}

double bestThreshold(const Curve& curve, Metric metric)
{
    std::vector<double> tied;
    double best = -HUGE_VAL;
    for (std::size_t i = 0; i < curve.x.size(); ++i) {
        const double value = higherIsBetter(metric) ? curve.y[i] : -curve.y[i];
        if (value > best) {
            best = value;
            tied.clear();
        }
        if (value == best)
            tied.push_back(curve.x[i]);
    }
    return tied.empty() ? 0.5 : tied[tied.size() / 2];
}

} // namespace cawpe
