#include "core/data/splitter.h"
#include "core/learners/ensembles/bagging.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/rotation.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/learners/trees/c45_tree.h"
#include "core/learners/trees/tree_learner.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// For an out-of-bag estimate, each run of so many trees leaves out the folds of one cross-validation.
constexpr int TreesInRun = 4;

struct RotatedTree {
    Rotation rotation;
    C45Tree tree;

    void addProbabilities(MatrixView inputs, Matrix& sums, const std::stop_token& stop) const
    {
        tree.addProbabilities([&](int row, int axis) { return rotation.along(axis, inputs.row(row)); }, sums, stop);
    }
};

class RotationForest final : public EncodedModel {
public:
    RotationForest(std::vector<RotatedTree> members, int classes, Matrix outOfBag = {})
        : m_members(std::move(members)), m_classes(classes), m_outOfBag(std::move(outOfBag))
    {
    }

    Matrix heldOut() const override { return m_outOfBag; }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix sums(inputs.rows(), m_classes);
        for (const RotatedTree& member : m_members)
            member.addProbabilities(inputs, sums, stop);
        normaliseRows(sums);
        return sums;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("rotation-forest");
        out.count(m_members.size());
        for (const RotatedTree& member : m_members) {
            member.rotation.write(out);
            member.tree.write(out);
        }
    }

private:
    std::vector<RotatedTree> m_members;
    int m_classes;
    Matrix m_outOfBag;
};

/// Axes x rows.
Matrix rotated(const Rotation& rotation, MatrixView inputs, const std::stop_token& stop)
{
    Matrix cells(rotation.axisCount(), inputs.rows());
    for (int axis = 0; axis < cells.rows(); ++axis) {
        throwIfStopped(stop);
        for (int row = 0; row < inputs.rows(); ++row)
            cells(axis, row) = rotation.along(axis, inputs.row(row));
    }
    return cells;
}

RotatedTree growRotatedTree(const Examples& examples, Seed seed, const std::stop_token& stop)
{
    Rotation rotation(examples.inputs, examples.byClass(), seed, stop);
    const RankedRows data(rotated(rotation, examples.inputs, stop), examples.labels, examples.classes, stop);
    return {std::move(rotation), C45Tree(data, data.cases(), {}, stop)};
}

class RotationForestLearner final : public NumericLearner {
public:
    explicit RotationForestLearner(const Params& params)
        : NumericLearner(Scaling::MinMax), m_trees(params.integer("trees")),
          m_leavesOut(params.isOn("oob") && m_trees >= TreesInRun)
    {
    }

    bool estimatesItself() const override { return m_leavesOut; }

    Cost cost(const Shape& shape) const override
    {
        const Shape encoded{shape.rows, shape.inputs + 2, shape.inputs + 2, shape.classes};
        const Cost ranking = rankingCost(encoded);
        const Cost growing = C45Tree::growingCost(encoded);
        // Rotated values are nearly all distinct, which makes a tree slower than on most tables.
        return withEncoding(
            shape, {m_trees * (ranking.seconds + 2 * growing.seconds), 1.4 * ranking.bytes + m_trees * growing.bytes});
    }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        std::vector<RotatedTree> members;
        Matrix outOfBag(m_leavesOut ? examples.size() : 0, examples.classes);
        Folds folds;
        for (int member = 0; member < m_trees; ++member) {
            const int fold = member % TreesInRun;
            if (m_leavesOut && fold == 0)
                folds = Folds(examples.labels, {.groups = examples.facts.groups}, TreesInRun,
                              seed.named("folds").child(member));
            if (fold >= folds.count() || folds.train(fold).empty()) {
                members.push_back(growRotatedTree(examples, seed.child(member), stop));
                continue;
            }
            members.push_back(growRotatedTree(examples.subset(folds.train(fold)), seed.child(member), stop));
            const std::vector<int> left = folds.test(fold);
            Matrix probabilities(int(left.size()), examples.classes);
            members.back().addProbabilities(pickRows(examples.inputs, left), probabilities, stop);
            addToPickedRows(outOfBag, left, probabilities);
        }
        normaliseRows(outOfBag);
        return std::make_unique<const RotationForest>(std::move(members), examples.classes, std::move(outOfBag));
    }

    int m_trees;
    bool m_leavesOut;
};

} // namespace

EncodedModelPtr readRotationForest(ModelReader& in, EncodedShape shape)
{
    std::vector<RotatedTree> members;
    for (int left = in.count(); left > 0; --left) {
        Rotation rotation(in, shape.inputs);
        C45Tree tree = C45Tree::read(in, rotation.axisCount(), shape.classes);
        members.push_back({.rotation = std::move(rotation), .tree = std::move(tree)});
    }
    return std::make_unique<const RotationForest>(std::move(members), shape.classes);
}

LearnerSpec rotationForestSpec()
{
    return {"rotation-forest",
            tr("Rotation forest"),
            tr("Forests and bagging"),
            tr("Averages C4.5 trees, each grown on its own random rotation of the features, so that cuts can slant."),
            {treeCountParam(10), outOfBagParam()},
            construct<RotationForestLearner>};
}

} // namespace cawpe
