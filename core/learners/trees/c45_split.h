#pragma once

#include "core/learners/trees/cut_scanner.h"
#include "core/learners/trees/sorted_cases.h"

#include <optional>

namespace cawpe {

/// Chooses a node's test by C4.5's gain ratio (Quinlan 1993, with the 1996 penalty on numeric cuts).
class C45Splitter {
public:
    struct Test {
        int feature;
        /// For a numeric feature, the highest rank that takes the first branch.
        int rank;

        /// -1 for a missing cell.
        int branchOf(const RankedColumn& column, int row) const
        {
            const int own = column.ranks[row];
            return own == column.missingRank() ? -1 : column.isCategorical ? own : int(own > rank);
        }
    };

    /// Each node's cases are a range of `all`, in which a node's branches follow one another.
    C45Splitter(const RankedRows& data, std::span<const WeightedRow> all, int leafSize, const std::stop_token& stop);
    /// The node must be divided by the test that this gives, if it gives one.
    std::optional<Test> choose(std::span<const WeightedRow> cases);

private:
    struct Candidate {
        Test test;
        double gain;
        double ratio;
    };

    /// A whole row's class and weight.
    struct Case {
        int label;
        int weight;
    };

    /// What a cut's cost is made of.
    struct SideSums {
        int left;
        int right;
        /// The entropy terms of every class on both sides.
        double classTerms;
    };

    /// A cut between two ranks of a number.
    struct Offer {
        int low;
        int high;
        double leftWeight;
        double cost;
    };

    class CutSearch;

    std::optional<Test> bestCandidate() const;
    void countClasses(std::span<const WeightedRow> cases);
    void divideSorted(std::span<const WeightedRow> cases, Test test);
    std::optional<Candidate> sortedNumeric(std::span<const WeightedRow> cases, int feature, Cut node);
    /// These go on from the cut that m_left holds. One is for many ties, and the other for few.
    void sweepByValue(std::span<const SortedCases::Entry> entries, CutSearch& search);
    void sweepByCase(std::span<const SortedCases::Entry> entries, CutSearch& search);
    SideSums sideSums() const;
    double costOf(const SideSums& sums) const;
    std::optional<Candidate> numeric(CutScanner& scanner, int feature, double weight);
    std::optional<Candidate> categorical(CutScanner& scanner, int feature, double weight) const;

    const RankedRows& m_data;
    std::span<const WeightedRow> m_all;
    int m_leafSize;
    std::stop_token m_stop;
    std::unique_ptr<CutScanner> m_wholeScanner;
    std::unique_ptr<CutScanner> m_fractionScanner;
    std::vector<std::vector<int>> m_firstApart;
    std::vector<Offer> m_offers;
    std::vector<Candidate> m_candidates;

    /// Set if every weight is whole and no cell is missing, which is usual and allows a far quicker search.
    /// The rest serve that search.
    std::optional<SortedCases> m_sorted;
    std::vector<Case> m_caseOfRow;
    std::vector<int> m_branchOfRow;
    std::vector<double> m_terms;
    /// The classes in the node.
    std::vector<int> m_present;
    /// For each class, its weight in the node and on the left of a cut.
    std::vector<int> m_totals;
    std::vector<int> m_left;
};

} // namespace cawpe
