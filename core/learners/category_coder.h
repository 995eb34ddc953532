#pragma once

#include "core/learners/learner.h"

namespace cawpe {

class ModelReader;

/// A column with more categories than this among the training rows is coded by target statistics.
inline constexpr int MostPlainCategories = 40;

/// Fits a model to the rows that it is given, which last only for the call.
using FitFunction = std::function<ModelPtr(const Rows& train)>;

/// Calls `fit` with every column of very many categories replaced by a few that any learner can afford:
/// - how far the category moves the log-odds of each class, shrunk towards 0. A training row's number comes from other
///   folds, so it holds neither its own label nor its group's. A blank is a category, and an unseen one gets 0. These
///   columns are left out if they predict no better than chance, as names do;
/// - the column's common categories, with the rest pooled, if it has any.
/// The model that comes back takes rows with the original columns. With no such column, it is just `fit(train)`.
ModelPtr fitWithCodedCategories(const Rows& train, Seed seed, const std::stop_token& stop, const FitFunction& fit);

/// The reader of the model that fitWithCodedCategories() puts around another.
ModelPtr readCodedModel(ModelReader& in, const Dataset& data);

/// The most inputs that a column of so many categories gives a learner that one-hot encodes, for Shape::inputs.
int codedWidth(int categories, int classes);

} // namespace cawpe
