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

struct RotatedTree {
    Rotation rotation;
    C45Tree tree;
};

class RotationForest final : public EncodedModel {
public:
    RotationForest(std::vector<RotatedTree> members, int classes) : m_members(std::move(members)), m_classes(classes) {}

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix sums(inputs.rows(), m_classes);
        for (const RotatedTree& member : m_members) {
            const auto cell = [&](int row, int axis) { return member.rotation.along(axis, inputs.row(row)); };
            member.tree.addProbabilities(cell, sums, stop);
        }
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

class RotationForestLearner final : public NumericLearner {
public:
    explicit RotationForestLearner(const Params& params)
        : NumericLearner(Scaling::MinMax), m_trees(params.integer("trees"))
    {
    }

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
        const std::vector<std::vector<int>> byClass = examples.byClass();
        std::vector<RotatedTree> members;
        for (int member = 0; member < m_trees; ++member) {
            Rotation rotation(examples.inputs, byClass, seed.child(member), stop);
            const RankedRows data(rotated(rotation, examples.inputs, stop), examples.labels, examples.classes, stop);
            members.push_back({std::move(rotation), C45Tree(data, data.cases(), {}, stop)});
        }
        return std::make_unique<const RotationForest>(std::move(members), examples.classes);
    }

    int m_trees;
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
            {treeCountParam(10)},
            construct<RotationForestLearner>};
}

} // namespace cawpe
