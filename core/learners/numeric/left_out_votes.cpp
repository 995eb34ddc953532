#include "core/learners/numeric/left_out_votes.h"

#include "core/data/splitter.h"
#include "core/learners/numeric/algebra.h"

namespace cawpe {
namespace {

constexpr int MostTried = 100;
constexpr int FoldsToChooseK = 10;
/// A sample's counts are noisy, and the true ones change slowly with k. So they are averaged over this share of k.
constexpr double ReachOnSample = 0.25;

/// Leaves out of a row's neighbours the rows that may not predict it, and returns how many remain.
int keepPredictors(const RowFacts& facts, int row, std::span<float> distances)
{
    if (facts.isEmpty()) {
        distances[row] = Infinity;
        return int(distances.size()) - 1;
    }
    int kept = 0;
    for (int other = 0; other < std::ssize(distances); ++other) {
        const bool may = mayPredict(facts, other, row);
        distances[other] = may ? distances[other] : Infinity;
        kept += may;
    }
    return kept;
}

/// The smallest k with fewest errors, on average over the values within `reach` of k, as a share of it.
int kWithFewest(std::span<const int> errors, double reach)
{
    std::vector<double> means;
    for (int k = 1; k <= std::ssize(errors); ++k) {
        const int radius = int(reach * k);
        const int last = std::min(k + radius, int(errors.size()));
        means.push_back(std::accumulate(errors.begin() + (k - radius - 1), errors.begin() + last, 0.0) /
                        (last - k + radius + 1));
    }
    return int(std::ranges::min_element(means) - means.begin()) + 1;
}

} // namespace

LeftOutVotes::LeftOutVotes(const NeighbourSearch& search, const Examples& examples, std::vector<int> rows,
                           const std::stop_token& stop)
    : m_examples(examples), m_rows(std::move(rows)), m_tried(std::min(MostTried, examples.size() - 1)),
      m_ranks(m_rows.size() * m_tried), m_lastVotes(int(m_rows.size()), examples.classes)
{
    search.search(
        pickRows(examples.inputs, m_rows), m_tried,
        [this](int query, std::span<const Neighbour> nearest) { count(query, nearest); }, stop,
        [this](int query, std::span<float> distances) {
            return keepPredictors(m_examples.facts, m_rows[query], distances);
        });
}

void LeftOutVotes::count(int query, std::span<const Neighbour> nearest)
{
    const int* labels = m_examples.labels.data();
    const int truth = labels[m_rows[query]];
    const int found = int(nearest.size());
    Rank* ranks = &m_ranks[std::size_t(query) * m_tried];
    std::vector<int> votes(m_examples.classes);
    int leader = 0;
    int most = 0;
    int counted = 0;
    for (int k = 0, tried = m_tried; k < tried; ++k) {
        const Neighbour& last = nearest[std::min(k, found - 1)];
        for (const float limit = tieLimit(last.distance); counted < found && nearest[counted].distance <= limit;) {
            const int label = labels[nearest[counted++].row];
            const int count = ++votes[label];
            // A tie goes to the first class.
            leader = count + (label < leader) > most ? label : leader;
            most = std::max(most, count);
        }
        ranks[k] = {.label = std::uint16_t(labels[last.row]),
                    .voters = std::uint8_t(std::min(counted, tried + 1)),
                    .isWrong = leader != truth};
    }
    std::ranges::copy(votes, m_lastVotes.row(query).begin());
}

std::span<const LeftOutVotes::Rank> LeftOutVotes::ranksOf(int query) const
{
    return std::span(m_ranks).subspan(std::size_t(query) * m_tried, m_tried);
}

std::vector<int> LeftOutVotes::errorsByK(std::span<const int> queries) const
{
    std::vector<int> errors(m_tried);
    for (const int query : queries)
        std::ranges::transform(errors, ranksOf(query), errors.begin(),
                               [](int sum, Rank rank) { return sum + rank.isWrong; });
    return errors;
}

int LeftOutVotes::bestK() const
{
    const int queries = int(m_rows.size());
    return kWithFewest(errorsByK(indices(queries)), queries < m_examples.size() ? ReachOnSample : 0);
}

Matrix LeftOutVotes::heldOut(Seed seed) const
{
    const Folds folds(picked(m_examples.labels, m_rows), {.groups = picked(m_examples.facts.groups, m_rows)},
                      FoldsToChooseK, seed.named("folds"));
    const std::vector<int> all = errorsByK(indices(int(m_rows.size())));
    Matrix shares(m_examples.size(), m_examples.classes, 1.0F / float(m_examples.size()));
    for (int fold = 0; fold < folds.count(); ++fold) {
        const std::vector<int> queries = folds.test(fold);
        std::vector<int> others = errorsByK(queries);
        std::ranges::transform(all, others, others.begin(), std::minus());
        const int k = kWithFewest(others, 0);
        for (const int query : queries) {
            const std::span<float> own = shares.row(m_rows[query]);
            if (const int voters = ranksOf(query)[k - 1].voters; voters > m_tried) {
                std::ranges::transform(own, m_lastVotes.row(query), own.begin(), std::plus());
            } else {
                for (const Rank rank : ranksOf(query).first(voters))
                    ++own[rank.label];
            }
        }
    }
    normaliseRows(shares);
    return shares;
}

} // namespace cawpe
