#include "core/learners/trees/class_tree.h"

#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/tree_description.h"
#include "core/learners/trees/tree_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

struct Region {
    std::span<WeightedRow> cases;
    /// So many features at the front of the splitter's list are known to be constant here.
    int constants = 0;
};

class ClassSplitter {
public:
    ClassSplitter(const RankedRows& data, bool wholeWeights, const ClassTreeOptions& options, Seed seed,
                  const std::stop_token& stop)
        : m_data(data), m_options(options), m_stop(stop), m_rng(seed),
          m_scanner(CutScanner::create(options.criterion, wholeWeights, data.classCount)),
          m_features(indices(data.featureCount())), m_classWeights(data.classCount), m_leaves(data.classCount),
          m_leastWeight(options.leafSize > 1 ? options.leafSize - 1e-9 : 0)
    {
    }

    std::optional<TreeSplit> findSplit(Region& region)
    {
        if (isPure(region.cases))
            return {};
        m_node = m_scanner->setNode(region.cases);
        if (m_node.leftWeight < 2 * m_leastWeight)
            return {};
        m_best.reset();
        searchFeatures(region.constants);
        // Only depth-first growth keeps the front of the list as an ancestor left it.
        if (m_options.limits.leaves > 0)
            region.constants = 0;
        return m_best;
    }

    std::array<Region, 2> divide(Region region, const TreeTest& test, bool) const
    {
        const RankedColumn& column = m_data.columns[test.feature];
        const std::size_t left = partitionLeft(
            region.cases, [&](const WeightedRow& item) { return test.goesRight(column.value(item.row)); });
        return {{{region.cases.first(left), region.constants}, {region.cases.subspan(left), region.constants}}};
    }

    int makeLeaf(Region region)
    {
        if (isPure(region.cases))
            return region.cases.front().label;
        std::ranges::fill(m_classWeights, 0);
        for (const WeightedRow& item : region.cases)
            m_classWeights[item.label] += item.weight;
        return m_leaves.add(m_classWeights);
    }

    LeafShares takeLeaves() { return std::move(m_leaves); }

private:
    static bool isPure(std::span<const WeightedRow> cases)
    {
        return std::ranges::all_of(cases, [&](const WeightedRow& item) { return item.label == cases.front().label; });
    }

    /// The list holds the constant features, then those tried here, then the rest. A constant one counts as a try.
    void searchFeatures(int& constants)
    {
        const int all = m_data.featureCount();
        const int wanted = m_options.features > 0 ? m_options.features : all;
        int undrawnConstants = constants;
        for (int tries = 0, next = constants; next < all; ++tries) {
            if (tries >= wanted && m_best && m_best->gain > 1e-7 * m_node.leftWeight)
                return;
            const int drawn = m_rng.below(undrawnConstants + all - next) - undrawnConstants;
            if (drawn < 0) {
                --undrawnConstants;
                continue;
            }
            throwIfStopped(m_stop);
            std::swap(m_features[next], m_features[next + drawn]);
            if (!tryFeature(m_features[next]))
                std::swap(m_features[next], m_features[constants++]);
            ++next;
        }
    }

    /// Returns false if the feature is constant in the node.
    bool tryFeature(int feature)
    {
        const RankedColumn& column = m_data.columns[feature];
        if (m_options.randomCuts && !column.isCategorical)
            return tryRandomThreshold(feature);
        const std::span<const int> ranks = m_scanner->setColumn(column);
        const bool hasMissing = m_scanner->hasMissing();
        if (ranks.size() + hasMissing < 2)
            return false;
        if (ranks.size() > 1) {
            tryCuts(feature, ranks, MissingGo::Right);
            if (hasMissing)
                tryCuts(feature, ranks, MissingGo::Left);
        }
        if (hasMissing) {
            const Cut knownFromMissing = m_scanner->orderedCuts(MissingGo::Right).back();
            if (improves(knownFromMissing))
                keep({std::numeric_limits<double>::infinity(), feature, false, false}, knownFromMissing, true);
        }
        return true;
    }

    void tryCuts(int feature, std::span<const int> ranks, MissingGo missing)
    {
        const RankedColumn& column = m_data.columns[feature];
        const std::span<const Cut> cuts = column.isCategorical
                                              ? m_scanner->singleCuts(missing)
                                              : m_scanner->orderedCuts(missing).first(ranks.size() - 1);
        const std::size_t i = m_options.randomCuts ? m_rng.below(int(cuts.size())) : cheapest(cuts);
        if (!improves(cuts[i]))
            return;
        const double value = column.values[ranks[i]];
        const double threshold = column.isCategorical ? value : thresholdBetween(value, column.values[ranks[i + 1]]);
        keep({threshold, feature, column.isCategorical, missing == MissingGo::Left}, cuts[i], m_scanner->hasMissing());
    }

    bool tryRandomThreshold(int feature)
    {
        const RankedColumn& column = m_data.columns[feature];
        const auto [lowest, highest, hasMissing] = m_scanner->glanceAt(column);
        if (highest < 0 || (lowest == highest && !hasMissing))
            return false;
        const double drawn = std::lerp(column.values[lowest], column.values[highest], m_rng.uniform());
        const double threshold = drawn < column.values[highest] ? drawn : column.values[lowest];
        const bool missingGoLeft = hasMissing && lowest < highest && m_rng.below(2) == 0;
        if (const Cut cut = m_scanner->cutAt(column.rankAtMost(threshold, lowest, highest), missingGoLeft);
            improves(cut))
            keep({threshold, feature, false, missingGoLeft}, cut, hasMissing);
        return true;
    }

