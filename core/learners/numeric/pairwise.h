#pragma once

#include "core/kernels/margins.h"
#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

/// The training rows of two classes, those of the first class first.
struct PairRows {
    int first;
    int second;
    std::vector<int> rows;
    int positives;
    /// Each class's cost of a row on the wrong side of the margin, as a share of the setting C.
    float firstWeight = 1;
    float secondWeight = 1;

    int size() const { return int(rows.size()); }
    float sign(int i) const { return i < positives ? 1 : -1; }
};

/// A two-class machine. Its decision value is the bias plus the sum of each coefficient times its term: an input of a
/// linear machine, or the kernel with one of the pair's rows.
struct Machine {
    std::vector<float> coefficients;
    float bias;
    /// On the pair's own rows.
    std::vector<float> decisions;
};

/// Makes a classifier of one two-class machine for each pair of classes: Platt's sigmoid, then pairwise coupling.
class PairwiseCoupler {
public:
    using FitMachine = std::function<Machine(const PairRows&)>;
    /// Takes the machine of each pair in turn.
    using KeepMachine = std::function<void(const PairRows&, const Machine&)>;
    /// Writes each machine's decision values for some inputs, as pairs x rows, to a matrix of zeros.
    using Decide = std::function<void(MatrixView inputs, Matrix& decisions)>;

    /// If it `balances`, a machine that gives up a rare class is fitted again with unequal costs.
    PairwiseCoupler(const Examples& examples, bool balances, const FitMachine& fit, const KeepMachine& keep,
                    const std::stop_token& stop);
    PairwiseCoupler(ModelReader& in, int classes);

    int classes() const { return m_classes; }
    const std::vector<kernels::ClassPair>& pairs() const { return m_pairs; }
    Matrix probabilities(MatrixView inputs, const Decide& decide, const std::stop_token& stop) const;
    void write(ModelWriter& out) const;

private:
    int m_classes;
    std::vector<kernels::ClassPair> m_pairs;
};

} // namespace cawpe
