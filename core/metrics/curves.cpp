#include "core/metrics/curves.h"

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

Curve reliability(Scored scored, int bins, int fewestRows)
{
    struct Bin {
        double rows = 0;
        double confidence = 0;
        double right = 0;
    };
    std::vector<Bin> tallies(bins);
    for (int row = 0; row < scored.probabilities.rows(); ++row) {
        const int decided = argMax(scored.probabilities.row(row));
        const float confidence = scored.probabilities(row, decided);
        Bin& bin = tallies[std::min(bins - 1, int(confidence * float(bins)))];
        bin = {bin.rows + 1, bin.confidence + confidence, bin.right + (decided == scored.labels[row])};
    }
    Curve curve;
    Bin joined;
    for (const Bin& bin : tallies) {
        joined = {joined.rows + bin.rows, joined.confidence + bin.confidence, joined.right + bin.right};
        if (joined.rows >= fewestRows || (&bin == &tallies.back() && joined.rows > 0)) {
            curve.x.push_back(joined.confidence / joined.rows);
            curve.y.push_back(joined.right / joined.rows);
            joined = {};
        }
    }
    return curve;
}

} // namespace cawpe
