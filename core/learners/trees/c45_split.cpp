#include "core/learners/trees/c45_split.h"

#include "core/learners/trees/entropy_terms.h"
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

/// Keeps the best of a numeric column's cuts, which are offered in order.
class C45Splitter::CutSearch {
public:
    /// `known` has the cases whose cells are known as its left side, and `weight` is that of all.
    CutSearch(const C45Splitter& splitter, int feature, Cut known, double weight)
        : m_column(splitter.m_data.columns[feature]), m_feature(feature), m_widestTie(splitter.m_widestTies[feature]),
          m_gap(leastGap(m_column)), m_known(known), m_weight(weight),
          m_least(std::max<double>(splitter.m_leafSize,
                                   std::min(0.1 * known.leftWeight / splitter.m_data.classCount, 25.0)) -
                  Slack),
          m_toBeat(known.leftCost - Slack * weight)
    {
    }

    /// The cut lies between two ranks.
    void offer(int low, int high, double leftWeight, double cost)
    {
        if (leftWeight < m_least || m_known.leftWeight - leftWeight < m_least)
            return;
        // Ranks settle most pairs, and spare a large tree the scattered reading of values.
        if (high - low <= m_widestTie && m_column.values[low] + m_gap >= m_column.values[high])
            return;
        ++m_admissible;
        if (cost < m_toBeat) {
            m_best = {.low = low, .high = high, .leftWeight = leftWeight, .cost = cost};
            m_toBeat = cost - Slack * m_weight;
        }
    }

    std::optional<Candidate> best(double missingWeight) const
    {
        const double gain =
            m_best.high == 0 ? 0 : (m_known.leftCost - m_best.cost - std::log2(m_admissible)) / m_weight;
        if (gain < Slack)
            return {};
        const double middle = thresholdBetween(m_column.values[m_best.low], m_column.values[m_best.high]);
        const double information = branchInformation(m_best.leftWeight, m_weight) +
                                   branchInformation(m_known.leftWeight - m_best.leftWeight, m_weight) +
                                   branchInformation(missingWeight, m_weight);
        return Candidate{.test = {.feature = m_feature, .rank = m_column.rankAtMost(middle, m_best.low, m_best.high)},
                         .gain = gain,
                         .ratio = gain / information};
    }

private:
    struct Best {
        int low;
        int high;
        double leftWeight;
        double cost;
    };

    const RankedColumn& m_column;
    int m_feature;
    int m_widestTie;
    double m_gap;
    Cut m_known;
    double m_weight;
    double m_least;
    double m_toBeat;
    int m_admissible = 0;
    Best m_best{};
};

C45Splitter::C45Splitter(const RankedRows& data, std::span<const WeightedRow> all, int leafSize,
                         const std::stop_token& stop)
    : m_data(data), m_all(all), m_leafSize(leafSize), m_stop(stop),
      m_wholeScanner(CutScanner::create(Criterion::Entropy, true, data.classCount)),
      m_fractionScanner(CutScanner::create(Criterion::Entropy, false, data.classCount))
{
    for (const RankedColumn& column : data.columns)
        m_widestTies.push_back(widestTie(column));
    if (!hasWholeWeights(all) || std::ranges::any_of(data.columns, &RankedColumn::hasMissing))
        return;
    m_sorted.emplace(data, all, stop);
    m_left.resize(data.classCount);
    m_branchOfRow.resize(data.rowCount());
    m_caseOfRow.resize(data.rowCount());
    for (const WeightedRow& item : all)
        m_caseOfRow[item.row] = {.label = item.label, .weight = int(item.weight)};
}

std::optional<C45Splitter::Test> C45Splitter::choose(std::span<const WeightedRow> cases)
{
    CutScanner& scanner = m_sorted || hasWholeWeights(cases) ? *m_wholeScanner : *m_fractionScanner;
    const Cut node = scanner.setNode(cases);
    if (node.leftWeight < 2 * m_leafSize - Slack)
        return {};
    if (m_sorted) {
        countClasses(cases);
        tabulateEntropyTerms(m_terms, node.leftWeight);
    }
    m_candidates.clear();
    for (int feature = 0; feature < m_data.featureCount(); ++feature) {
        throwIfStopped(m_stop);
        const auto found = m_data.columns[feature].isCategorical ? categorical(scanner, feature, node.leftWeight)
                           : m_sorted                            ? sortedNumeric(cases, feature, node)
                                                                 : numeric(scanner, feature, node.leftWeight);
        if (found)
            m_candidates.push_back(*found);
    }
    const std::optional<Test> best = bestCandidate();
    if (best && m_sorted)
        divideSorted(cases, *best);
    return best;
}

