#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/c45_tree.h"
#include "core/learners/trees/tree_learner.h"
#include "core/learners/trees/tree_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class C45Model final : public Model, public DescribedModel {
public:
    explicit C45Model(C45Tree tree) : m_tree(std::move(tree)) {}

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        Matrix probabilities(rows.size(), rows.classCount());
        m_tree.addProbabilities([&](int row, int feature) { return rows.value(row, feature); }, probabilities, stop);
        normaliseRows(probabilities);
        return probabilities;
    }

    ModelDescription describe(const DescriptionRequest& request) const override { return m_tree.describe(request); }

    void write(ModelWriter& out) const override
    {
        out.kind("c45");
        m_tree.write(out);
    }

private:
    C45Tree m_tree;
};

class C45Learner final : public TreeLearner {
public:
    explicit C45Learner(const Params& params)
        : m_options{.confidence = params.real("confidence"),
                    .leafSize = params.integer("leaf"),
                    .prunes = params.isOn("prune"),
                    .raisesSubtrees = params.isOn("raise"),
                    .learnsFromBlanks = params.isOn("blanks")}
    {
    }

    ModelPtr grow(const RankedRows& data, std::vector<WeightedRow> cases, Seed,
                  const std::stop_token& stop) const override
    {
        return std::make_shared<const C45Model>(C45Tree(data, std::move(cases), m_options, stop));
    }

    Cost growingCost(const Shape& shape) const override { return C45Tree::growingCost(shape); }

private:
    C45Options m_options;
};

} // namespace

ModelPtr readC45(ModelReader& in, const Dataset& data)
{
    return std::make_shared<const C45Model>(C45Tree::read(in, data.featureCount(), data.classCount()));
}

LearnerSpec c45Spec()
{
    return {
        "c45",
        tr("C4.5"),
        tr("Trees"),
        tr("A decision tree that splits by gain ratio and prunes the branches that it does not trust."),
        {Param::real("confidence", tr("Confidence"), 0.25, 0.001, 0.5, tr("Lower values prune harder.")),
         Param::integer("leaf", tr("Rows in a branch"), 2, 1, 100000,
                        tr("A split needs two branches with at least this many rows.")),
         Param::toggle("prune", tr("Prune"), true, tr("Cut back branches that probably fit noise.")),
         Param::toggle("raise", tr("Raise subtrees"), true, tr("Let pruning replace a node by its largest branch.")),
         Param::toggle(
             "blanks", tr("Learn from blanks"), true,
             tr("Let a split ask whether a cell is blank. Otherwise such a row is shared among all branches."))},
        construct<C45Learner>};
}

} // namespace cawpe
