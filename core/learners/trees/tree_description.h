#pragma once

#include "core/learners/description.h"

namespace cawpe {

/// Told of each node that a row reaches, and of the part of the row that gets there.
using NodeVisitor = std::function<void(int node, double part)>;
/// Sends the row at a position down a tree.
using Descent = std::function<void(const Rows& rows, int position, const NodeVisitor& visit)>;

/// Completes nodes that have their parents and conditions, by sending the request's rows down the tree.
ModelDescription describeTree(std::vector<ModelDescription::TreeNode> nodes, const Descent& descend,
                              const DescriptionRequest& request);

/// "age ≤ 30.5" or, for the values above, "age > 30.5". An infinite threshold leaves one side nothing but blanks.
QString thresholdCondition(const Column& column, double threshold, bool isAbove);
/// "sex = female" or, for the others, "sex ≠ female". A code that is no category stands for a blank.
QString categoryCondition(const Column& column, double code, bool isOthers);

} // namespace cawpe
