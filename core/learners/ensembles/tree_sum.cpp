#include "core/learners/ensembles/tree_sum.h"

#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {

Matrix TreeSum::startingScores(const Rows& rows) const
{
    Matrix scores(rows.size(), rows.classCount());
    for (int row = 0; row < rows.size(); ++row)
        std::ranges::copy(m_start, scores.row(row).begin());
    return scores;
}

void TreeSum::addStage(int stage, const Rows& rows, Matrix& scores, const std::stop_token& stop) const
{
    const RegressionTree* tree = &m_trees[stage * m_grown.size()];
    for (const int label : m_grown) {
        throwIfStopped(stop);
        tree++->predict(rows, [&](int row, double value) { scores(row, label) += float(value); });
    }
}

void TreeSum::write(ModelWriter& out) const
{
    out.kind("additive-trees");
    for (const float score : m_start)
        out.real(score);
    out.integers(m_grown);
    out.count(m_trees.size());
    for (const RegressionTree& tree : m_trees) {
        out.doubles(tree.leafValues);
        tree.shape.write(out);
    }
}

ModelPtr readTreeSum(ModelReader& in, const Dataset& data)
{
    std::vector<float> start(data.classCount());
    std::ranges::generate(start, [&] { return float(in.anyReal()); });
    std::vector<int> grown = in.integers(0, data.classCount() - 1);
    std::vector<RegressionTree> trees;
    for (int left = in.count(); left > 0; --left) {
        std::vector<double> values = in.doubles();
        Tree shape = Tree::read(in, data.featureCount(), int(values.size()));
        trees.push_back({.shape = std::move(shape), .leafValues = std::move(values)});
    }
    ModelReader::require(!grown.empty() && trees.size() % grown.size() == 0);
    return std::make_shared<const TreeSum>(std::move(start), std::move(grown), std::move(trees));
}

} // namespace cawpe
