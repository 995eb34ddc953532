#include "core/learners/trees/cut_scanner.h"

#include "core/learners/trees/distinct_ranks.h"
#include "core/learners/trees/entropy_terms.h"

#include <array>

namespace cawpe {
namespace {

// An impurity gives a side's cost from its weight and the sum of one term for each class's weight.

template <typename W>
struct Gini {
    using Weight = W;
    static void reserve(double) {}
    static double term(double weight) { return weight * weight; }
    static double cost(double weight, double terms)
    {
        // Rounding can leave a side of almost no weight with terms that do not belong to it.
        return std::max(0.0, weight - std::max(terms, 0.0) / std::max(weight, 1e-300));
    }
};

struct Entropy {
    using Weight = double;
    static void reserve(double) {}
    static double term(double weight) { return entropyTerm(weight); }
    static double cost(double weight, double terms) { return term(weight) - terms; }
};

class TabledEntropy {
public:
    using Weight = int;
    void reserve(double weight) { tabulateEntropyTerms(m_terms, weight); }
    double term(int weight) const { return m_terms[weight]; }
    double cost(int weight, double terms) const { return term(weight) - terms; }

private:
    std::vector<double> m_terms;
};

/// Groups the cases by rank: in a table of ranks x classes if that is well filled, else in a chain for each rank.
template <typename Impurity>
class Scanner final : public CutScanner {
public:
    explicit Scanner(int classes) : m_slotOf(classes, -1), m_totals(classes), m_sides(2 * std::size_t(classes)) {}

    Cut setNode(std::span<const WeightedRow> cases) override
    {
        releaseColumn();
        m_cases = cases;
        for (auto* buffer : {&m_slots, &m_ranks, &m_next})
            growTo(*buffer, cases.size());
        growTo(m_weights, cases.size());
        growTo(m_cuts, cases.size());
        // Deep nodes hold few classes, so those present are numbered afresh.
        std::ranges::fill(m_slotOf, -1);
        std::ranges::fill(m_totals, 0);
        int classes = 0;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            int& slot = m_slotOf[cases[i].label];
            if (slot < 0)
                slot = classes++;
            m_slots[i] = slot;
            m_weights[i] = Weight(cases[i].weight);
            m_totals[slot] += m_weights[i];
        }
        m_classes = classes;
        m_impurity.reserve(std::accumulate(m_totals.begin(), m_totals.begin() + classes, 0.0));
        const Side all = sideOf(m_totals.data());
        return {double(all.weight), costOf(all), 0};
    }

    std::span<const int> setColumn(const RankedColumn& column) override
    {
        releaseColumn();
        const std::span<int> ranks(m_ranks.data(), m_cases.size());
        for (std::size_t i = 0; i < ranks.size(); ++i)
            ranks[i] = column.ranks[m_cases[i].row];
        m_missingRank = column.missingRank();
        m_present = m_distinct.of(ranks, m_missingRank);
        m_known = m_present.first(m_present.size() - (m_present.back() == m_missingRank));
        const std::size_t tableSize = std::size_t(m_missingRank + 1) * m_classes;
        m_isTable = m_classes == 2 || (m_present.size() * m_classes <= 3 * ranks.size() && tableSize < (1U << 20));
        if (m_isTable) {
            growTo(m_table, tableSize);
            const std::size_t classes = m_classes;
            for (std::size_t i = 0; i < ranks.size(); ++i)
                m_table[ranks[i] * classes + m_slots[i]] += m_weights[i];
        } else {
            growTo(m_first, std::size_t(m_missingRank) + 1, -1);
            for (int i = 0; i < int(ranks.size()); ++i)
                m_next[i] = std::exchange(m_first[ranks[i]], i);
        }
        return m_known;
    }

    bool hasMissing() const override { return m_known.size() < m_present.size(); }

    double missingWeight() const override
    {
        double sum = 0;
        forMissing([&](int, Weight weight) { sum += weight; });
        return sum;
    }

    std::span<const Cut> orderedCuts(MissingGo missing) override
    {
        startSides(missing);
        if (m_classes == 2)
            sweepTwoClasses();
        else
            sweep();
        return std::span(m_cuts).first(m_known.size());
    }

