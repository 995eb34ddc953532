#pragma once

#include "core/learners/numeric/algebra.h"

namespace cawpe {

/// Takes a positive semi-definite matrix A, of which only the lower triangle is read, and returns the lower triangular
/// M with M' M = (A + ridge I)^-1. Single precision needs a ridge of about 1e-6 of A's largest eigenvalue.
Matrix inverseCholesky(Matrix matrix, float ridge, const std::stop_token& stop);

/// The product of a lower triangular matrix and another, without the work on zeros.
Matrix lowerTimes(Block lower, Block other, const std::stop_token& stop);
/// Adds or subtracts `rows` times its transpose, in the lower triangle and a little above it.
void updateLower(Block rows, Target symmetric, Store store, const std::stop_token& stop);

} // namespace cawpe
