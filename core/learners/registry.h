#pragma once

#include "core/learners/learner.h"

namespace cawpe {

const std::vector<LearnerSpec>& learnerSpecs();
/// Throws InputError for an unknown id.
const LearnerSpec& learnerSpec(const QString& id);
/// Throws InputError for an unknown id or a bad setting.
LearnerPtr createLearner(const Recipe& recipe);
/// The recipe, checked, without the settings that equal their defaults. Its text is the key of a member's predictions.
Recipe shortestRecipe(const Recipe& recipe);

} // namespace cawpe
