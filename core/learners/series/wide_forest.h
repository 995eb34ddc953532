#pragma once

#include "core/learners/trees/class_tree.h"

namespace cawpe {

/// Extremely randomised entropy trees that try a tenth of the features in each node, for matrices of many features and
/// no gaps. A vector lane takes each feature, which is far quicker there than the general tree builder.
class WideTreeGrower {
public:
    /// `features` is features x rows.
    WideTreeGrower(MatrixView features, std::vector<int> labels, int classes, Seed seed, const std::stop_token& stop);

    ClassTree grow(std::span<const int> rows, Seed seed, const std::stop_token& stop) const;

private:
    class Splitter;

    /// The feature in each column of m_cells: all of them shuffled, and again from the start to fill a last run.
    std::vector<int> m_features;
    Matrix m_cells;
    std::vector<int> m_labels;
    int m_classes;
    int m_runs;
    /// Random numbers, of which each node takes a random stretch.
    std::vector<float> m_fractions;
};

void writeTrees(std::span<const ClassTree> trees, ModelWriter& out);
std::vector<ClassTree> readTrees(ModelReader& in, int features, int classes);

/// The trees' summed class shares for each column of a features x rows matrix.
Matrix treeVotes(std::span<const ClassTree> trees, MatrixView features, int classes, const std::stop_token& stop);
/// Adds a tree's class shares for some columns of a features x rows matrix to those rows of `votes`.
void addTreeVotes(const ClassTree& tree, MatrixView features, std::span<const int> rows, Matrix& votes);

} // namespace cawpe
