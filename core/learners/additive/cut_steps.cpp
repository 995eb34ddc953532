#include "core/learners/additive/cut_steps.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace cawpe {
namespace {

/// Added to each side's curvature, which holds back steps that rest on few rows.
constexpr float SidePenalty = 1;
/// Pairs have far more cuts than single features, and so more that gain by chance.
constexpr float WeightOfPairs = 0.3F;

float weightOfGain(float gain)
{
    return gain * gain;
}

/// The cuts of a number count as much together, however many they are, as those of two categories.
float shareOfCut(TableAxis axis)
{
    return 1 / float(axis.isOrdered ? std::max(1, axis.bins - 2) : 2);
}

/// Turns the bins' pulls into those of each cut's first side. The bins lie `stride` apart, with as many tables between.
void sumFirstSides(TableAxis axis, std::span<Pull> pulls, std::size_t stride = 1)
{
    for (std::size_t at = stride; axis.isOrdered && at < pulls.size(); ++at)
        pulls[at] = pulls[at] + pulls[at - stride];
}

/// Turns steps for each cut's first side into steps for the bins.
void spreadOverBins(TableAxis axis, std::span<float> steps, std::size_t stride = 1)
{
    for (std::size_t at = steps.size(); axis.isOrdered && at-- > stride;)
        steps[at - stride] += steps[at];
}

float varianceOf(Pull side)
{
    return 1 / (std::max(side.curvature, 0.0F) + SidePenalty);
}

} // namespace

void CutSteps::ofSingle(TableAxis axis, std::span<Pull> pulls, std::span<float> step)
{
    const Pull all = std::accumulate(pulls.begin(), pulls.end(), Pull());
    sumFirstSides(axis, pulls);
    const float share = shareOfCut(axis);
    float everywhere = 0;
    for (std::size_t cut = 0; cut < pulls.size(); ++cut) {
        const Pull rest = all - pulls[cut];
        const float first = varianceOf(pulls[cut]);
        const float second = varianceOf(rest);
        const float contrast = pulls[cut].slope * first - rest.slope * second;
        const float unit = contrast / (first + second);
        const float weighted = share * weightOfGain(contrast * unit) * unit;
        step[cut] = weighted * (first + second);
        everywhere -= weighted * second;
    }
    spreadOverBins(axis, step);
    for (float& value : step)
        value += everywhere;
}

float CutSteps::ofPair(TableAxis first, TableAxis second, std::span<Pull> pulls, std::span<float> step)
{
    const auto width = std::size_t(second.bins);
    m_rows.assign(first.bins, {});
    m_columns.assign(width, {});
    for (int row = 0; row < first.bins; ++row) {
        const std::span<Pull> own = pulls.subspan(row * width, width);
        m_rows[row] = std::accumulate(own.begin(), own.end(), Pull());
        sumFirstSides(second, own);
        std::ranges::transform(m_columns, own, m_columns.begin(), std::plus());
    }
    const Pull all = std::accumulate(m_rows.begin(), m_rows.end(), Pull());
    sumFirstSides(first, m_rows);
    sumFirstSides(first, pulls, width);

    m_rowSteps.assign(first.bins, 0);
    m_columnSteps.assign(width, 0);
    const float share = WeightOfPairs * shareOfCut(first) * shareOfCut(second);
    float everywhere = 0;
    float bestGain = 0;
    for (int row = 0; row < first.bins; ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            const Pull both = pulls[row * width + column];
            const Pull onlyRow = m_rows[row] - both;
            const Pull onlyColumn = m_columns[column] - both;
            const Pull neither = all - m_rows[row] - onlyColumn;
            const float ofBoth = varianceOf(both);
            const float ofRow = varianceOf(onlyRow);
            const float ofColumn = varianceOf(onlyColumn);
            const float ofNeither = varianceOf(neither);
            const float variance = ofBoth + ofRow + ofColumn + ofNeither;
            const float contrast =
                both.slope * ofBoth - onlyRow.slope * ofRow - onlyColumn.slope * ofColumn + neither.slope * ofNeither;
            const float unit = contrast / variance;
            const float weighted = share * weightOfGain(contrast * unit) * unit;
            bestGain = std::max(bestGain, contrast * unit);
            step[row * width + column] = weighted * variance;
            m_rowSteps[row] -= weighted * (ofRow + ofNeither);
            m_columnSteps[column] -= weighted * (ofColumn + ofNeither);
            everywhere += weighted * ofNeither;
        }
    }
    spreadOverBins(first, step, width);
    spreadOverBins(first, m_rowSteps);
    spreadOverBins(second, m_columnSteps);
    for (int row = 0; row < first.bins; ++row) {
        const std::span<float> own = step.subspan(row * width, width);
        spreadOverBins(second, own);
        for (std::size_t column = 0; column < width; ++column)
            own[column] += m_rowSteps[row] + m_columnSteps[column] + everywhere;
    }
    return bestGain;
}

} // namespace cawpe
