#pragma once

#include "core/learners/description.h"
#include "core/learners/trees/cut_scanner.h"
#include "core/learners/trees/leaf_shares.h"
#include "core/learners/trees/tree.h"

namespace cawpe {

struct ClassTreeOptions {
    Criterion criterion = Criterion::Gini;
    TreeLimits limits;
    /// The least weight in a leaf. At 1, any case may stand alone however light it is.
    int leafSize = 1;
    /// How many random features a node tries, and more until one gains. 0 tries all.
    int features = 0;
    /// Tries one random threshold for each feature in place of the best, as extremely randomised trees do.
    bool randomCuts = false;
};

/// A binary classification tree. A categorical test parts one category from the rest. Missing cells go to the side
/// where they gained more or, if the node saw none, to the heavier side.
class ClassTree final : public Model, public DescribedModel {
public:
    ClassTree(Tree shape, LeafShares leaves) : m_shape(std::move(shape)), m_leaves(std::move(leaves)) {}
    /// `cases` is not empty. RankedRows::cases() makes them.
    static ClassTree grow(const RankedRows& data, std::vector<WeightedRow> cases, const ClassTreeOptions& options,
                          Seed seed, const std::stop_token& stop);
    static ClassTree read(ModelReader& in, int features, int classes);
    /// What read() reads: all but the name of its kind.
    void writeNodes(ModelWriter& out) const;

    void write(ModelWriter& out) const override;
    ModelDescription describe(const DescriptionRequest& request) const override;
    Matrix predict(const Rows& rows, const std::stop_token& stop) const override;
    /// Adds each row's class shares to its row of `sums`. cell(row, feature) gives a value.
    template <typename Cell>
    void addProbabilities(Cell cell, Matrix& sums) const
    {
        m_shape.route(sums.rows(), cell, [&](int row, int leaf) { m_leaves.addTo(sums.row(row), leaf); });
    }
    void addProbabilities(const Rows& rows, Matrix& sums, const std::stop_token& stop) const;
    const Tree& shape() const { return m_shape; }

private:
    Tree m_shape;
    LeafShares m_leaves;
};

} // namespace cawpe
