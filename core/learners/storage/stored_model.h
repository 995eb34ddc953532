#pragma once

#include "core/learners/learner.h"

#include <optional>

namespace cawpe {

/// All that the model needs to predict, and nothing if it or a model within it cannot be stored.
/// Model::heldOut() is not kept.
std::optional<QByteArray> writeModel(const Model& model);

/// A model that predicts exactly as the written one did. `data` has the features, categories and classes that it was
/// fitted to, and needs no rows. Damaged bytes throw InputError, here or from the model's predict().
ModelPtr readModel(const QByteArray& bytes, const Dataset& data);

} // namespace cawpe
