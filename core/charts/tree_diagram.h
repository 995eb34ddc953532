#pragma once

#include "core/charts/chart.h"
#include "core/learners/description.h"

#include <set>

namespace cawpe {

/// A tree as an outline, one node a line, each with a bar of its classes' shares. The top levels and the path of the
/// row of interest are unfolded, and `toggled` reverses that for some nodes. A bar's key is its node.
Chart treeDiagram(const std::vector<ModelDescription::TreeNode>& nodes, const QStringList& classes,
                  const std::set<int>& toggled);
/// Every node, one a line, indented.
QString treeText(const std::vector<ModelDescription::TreeNode>& nodes, const QStringList& classes);

} // namespace cawpe