    bool isAllowed(const Cut& cut) const
    {
        return m_leastWeight == 0 || std::min(cut.leftWeight, m_node.leftWeight - cut.leftWeight) >= m_leastWeight;
    }

    std::size_t cheapest(std::span<const Cut> cuts) const
    {
        std::size_t best = 0;
        double bestCost = std::numeric_limits<double>::infinity();
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            if (!isAllowed(cuts[i]))
                continue;
            best += (i - best) * (cuts[i].cost() < bestCost);
            bestCost = std::min(bestCost, cuts[i].cost());
        }
        return best;
    }

    double gainOf(const Cut& cut) const { return m_node.leftCost - cut.cost(); }
    bool improves(const Cut& cut) const { return isAllowed(cut) && (!m_best || gainOf(cut) > m_best->gain); }
    void keep(TreeTest test, const Cut& cut, bool hasMissing)
    {
        if (!hasMissing)
            test.missingGoLeft = 2 * cut.leftWeight > m_node.leftWeight;
        m_best = {test, gainOf(cut)};
    }

    const RankedRows& m_data;
    const ClassTreeOptions& m_options;
    const std::stop_token& m_stop;
    Rng m_rng;
    std::unique_ptr<CutScanner> m_scanner;
    std::vector<int> m_features;
    std::vector<double> m_classWeights;
    LeafShares m_leaves;
    double m_leastWeight;

    Cut m_node{};
    std::optional<TreeSplit> m_best;
};

bool hasBlanks(const Rows& rows, int feature)
{
    return std::ranges::any_of(rows.indices(), [&](int row) { return rows.column(feature).isMissing(row); });
}

QString conditionOf(const TreeTest& test, bool isRight, const Column& column, bool mentionsBlanks)
{
    const QString condition =
        (test.isCategorical ? categoryCondition : thresholdCondition)(column, test.threshold, isRight);
    const bool takesBlanks = mentionsBlanks && std::isfinite(test.threshold) && isRight != test.missingGoLeft;
    return takesBlanks ? fill(tr("%1 or blank"), condition) : condition;
}

} // namespace

ClassTree ClassTree::grow(const RankedRows& data, std::vector<WeightedRow> cases, const ClassTreeOptions& options,
                          Seed seed, const std::stop_token& stop)
{
    ClassSplitter splitter(data, hasWholeWeights(cases), options, seed, stop);
    Tree shape = growTree(splitter, Region{cases}, options.limits);
    return {std::move(shape), splitter.takeLeaves()};
}

ModelDescription ClassTree::describe(const DescriptionRequest& request) const
{
    if (request.heldOut.size() == 0)
        return {};
    std::vector<bool> isGappy(request.train.featureCount());
    for (int feature = 0; feature < request.train.featureCount(); ++feature)
        isGappy[feature] = hasBlanks(request.train, feature);
    std::vector<ModelDescription::TreeNode> nodes(m_shape.size());
    for (int node = 0; node < m_shape.size(); ++node) {
        if (m_shape.isLeaf(node))
            continue;
        const TreeTest test = m_shape.test(node);
        for (const bool isRight : {false, true})
            nodes[m_shape.leftChild(node) + isRight] = {
                .parent = node,
                .condition = conditionOf(test, isRight, request.train.column(test.feature), isGappy[test.feature])};
    }
    const auto descend = [this](const Rows& rows, int position, const NodeVisitor& visit) {
        m_shape.descend([&](int feature) { return rows.value(position, feature); }, [&](int node) { visit(node, 1); });
    };
    return describeTree(std::move(nodes), descend, request);
}

void ClassTree::writeNodes(ModelWriter& out) const
{
    m_leaves.write(out);
    m_shape.write(out);
}

ClassTree ClassTree::read(ModelReader& in, int features, int classes)
{
    LeafShares leaves = LeafShares::read(in, classes);
    Tree shape = Tree::read(in, features, leaves.count());
    return {std::move(shape), std::move(leaves)};
}

void ClassTree::write(ModelWriter& out) const
{
    out.kind("binary-tree");
    writeNodes(out);
}

ModelPtr readClassTree(ModelReader& in, const Dataset& data)
{
    return std::make_shared<const ClassTree>(ClassTree::read(in, data.featureCount(), data.classCount()));
}

Matrix ClassTree::predict(const Rows& rows, const std::stop_token& stop) const
{
    Matrix probabilities(rows.size(), rows.classCount());
    addProbabilities(rows, probabilities, stop);
    return probabilities;
}

void ClassTree::addProbabilities(const Rows& rows, Matrix& sums, const std::stop_token& stop) const
{
    const auto reach = [&](int row, int leaf) {
        throwIfStopped(stop);
        m_leaves.addTo(sums.row(row), leaf);
    };
    m_shape.route(
        rows.size(), [&](int row, int feature) { return rows.value(row, feature); }, reach);
}

} // namespace cawpe