    std::span<const Cut> singleCuts(MissingGo missing) override
    {
        startSides(missing);
        Side left = sideOf(leftWeights());
        Side right = sideOf(rightWeights());
        Cut* cut = m_cuts.data();
        for (const int rank : m_known) {
            forRank(rank, [&](int slot, Weight weight) { moveLeft(slot, weight, left, right); });
            *cut++ = cutOf(left, right);
            forRank(rank, [&](int slot, Weight weight) { moveLeft(slot, -weight, left, right); });
        }
        return std::span(m_cuts).first(m_known.size());
    }

    RankRange glanceAt(const RankedColumn& column) override
    {
        const int missing = column.missingRank();
        m_missingRank = missing;
        int lowest = missing;
        int highest = -1;
        for (std::size_t i = 0; i < m_cases.size(); ++i) {
            const int rank = m_ranks[i] = column.ranks[m_cases[i].row];
            lowest = std::min(lowest, rank);
            highest = std::max(highest, rank);
        }
        if (highest < missing)
            return {lowest, highest, false};
        highest = -1;
        for (const int rank : std::span(m_ranks).first(m_cases.size()))
            highest = std::max(highest, rank == missing ? -1 : rank);
        return {lowest, highest, true};
    }

    Cut cutAt(int rank, bool missingGoLeft) override
    {
        const int alsoLeft = missingGoLeft ? m_missingRank : -1;
        const auto weightOnLeft = [&](std::size_t i) {
            return m_weights[i] * (int(m_ranks[i] <= rank) + int(m_ranks[i] == alsoLeft));
        };
        Weight* left = leftWeights();
        if (m_classes == 2) {
            Weight both = 0;
            Weight second = 0;
            for (std::size_t i = 0; i < m_cases.size(); ++i) {
                both += weightOnLeft(i);
                second += weightOnLeft(i) * (m_slots[i] != 0);
            }
            left[0] = both - second;
            left[1] = second;
        } else {
            std::fill_n(left, m_classes, 0);
            for (std::size_t i = 0; i < m_cases.size(); ++i)
                left[m_slots[i]] += weightOnLeft(i);
        }
        std::array<Side, 2> sides;
        for (int slot = 0; slot < m_classes; ++slot) {
            include(sides[0], left[slot]);
            include(sides[1], m_totals[slot] - left[slot]);
        }
        return cutOf(sides[0], sides[1]);
    }

private:
    using Weight = typename Impurity::Weight;

    struct Side {
        Weight weight = 0;
        double terms = 0;
    };

    Weight* leftWeights() { return m_sides.data(); }
    Weight* rightWeights() { return m_sides.data() + m_classes; }
    double costOf(Side side) const { return m_impurity.cost(side.weight, side.terms); }
    Cut cutOf(Side left, Side right) const { return {double(left.weight), costOf(left), costOf(right)}; }
    void include(Side& side, Weight classWeight) const
    {
        side.weight += classWeight;
        side.terms += m_impurity.term(classWeight);
    }

    Side sideOf(const Weight* weights) const
    {
        Side side;
        for (int slot = 0; slot < m_classes; ++slot)
            include(side, weights[slot]);
        return side;
    }

    template <typename Visit>
    void forRank(int rank, Visit visit) const
    {
        if (m_isTable) {
            for (int slot = 0; slot < m_classes; ++slot)
                visit(slot, m_table[std::size_t(rank) * m_classes + slot]);
        } else {
            for (int i = m_first[rank]; i >= 0; i = m_next[i])
                visit(m_slots[i], m_weights[i]);
        }
    }

    template <typename Visit>
    void forMissing(Visit visit) const
    {
        if (hasMissing())
            forRank(m_missingRank, visit);
    }

    void startSides(MissingGo missing)
    {
        for (int slot = 0; slot < m_classes; ++slot) {
            leftWeights()[slot] = 0;
            rightWeights()[slot] = m_totals[slot];
        }
        if (missing != MissingGo::Right)
            forMissing([&](int slot, Weight weight) { rightWeights()[slot] -= weight; });
        if (missing == MissingGo::Left)
            forMissing([&](int slot, Weight weight) { leftWeights()[slot] += weight; });
    }

