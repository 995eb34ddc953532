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

/// For each rank, the lowest whose value is told apart from its own.
std::vector<int> firstRanksApart(const RankedColumn& column)
{
    std::vector<int> apart(column.missingRank());
    const double gap = apart.empty() ? 0 : leastGap(column);
    for (int rank = 0, next = 0; rank < column.missingRank(); ++rank) {
        for (next = std::max(next, rank + 1);
             next < column.missingRank() && column.values[rank] + gap >= column.values[next];)
            ++next;
        apart[rank] = next;
    }
    return apart;
}

} // namespace

/// Finds the best of a numeric column's cuts, which are offered in order.
class C45Splitter::CutSearch {
public:
    /// `known` has the cases whose cells are known as its left side, and `weight` is that of all.
    CutSearch(C45Splitter& splitter, int feature, Cut known, double weight)
        : m_column(splitter.m_data.columns[feature]), m_feature(feature),
          m_firstApart(splitter.m_firstApart[feature].data()), m_known(known), m_weight(weight),
          m_least(std::max<double>(splitter.m_leafSize,
                                   std::min(0.1 * known.leftWeight / splitter.m_data.classCount, 25.0)) -
                  Slack),
          m_most(known.leftWeight - m_least), m_first(splitter.m_offers.data()), m_next(m_first)
    {
    }

    /// The cut lies between two ranks, which may be equal. Nothing here branches, as ties and gains come at random.
    void offer(int low, int high, double leftWeight, double cost)
    {
        *m_next = {.low = low, .high = high, .leftWeight = leftWeight, .cost = cost};
        m_next += int(leftWeight >= m_least) & int(leftWeight <= m_most) & int(high >= m_firstApart[low]);
    }

    std::optional<Candidate> best(double missingWeight) const
    {
        const std::span<const Offer> offers(m_first, m_next);
        // Two running values, as one would wait on its own latency.
        double least = m_known.leftCost;
        double other = offers.empty() ? least : offers.back().cost;
        for (std::size_t i = 0; i + 1 < offers.size(); i += 2) {
            least = std::min(least, offers[i].cost);
            other = std::min(other, offers[i + 1].cost);
        }
        least = std::min(least, other);
        const double gain = offers.empty() ? 0 : (m_known.leftCost - least - std::log2(offers.size())) / m_weight;
        if (gain < Slack)
            return {};
        const Offer chosen = *std::ranges::find_if(
            offers, [enough = least + Slack * m_weight](const Offer& one) { return one.cost <= enough; });
        const double middle = thresholdBetween(m_column.values[chosen.low], m_column.values[chosen.high]);
        const double information = branchInformation(chosen.leftWeight, m_weight) +
                                   branchInformation(m_known.leftWeight - chosen.leftWeight, m_weight) +
                                   branchInformation(missingWeight, m_weight);
        return Candidate{.test = {.feature = m_feature, .rank = m_column.rankAtMost(middle, chosen.low, chosen.high)},
                         .gain = gain,
                         .ratio = gain / information};
    }

private:
    const RankedColumn& m_column;
    int m_feature;
    const int* m_firstApart;
    Cut m_known;
    double m_weight;
    /// The bounds on the weight of the left side.
    double m_least;
    double m_most;
    Offer* m_first;
    Offer* m_next;
};

C45Splitter::C45Splitter(const RankedRows& data, std::span<const WeightedRow> all, int leafSize,
                         const std::stop_token& stop)
    : m_data(data), m_all(all), m_leafSize(leafSize), m_stop(stop),
      m_wholeScanner(CutScanner::create(Criterion::Entropy, true, data.classCount)),
      m_fractionScanner(CutScanner::create(Criterion::Entropy, false, data.classCount))
{
    for (const RankedColumn& column : data.columns)
        m_firstApart.push_back(firstRanksApart(column));
    m_offers.resize(all.size() + 1);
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

std::optional<C45Splitter::Candidate> C45Splitter::numeric(CutScanner& scanner, int feature, double weight)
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
