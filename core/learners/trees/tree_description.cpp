#include "core/learners/trees/tree_description.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int ThresholdDigits = 5;

QString blankCondition(const Column& column, bool isBlank)
{
    return fill(isBlank ? tr("%1 is blank") : tr("%1 is not blank"), column.name());
}

} // namespace

ModelDescription describeTree(std::vector<ModelDescription::TreeNode> nodes, const Descent& descend,
                              const DescriptionRequest& request)
{
    for (ModelDescription::TreeNode& node : nodes)
        node.counts.resize(request.train.classCount());
    for (int i = 0; i < request.train.size(); ++i) {
        throwIfStopped(request.stop);
        descend(request.train, i, [&](int node, double part) { nodes[node].counts[request.train.label(i)] += part; });
    }
    descend(request.heldOut, 0, [&](int node, double) { nodes[node].isOnPath = true; });
    return {.tree = std::move(nodes)};
}

QString thresholdCondition(const Column& column, double threshold, bool isAbove)
{
    if (std::isinf(threshold))
        return blankCondition(column, isAbove == (threshold > 0));
    const QString value = column.type().isDate ? column.textOf(threshold) : roundedNumber(threshold, ThresholdDigits);
    return fill(isAbove ? "%1 > %2" : "%1 ≤ %2", column.name(), value);
}

QString categoryCondition(const Column& column, double code, bool isOthers)
{
    if (code >= 0 && code < double(column.categories().size()))
        return fill(isOthers ? "%1 ≠ %2" : "%1 = %2", column.name(), column.categories()[int(code)]);
    return blankCondition(column, !isOthers);
}

} // namespace cawpe