    [[gnu::always_inline]] void moveLeft(int slot, Weight weight, Side& left, Side& right)
    {
        const Weight onLeft = std::exchange(leftWeights()[slot], leftWeights()[slot] + weight);
        const Weight onRight = std::exchange(rightWeights()[slot], rightWeights()[slot] - weight);
        left = {left.weight + weight, left.terms + (m_impurity.term(onLeft + weight) - m_impurity.term(onLeft))};
        right = {right.weight - weight, right.terms + (m_impurity.term(onRight - weight) - m_impurity.term(onRight))};
    }

    void sweep()
    {
        Side left = sideOf(leftWeights());
        Side right = sideOf(rightWeights());
        Cut* cut = m_cuts.data();
        for (const int rank : m_known) {
            if (m_isTable) {
                left = right = {};
                forRank(rank, [&](int slot, Weight weight) {
                    include(left, leftWeights()[slot] += weight);
                    include(right, rightWeights()[slot] -= weight);
                });
            } else {
                forRank(rank, [&](int slot, Weight weight) { moveLeft(slot, weight, left, right); });
            }
            *cut++ = cutOf(left, right);
        }
    }

    /// The commonest node by far. Its weights stay in registers.
    void sweepTwoClasses()
    {
        std::array left{leftWeights()[0], leftWeights()[1]};
        std::array right{rightWeights()[0], rightWeights()[1]};
        const auto side = [this](const std::array<Weight, 2>& weights) {
            return Side{weights[0] + weights[1], m_impurity.term(weights[0]) + m_impurity.term(weights[1])};
        };
        Cut* cut = m_cuts.data();
        for (const int rank : m_known) {
            const Weight* moved = &m_table[2 * std::size_t(rank)];
            left = {left[0] + moved[0], left[1] + moved[1]};
            right = {right[0] - moved[0], right[1] - moved[1]};
            *cut++ = cutOf(side(left), side(right));
        }
    }

    /// Leaves the table and the chains empty, touching only what was filled.
    void releaseColumn()
    {
        if (!m_isTable) {
            for (const int rank : m_present)
                m_first[rank] = -1;
        } else if (m_classes == 2) {
            for (const int rank : m_present)
                m_table[2 * std::size_t(rank)] = m_table[2 * std::size_t(rank) + 1] = 0;
        } else if (!m_present.empty() && std::size_t(m_present.back() - m_present.front()) < 8 * m_present.size()) {
            std::fill(m_table.begin() + std::ptrdiff_t(m_present.front()) * m_classes,
                      m_table.begin() + std::ptrdiff_t(m_present.back() + 1) * m_classes, 0);
        } else {
            for (const int rank : m_present)
                std::fill_n(&m_table[std::size_t(rank) * m_classes], m_classes, 0);
        }
        m_present = {};
    }

    Impurity m_impurity;
    std::span<const WeightedRow> m_cases;
    std::vector<int> m_slotOf;
    std::vector<Weight> m_totals;
    /// The class weights on the left, then those on the right.
    std::vector<Weight> m_sides;
    /// Wider than a weight, so that the compiler knows that storing a weight leaves it unchanged.
    std::ptrdiff_t m_classes = 0;
    std::vector<int> m_slots;
    std::vector<Weight> m_weights;

    std::vector<int> m_ranks;
    DistinctRanks m_distinct;
    std::span<const int> m_present;
    std::span<const int> m_known;
    int m_missingRank = 0;
    bool m_isTable = false;
    std::vector<Weight> m_table;
    std::vector<int> m_first;
    std::vector<int> m_next;
    std::vector<Cut> m_cuts;
};

} // namespace

std::unique_ptr<CutScanner> CutScanner::create(Criterion criterion, bool wholeWeights, int classes)
{
    if (criterion == Criterion::Gini && wholeWeights)
        return std::make_unique<Scanner<Gini<int>>>(classes);
    if (criterion == Criterion::Gini)
        return std::make_unique<Scanner<Gini<double>>>(classes);
    if (wholeWeights)
        return std::make_unique<Scanner<TabledEntropy>>(classes);
    return std::make_unique<Scanner<Entropy>>(classes);
}

bool hasWholeWeights(std::span<const WeightedRow> cases)
{
    return std::ranges::all_of(cases, [](const WeightedRow& item) { return item.weight == int(item.weight); });
}

} // namespace cawpe
