#pragma once

#include "core/learners/numeric/neighbours.h"
#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

/// How the neighbours of some training rows vote, for every k up to 100, when each row is left out in turn.
class LeftOutVotes {
public:
    /// The search is of the examples, which outlive this. There are at least two.
    LeftOutVotes(const NeighbourSearch& search, const Examples& examples, std::vector<int> rows,
                 const std::stop_token& stop);

    /// The smallest k with fewest errors.
    int bestK() const;
    /// Examples x classes. A row's k is chosen without its own fold, so that the choice does not flatter it.
    /// A row that was not left out, or that no other may predict, gets equal probabilities.
    Matrix heldOut(Seed seed) const;

private:
    /// One row's k-th neighbour, and the vote at that k.
    struct Rank {
        std::uint16_t label;
        /// With ties there are more than k. Past the most that are tried, the count stops at one more.
        std::uint8_t voters;
        bool isWrong;
    };

    void count(int query, std::span<const Neighbour> nearest);
    std::span<const Rank> ranksOf(int query) const;
    std::vector<int> errorsByK(std::span<const int> queries) const;

    const Examples& m_examples;
    std::vector<int> m_rows;
    int m_tried;
    std::vector<Rank> m_ranks;
    /// For each query, the votes at the greatest k.
    Matrix m_lastVotes;
};

} // namespace cawpe
