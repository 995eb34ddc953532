#pragma once

#include <vector>

namespace cawpe {

/// One point of accuracy, as Benavoli and others suggest.
inline constexpr double DefaultRope = 0.01;

/// How probable it is that, on new datasets, a first classifier is mostly better than a second by more than some
/// margin, mostly within it, or mostly worse by more. The three sum to 1.
struct Equivalence {
    double better = 0;
    double equivalent = 0;
    double worse = 0;
};

/// The Bayesian signed-rank test of Benavoli, Corani, Demšar and Zaffalon (2017), with their prior: half an observation
/// at 0. `rope` is the margin, their region of practical equivalence. Each list of `gains` is one comparison, and all
/// are equally long. The draws are fixed, and each probability has a standard error of at most 0.004.
std::vector<Equivalence> bayesianSignedRank(const std::vector<std::vector<double>>& gains, double rope);

} // namespace cawpe
