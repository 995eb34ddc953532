#pragma once

#include "core/learners/ensembles/staged_model.h"
#include "core/learners/trees/regression_tree.h"

namespace cawpe {

/// A sum of trees for each class's log-score: the model of gradient boosting, LogitBoost and XGBoost.
class TreeSum final : public StagedModel {
public:
    /// `start` has each class's first score, which is minus infinity if training never saw it. Each round has a tree
    /// for each class in `grown`. Of two classes, only the second needs them.
    TreeSum(std::vector<float> start, std::vector<int> grown, std::vector<RegressionTree> trees)
        : m_start(std::move(start)), m_grown(std::move(grown)), m_trees(std::move(trees))
    {
    }

    int stageCount() const override { return int(m_trees.size() / m_grown.size()); }
    void write(ModelWriter& out) const override;

private:
    Matrix startingScores(const Rows& rows) const override;
    void addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const override;
    void toProbabilities(Matrix& scores) const override { softmaxRows(scores); }

    std::vector<float> m_start;
    std::vector<int> m_grown;
    std::vector<RegressionTree> m_trees;
};

} // namespace cawpe
