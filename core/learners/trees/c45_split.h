#pragma once

#include "core/learners/trees/cut_scanner.h"

#include <optional>

namespace cawpe {

/// Chooses a node's test by C4.5's gain ratio (Quinlan 1993, with the 1996 penalty on numeric cuts).
class C45Splitter {
public:
    struct Test {
        int feature;
        /// For a numeric feature, the highest rank that takes the first branch.
        int rank;
    };

    C45Splitter(const RankedRows& data, int leafSize);
    std::optional<Test> choose(std::span<const WeightedRow> cases, const std::stop_token& stop);

private:
    struct Candidate {
        Test test;
        double gain;
        double ratio;
    };

    std::optional<Candidate> numeric(CutScanner& scanner, int feature, double weight) const;
    std::optional<Candidate> categorical(CutScanner& scanner, int feature, double weight) const;

    const RankedRows& m_data;
    int m_leafSize;
    std::unique_ptr<CutScanner> m_wholeScanner;
    std::unique_ptr<CutScanner> m_fractionScanner;
    std::vector<int> m_widestTies;
    std::vector<Candidate> m_candidates;
};

} // namespace cawpe
