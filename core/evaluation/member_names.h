#pragma once

#include "core/support/recipe.h"

#include <QStringList>

namespace cawpe {

/// A different name for each recipe. Those of one learner say how they differ, as in "k-NN (k=3)", and equal ones are
/// numbered. Throws InputError for a bad recipe.
QStringList memberNames(const std::vector<Recipe>& recipes);

} // namespace cawpe
