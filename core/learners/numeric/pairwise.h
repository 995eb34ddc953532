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

    int size() const { return int(rows.size()); }
    float sign(int i) const { return i < positives ? 1 : -1; }
};

/// Makes a classifier of one two-class machine for each pair of classes: Platt's sigmoid, then pairwise coupling.
class PairwiseCoupler {
public:
    /// Fits a pair's machine and returns its decision values on the pair's rows.
    using FitMachine = std::function<std::vector<float>(const PairRows&)>;
    /// Writes each machine's decision values for some inputs, as pairs x rows, to a matrix of zeros.
    using Decide = std::function<void(MatrixView inputs, Matrix& decisions)>;

    PairwiseCoupler(const Examples& examples, const FitMachine& fitMachine, const std::stop_token& stop);

    const std::vector<kernels::ClassPair>& pairs() const { return m_pairs; }
    Matrix probabilities(MatrixView inputs, const Decide& decide, const std::stop_token& stop) const;

private:
    int m_classes;
    std::vector<kernels::ClassPair> m_pairs;
};

} // namespace cawpe
