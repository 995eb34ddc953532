#pragma once

#include "core/evaluation/outcome.h"

namespace cawpe {

/// One held-out row, as its members saw it.
class RowStory {
public:
    RowStory(const Outcome& outcome, int caseIndex);

    struct Flip {
        double alpha;
        int toClass;
    };

    int truth() const { return m_outcome.plan().caseLabels()[m_case]; }
    int decided() const { return m_outcome.decided[m_case]; }
    std::span<const float> combined() const { return m_outcome.cases.row(m_case); }
    std::span<const float> ofMember(int member) const { return m_members[member].row(0); }
    /// None for a combiner that is not a weighted mean.
    const std::vector<double>& weights() const { return m_outcome.combiners[m_split].weights; }
    const FittedCombiner& combiner() const { return m_outcome.combiners[m_split]; }
    /// One row of probabilities.
    Matrix blended(double alpha, VoteKind voteKind = VoteKind::Probabilities) const;
    /// Where CAWPE's answer changes as alpha grows.
    std::vector<Flip> flips() const;
    /// The true class, then those that any member gives a probability worth drawing; `most` at most.
    std::vector<int> contenders(int most) const;
    /// "Line 17, truly van".
    QString heading() const;
    /// One plain sentence on who carried the decision.
    QString whoCarriedIt() const;

private:
    const Outcome& m_outcome;
    int m_case;
    int m_split;
    std::vector<MatrixView> m_members;
};

} // namespace cawpe
