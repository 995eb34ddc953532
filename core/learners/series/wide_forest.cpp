#include "core/learners/series/wide_forest.h"

#include "core/kernels/random_cuts.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

using kernels::CutRun;

constexpr int FractionStretches = 4096;

} // namespace

class WideTreeGrower::Splitter {
public:
    using Region = std::span<int>;

    Splitter(const WideTreeGrower& data, Seed seed, const std::stop_token& stop)
        : m_data(data), m_stop(stop), m_rng(seed), m_starts(data.m_runs), m_leaves(data.m_classes)
    {
    }

    std::optional<TreeSplit> findSplit(Region rows)
    {
        if (isPure(rows))
            return {};
        throwIfStopped(m_stop);
        m_classEnds.clear();
        for (int i = 1; i <= int(rows.size()); ++i) {
            if (i == int(rows.size()) || label(rows[i]) != label(rows[i - 1]))
                m_classEnds.push_back(i);
        }
        const int features = m_data.m_cells.cols() - CutRun + 1;
        for (int& start : m_starts)
            start = m_rng.below(features);
        m_cut = bestCut(rows, m_starts);
        // If those drawn are all constant, the first run that is not will do.
        for (int start = 0; m_cut.column < 0 && start < features; start += CutRun)
            m_cut = bestCut(rows, std::span(&start, 1));
        if (m_cut.column < 0)
            return {};
        return TreeSplit{{m_cut.threshold, m_data.m_features[m_cut.column], false, false}, 0};
    }

    /// Growth is depth first, so the cut is the one just found. Both sides stay in class order.
    std::array<Region, 2> divide(Region rows, const TreeTest&, bool)
    {
        m_right.resize(rows.size());
        std::size_t left = 0;
        std::size_t right = 0;
        for (const int row : rows) {
            const bool goesRight = m_data.m_cells(row, m_cut.column) > m_cut.threshold;
            rows[left] = m_right[right] = row;
            left += !goesRight;
            right += goesRight;
        }
        std::copy_n(m_right.begin(), right, rows.subspan(left).begin());
        return {rows.first(left), rows.subspan(left)};
    }

    int makeLeaf(Region rows)
    {
        if (isPure(rows))
            return label(rows.front());
        std::vector<double> counts(m_data.m_classes);
        for (const int row : rows)
            ++counts[label(row)];
        return m_leaves.add(counts);
    }

    LeafShares takeLeaves() { return std::move(m_leaves); }

private:
    int label(int row) const { return m_data.m_labels[row]; }
    bool isPure(Region rows) const { return label(rows.front()) == label(rows.back()); }

    kernels::RandomCut bestCut(Region rows, std::span<const int> starts)
    {
        const Matrix& cells = m_data.m_cells;
        return kernels::bestRandomCut(
            {cells.data(), cells.cols(), rows.data(), m_classEnds.data(), int(m_classEnds.size())}, starts.data(),
            int(starts.size()), &m_data.m_fractions[m_rng.below(FractionStretches)]);
    }

    const WideTreeGrower& m_data;
    const std::stop_token& m_stop;
    Rng m_rng;
    std::vector<int> m_starts;
    std::vector<int> m_classEnds;
    std::vector<int> m_right;
    kernels::RandomCut m_cut{};
    LeafShares m_leaves;
};

WideTreeGrower::WideTreeGrower(MatrixView features, std::vector<int> labels, int classes, Seed seed,
                               const std::stop_token& stop)
    : m_features(indices(features.rows())), m_cells(features.cols(), features.rows() + CutRun - 1),
      m_labels(std::move(labels)), m_classes(classes),
      m_runs(std::max((features.rows() / 10 + CutRun / 2) / CutRun, 1)),
      m_fractions(FractionStretches + m_runs * CutRun)
{
    Rng rng(seed);
    rng.shuffle(m_features);
    for (int column = 0; column < CutRun - 1; ++column)
        m_features.push_back(m_features[column]);
    for (int row = 0; row < m_cells.rows(); ++row) {
        throwIfStopped(stop);
        std::ranges::transform(m_features, m_cells.row(row).begin(),
                               [&](int feature) { return features(feature, row); });
    }
    std::ranges::generate(m_fractions, [&] { return float(rng.uniform()); });
}

ClassTree WideTreeGrower::grow(std::span<const int> rows, Seed seed, const std::stop_token& stop) const
{
    std::vector<int> places(m_classes);
    for (const int row : rows)
        ++places[m_labels[row]];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
    std::vector<int> byClass(rows.size());
    for (const int row : rows)
        byClass[places[m_labels[row]]++] = row;
    Splitter splitter(*this, seed, stop);
    Tree shape = growTree(splitter, Splitter::Region(byClass), {});
    return {std::move(shape), splitter.takeLeaves()};
}

void writeTrees(std::span<const ClassTree> trees, ModelWriter& out)
{
    out.count(trees.size());
    for (const ClassTree& tree : trees)
        tree.writeNodes(out);
}

std::vector<ClassTree> readTrees(ModelReader& in, int features, int classes)
{
    std::vector<ClassTree> trees;
    for (int left = in.count(); left > 0; --left)
        trees.push_back(ClassTree::read(in, features, classes));
    return trees;
}

Matrix treeVotes(std::span<const ClassTree> trees, MatrixView features, int classes, const std::stop_token& stop)
{
    Matrix votes(features.cols(), classes);
    for (const ClassTree& tree : trees) {
        throwIfStopped(stop);
        tree.addProbabilities([&](int row, int feature) { return features(feature, row); }, votes);
    }
    return votes;
}

void addTreeVotes(const ClassTree& tree, MatrixView features, std::span<const int> rows, Matrix& votes)
{
    Matrix shares(int(rows.size()), votes.cols());
    tree.addProbabilities([&](int i, int feature) { return features(feature, rows[i]); }, shares);
    addToPickedRows(votes, rows, shares);
}

} // namespace cawpe
