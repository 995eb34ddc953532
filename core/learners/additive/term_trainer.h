#pragma once

#include "core/learners/additive/cut_steps.h"
#include "core/learners/additive/terms.h"
#include "core/learners/fold_bag.h"

namespace cawpe {

/// What the folds of an additive model share.
struct BinnedRows {
    /// A fine binning of each feature, and then a coarse one of each, for pairs.
    std::vector<Binning> binnings;
    /// For each binning, each row's bin.
    std::vector<std::vector<int>> bins;
    /// Places among the classes that are present.
    std::vector<int> labels;
    int classes;

    int featureCount() const { return int(binnings.size() / 2); }
};

/// Of two classes only the second needs scores.
inline int outputCount(int classes)
{
    return classes == 2 ? 1 : classes;
}

/// rows x classes, from outputs x rows.
Matrix termProbabilities(MatrixView scores);

/// Boosts all the tables of an additive model at once. After its first rounds it adds the pairs that gain most.
class TermTrainer final : public FoldTrainer {
public:
    /// The data outlives it.
    TermTrainer(const BinnedRows& data, const Partition& rows, int pairs, double rate);

    Matrix advance(Seed seed, const std::stop_token& stop) override;
    void keep() override { m_kept = m_terms; }
    /// The first holds the intercepts too.
    const std::vector<Term>& kept() const { return m_kept; }

private:
    using Cells = std::vector<std::uint16_t>;

    TableAxis axisOf(int binning) const;
    Cells cellsOf(std::array<int, 2> axes) const;
    void addTerm(std::array<int, 2> axes);
    void addPairs(const std::stop_token& stop);
    void findPulls();
    float findStep(std::array<int, 2> axes, const Cells& cells, Matrix& step);
    double newtonLength(const Matrix& direction) const;

    const BinnedRows& m_data;
    /// The training rows, and then the test rows. Everything by row is in this order.
    std::vector<int> m_rows;
    int m_trainCount;
    int m_pairs;
    double m_rate;
    int m_rounds = 0;
    std::vector<Term> m_terms;
    std::vector<Term> m_kept;
    /// For each term, each row's cell.
    std::vector<Cells> m_cells;
    /// Outputs x rows.
    Matrix m_scores;
    /// Rows x classes.
    Matrix m_probabilities;
    /// Output by output, for each training row.
    std::vector<Pull> m_pulls;
    std::vector<Pull> m_histogram;
    CutSteps m_cuts;
};

} // namespace cawpe
