#pragma once

#include "core/learners/learner.h"
#include "core/learners/tuning/grid.h"

namespace cawpe {

/// The grids of the code published with Large, Lines and Bagnall (2019).
Grid svmGrid(const Shape& shape);
Grid forestGrid(const Shape& shape);
Grid perceptronGrid(const Shape& shape);
Grid xgboostGrid(const Shape& shape);

std::vector<LearnerSpec> tunedLearners();

} // namespace cawpe