std::optional<C45Splitter::Test> C45Splitter::bestCandidate() const
{
    double gains = 0;
    for (const Candidate& candidate : m_candidates)
        gains += candidate.gain;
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

void C45Splitter::countClasses(std::span<const WeightedRow> cases)
{
    m_totals.assign(m_data.classCount, 0);
    for (const WeightedRow& item : cases)
        m_totals[item.label] += int(item.weight);
    m_present.clear();
    for (int label = 0; label < m_data.classCount; ++label) {
        if (m_totals[label] > 0)
            m_present.push_back(label);
    }
}

void C45Splitter::divideSorted(std::span<const WeightedRow> cases, Test test)
{
    const RankedColumn& column = m_data.columns[test.feature];
    std::vector<int> sizes(column.isCategorical ? column.missingRank() : 2);
    for (const WeightedRow& item : cases) {
        m_branchOfRow[item.row] = test.branchOf(column, item.row);
        ++sizes[m_branchOfRow[item.row]];
    }
    m_sorted->divide(cases.data() - m_all.data(), sizes, m_branchOfRow);
}

C45Splitter::SideSums C45Splitter::sideSums() const
{
    SideSums sums{};
    for (const int label : m_present) {
        const int right = m_totals[label] - m_left[label];
        sums.left += m_left[label];
        sums.right += right;
        sums.classTerms += m_terms[m_left[label]] + m_terms[right];
    }
    return sums;
}

inline double C45Splitter::costOf(const SideSums& sums) const
{
    return m_terms[sums.left] + m_terms[sums.right] - sums.classTerms;
}

[[gnu::always_inline]] inline void C45Splitter::sweepByValue(std::span<const SortedCases::Entry> entries,
                                                             CutSearch& search)
{
    for (const SortedCases::Entry* entry = entries.data(); entry->rank < entries.back().rank;) {
        const int rank = entry->rank;
        for (; entry->rank == rank; ++entry)
            m_left[m_caseOfRow[entry->row].label] += m_caseOfRow[entry->row].weight;
        const SideSums sums = sideSums();
        search.offer(rank, entry->rank, sums.left, costOf(sums));
    }
}

[[gnu::always_inline]] inline void C45Splitter::sweepByCase(std::span<const SortedCases::Entry> entries,
                                                            CutSearch& search)
{
    const double* terms = m_terms.data();
    const int highest = entries.back().rank;
    SideSums sums = sideSums();
    for (const SortedCases::Entry* entry = entries.data(); entry->rank < highest; ++entry) {
        const Case moved = m_caseOfRow[entry->row];
        const int left = m_left[moved.label] += moved.weight;
        const int right = m_totals[moved.label] - left;
        sums.classTerms += (terms[left] - terms[left - moved.weight]) + (terms[right] - terms[right + moved.weight]);
        sums.left += moved.weight;
        sums.right -= moved.weight;
        if (entry[1].rank != entry->rank)
            search.offer(entry->rank, entry[1].rank, sums.left, costOf(sums));
    }
}

std::optional<C45Splitter::Candidate> C45Splitter::sortedNumeric(std::span<const WeightedRow> cases, int feature,
                                                                 Cut node)
{
    const std::span<const SortedCases::Entry> entries =
        m_sorted->of(feature, cases.data() - m_all.data(), cases.size());
    if (entries.front().rank == entries.back().rank)
        return {};
    CutSearch search(*this, feature, node, node.leftWeight);
    const std::span<const SortedCases::Entry> named = entries.subspan(SortedCases::unnamedCount(entries));
    const bool hasUnnamed = named.size() < entries.size();
    for (const int label : m_present)
        m_left[label] = hasUnnamed ? m_totals[label] : 0;
    if (hasUnnamed) {
        for (const SortedCases::Entry entry : named)
            m_left[m_caseOfRow[entry.row].label] -= m_caseOfRow[entry.row].weight;
        const SideSums sums = sideSums();
        search.offer(entries.front().rank, named.front().rank, sums.left, costOf(sums));
    }
    if (std::size_t(named.back().rank - named.front().rank) * m_present.size() < named.size())
        sweepByValue(named, search);
    else
        sweepByCase(named, search);
    return search.best(0);
}

std::optional<C45Splitter::Candidate> C45Splitter::numeric(CutScanner& scanner, int feature, double weight) const
{
    const std::span<const int> ranks = scanner.setColumn(m_data.columns[feature]);
    if (ranks.size() < 2)
        return {};
    const std::span<const Cut> cuts = scanner.orderedCuts(MissingGo::Nowhere);
    CutSearch search(*this, feature, cuts.back(), weight);
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i)
        search.offer(ranks[i], ranks[i + 1], cuts[i].leftWeight, cuts[i].cost());
    return search.best(scanner.missingWeight());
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
