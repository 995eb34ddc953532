#pragma once

#include "core/learners/numeric/kernel_function.h"
#include "core/learners/numeric/numeric_learner.h"

namespace cawpe {

/// Kernel ridge regression on the classes' 0/1 indicators.
struct RidgeSolution {
    /// classes x centres. A point's scores are these times its kernel values with the centres.
    Matrix coefficients;
    /// classes x rows: the scores that each training row would get if it were left out, with its group. With
    /// times, they come from earlier rows alone, and are 0 for the earliest.
    Matrix heldOut;
};

/// Every row is a centre.
RidgeSolution solveRidge(const Examples& examples, KernelFunction kernel, float penalty, const std::stop_token& stop);
/// Nystrom's approximation: every row is fitted, but only `centres` carry coefficients. Its time is linear in the rows.
RidgeSolution solveLowRankRidge(const Examples& examples, MatrixView centres, KernelFunction kernel, float penalty,
                                const std::stop_token& stop);

} // namespace cawpe
