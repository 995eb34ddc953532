#include "core/learners/trees/c45_split.h"

#include "core/support/error.h"

namespace cawpe {
namespace {

/// Smaller differences of weight, gain or gain ratio are rounding.
constexpr double Slack = 1e-6;

double branchInformation(double branch, double whole)
{
    return branch > 0 ? -branch / whole * std::log2(branch / whole) : 0;
}

/// Values closer than this are not told apart. It shrinks with a narrow column, so that small units still split.
double leastGap(const RankedColumn& column)
{
    return std::min(1e-5, 1e-3 * (column.values.back() - column.values.front()));
}

/// Values whose ranks differ by more than this are always told apart.
int widestTie(const RankedColumn& column)
{
    int widest = 0;
    for (int rank = 1; rank < column.missingRank(); ++rank)
        widest += column.values[rank - widest - 1] + leastGap(column) >= column.values[rank];
    return widest;
}

} // namespace

C45Splitter::C45Splitter(const RankedRows& data, int leafSize)
    : m_data(data), m_leafSize(leafSize), m_wholeScanner(CutScanner::create(Criterion::Entropy, true, data.classCount)),
      m_fractionScanner(CutScanner::create(Criterion::Entropy, false, data.classCount))
{
    for (const RankedColumn& column : data.columns)
        m_widestTies.push_back(widestTie(column));
}

std::optional<C45Splitter::Test> C45Splitter::choose(std::span<const WeightedRow> cases, const std::stop_token& stop)
{
    CutScanner& scanner = hasWholeWeights(cases) ? *m_wholeScanner : *m_fractionScanner;
    const double weight = scanner.setNode(cases).leftWeight;
    if (weight < 2 * m_leafSize - Slack)
        return {};
    m_candidates.clear();
    double gains = 0;
    for (int feature = 0; feature < m_data.featureCount(); ++feature) {
        throwIfStopped(stop);
        const auto found = m_data.columns[feature].isCategorical ? categorical(scanner, feature, weight)
                                                                 : numeric(scanner, feature, weight);
        if (found) {
            m_candidates.push_back(*found);
            gains += found->gain;
        }
    }
    std::optional<Test> best;
    double bestRatio = 0;
    for (const Candidate& candidate : m_candidates) {
        if (candidate.gain >= gains / double(m_candidates.size()) - 1e-3 && candidate.ratio > bestRatio + Slack) {
            best = candidate.test;
            bestRatio = candidate.ratio;
        }
    }
    return best;
}

std::optional<C45Splitter::Candidate> C45Splitter::numeric(CutScanner& scanner, int feature, double weight) const
{
    const RankedColumn& column = m_data.columns[feature];
    const std::span<const int> ranks = scanner.setColumn(column);
    if (ranks.size() < 2)
        return {};
    const std::span<const Cut> cuts = scanner.orderedCuts(MissingGo::Nowhere);
    const Cut known = cuts.back();
    const double least =
        std::max<double>(m_leafSize, std::min(0.1 * known.leftWeight / m_data.classCount, 25.0)) - Slack;
    const double gap = leastGap(column);
    // Ranks settle most pairs, and spare a large tree the scattered reading of values.
    const auto isTied = [&, widest = m_widestTies[feature]](int low, int high) {
        return high - low <= widest && column.values[low] + gap >= column.values[high];
    };
    int admissible = 0;
    std::size_t best = 0;
    double bestCost = known.leftCost;
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        if (cuts[i].leftWeight < least || known.leftWeight - cuts[i].leftWeight < least ||
            isTied(ranks[i], ranks[i + 1]))
            continue;
        ++admissible;
        const bool isBetter = cuts[i].cost() < bestCost - Slack * weight;
        best = isBetter ? i : best;
        bestCost = isBetter ? cuts[i].cost() : bestCost;
    }
    const double gain = admissible == 0 ? 0 : (known.leftCost - bestCost - std::log2(admissible)) / weight;
    if (gain < Slack)
        return {};
    const double middle = thresholdBetween(column.values[ranks[best]], column.values[ranks[best + 1]]);
    const int rank = column.rankAtMost(middle, ranks[best], ranks[best + 1]);
    const double information = branchInformation(cuts[best].leftWeight, weight) +
                               branchInformation(known.leftWeight - cuts[best].leftWeight, weight) +
                               branchInformation(scanner.missingWeight(), weight);
    return Candidate{{feature, rank}, gain, gain / information};
}

std::optional<C45Splitter::Candidate> C45Splitter::categorical(CutScanner& scanner, int feature, double weight) const
{
    if (scanner.setColumn(m_data.columns[feature]).size() < 2)
        return {};
    double gain = scanner.orderedCuts(MissingGo::Nowhere).back().leftCost;
    double information = branchInformation(scanner.missingWeight(), weight);
    int largeBranches = 0;
    for (const Cut& branch : scanner.singleCuts(MissingGo::Nowhere)) {
        gain -= branch.leftCost;
        information += branchInformation(branch.leftWeight, weight);
        largeBranches += branch.leftWeight >= m_leafSize - Slack;
    }
    if (largeBranches < 2)
        return {};
    return Candidate{{feature, 0}, gain / weight, gain / weight / information};
}

} // namespace cawpe
