#include "core/data/splitter.h"
#include "core/learners/trees/cart.h"
#include "core/learners/trees/tree_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

struct Parts {
    std::vector<WeightedRow> growing;
    std::vector<WeightedRow> pruning;
};

/// Holds back whole groups, or the latest rows. If that leaves a side empty, all cases do both jobs.
Parts holdBackByFacts(const RankedRows& data, const std::vector<WeightedRow>& cases, int folds, Seed seed)
{
    std::vector<int> rows;
    std::vector<int> labels;
    for (const WeightedRow& item : cases) {
        rows.push_back(item.row);
        labels.push_back(item.label);
    }
    const Partition sides = holdOut(labels, data.facts.withRows(rows), 1.0 / folds, seed);
    if (sides.train.empty() || sides.test.empty())
        return {.growing = cases, .pruning = cases};
    Parts parts;
    for (const int position : sides.train)
        parts.growing.push_back(cases[position]);
    for (const int position : sides.test)
        parts.pruning.push_back(cases[position]);
    return parts;
}

/// Deals each class into `folds` parts and holds the last back. A row drawn several times is dealt as often.
Parts holdBack(const RankedRows& data, const std::vector<WeightedRow>& cases, int folds, Seed seed)
{
    if (!data.facts.isEmpty())
        return holdBackByFacts(data, cases, folds, seed);
    std::vector<std::vector<WeightedRow>> byClass(data.classCount);
    for (const WeightedRow& item : cases) {
        const std::size_t copies = std::max(1L, std::lround(item.weight));
        std::vector<WeightedRow>& sameClass = byClass[item.label];
        sameClass.insert(sameClass.end(), copies, {item.row, item.label, item.weight / double(copies)});
    }
    Rng rng(seed);
    std::vector<double> growing(data.rowCount());
    std::vector<double> pruning(data.rowCount());
    int dealt = 0;
    for (std::vector<WeightedRow>& sameClass : byClass) {
        rng.shuffle(sameClass);
        for (const WeightedRow& item : sameClass)
            (++dealt % folds == 0 ? pruning : growing)[item.row] += item.weight;
    }
    return {data.cases(growing), data.cases(pruning)};
}

/// Nodes x classes: the weight that passes through each node.
Matrix classWeights(const Tree& tree, const RankedRows& data, const std::vector<WeightedRow>& cases,
                    const std::stop_token& stop)
{
    Matrix weights(tree.size(), data.classCount);
    for (const WeightedRow& item : cases) {
        throwIfStopped(stop);
        tree.descend([&](int feature) { return data.columns[feature].value(item.row); },
                     [&](int node) { weights(node, item.label) += float(item.weight); });
    }
    return weights;
}

/// True for each node that is right at least as often on the held-back cases as the subtree beneath it.
std::vector<bool> betterAsLeaf(const Tree& tree, const Matrix& grown, const Matrix& heldBack)
{
    std::vector<bool> isLeaf(tree.size());
    std::vector<float> correct(tree.size());
    for (int node = tree.size() - 1; node >= 0; --node) {
        const float asLeaf = heldBack(node, argMax(grown.row(node)));
        const float asTree = tree.isLeaf(node) ? 0 : correct[tree.leftChild(node)] + correct[tree.leftChild(node) + 1];
        isLeaf[node] = asLeaf >= asTree;
        correct[node] = std::max(asLeaf, asTree);
    }
    return isLeaf;
}

/// The pruned tree. Its leaves count the held-back cases too.
ClassTree pruned(const Tree& full, const Matrix& grown, const Matrix& heldBack)
{
    const std::vector<bool> isLeaf = betterAsLeaf(full, grown, heldBack);
    Tree tree;
    LeafShares leaves(grown.cols());
    std::vector<double> weights(grown.cols());
    std::vector<int> sources{0};
    for (int node = 0; node < tree.size(); ++node) {
        const int source = sources[node];
        if (isLeaf[source]) {
            std::ranges::transform(grown.row(source), heldBack.row(source), weights.begin(), std::plus());
            tree.setLeaf(node, leaves.add(weights));
        } else {
            tree.split(node, full.test(source));
            sources.insert(sources.end(), {full.leftChild(source), full.leftChild(source) + 1});
        }
    }
    return {std::move(tree), std::move(leaves)};
}

class RepTreeLearner final : public TreeLearner {
public:
    explicit RepTreeLearner(const Params& params) : m_options(treeOptions(params)), m_folds(params.integer("folds")) {}

    ModelPtr grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed seed,
                  const std::stop_token& stop) const override
    {
        const Parts parts = holdBack(data, cases, m_folds, seed.child(0));
        const ClassTree full = ClassTree::grow(data, parts.growing, m_options, seed.child(1), stop);
        return std::make_shared<const ClassTree>(pruned(full.shape(),
                                                        classWeights(full.shape(), data, parts.growing, stop),
                                                        classWeights(full.shape(), data, parts.pruning, stop)));
    }

    Cost growingCost(const Shape& shape) const override
    {
        Shape growing = shape;
        growing.rows *= 1 - 1.0 / m_folds;
        const Cost full = CartLearner(m_options).growingCost(growing);
        // Pruning counts every class at every node, for both parts, and there is about a node for each row.
        const double counts = 2 * probabilityBytes(growing);
        return {full.seconds + 5e-10 * counts, full.bytes + counts};
    }

private:
    ClassTreeOptions m_options;
    int m_folds;
};

} // namespace

LearnerSpec repTreeSpec()
{
    return {"rep-tree",
            tr("Pruned tree"),
            tr("Trees"),
            tr("A binary tree grown on most of the rows and cut back wherever the rest do not bear it out."),
            {criterionParam(Criterion::Entropy), depthParam(0), leafSizeParam(2),
             Param::integer("folds", tr("Parts"), 3, 2, 100, tr("One of so many parts is held back for pruning."))},
            construct<RepTreeLearner>};
}

} // namespace cawpe
