#include "core/learners/ensembles/booster.h"

#include "core/kernels/exponentials.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/ensembles/tree_sum.h"
#include "core/learners/trees/cart.h"

namespace cawpe {
namespace {

/// A Newton step in a leaf of near-certain but wrong rows is almost unbounded, and would wreck the model.
constexpr double LargestStep = 10;
/// LogitBoost's bound on the working response (Friedman, Hastie and Tibshirani 2000).
constexpr float LargestResponse = 3;

} // namespace

Cost BoostOptions::cost(const Shape& shape) const
{
    const TreeLimits limits = tree.limits;
    const double leaves = std::min({std::exp2(limits.depth), limits.leaves > 0 ? limits.leaves : shape.rows,
                                    std::max(2.0, shape.rows / (4 * tree.leafSize))});
    const double levels = std::log2(leaves);
    const double trees = rounds * (shape.classes > 2 ? shape.classes : 1);
    const double features = std::ceil(featureShare * shape.features);
    const double bins = features * std::min<double>(tree.bins, shape.rows / 2);
    const double perRow = 10 + 5 * levels + 0.5 * rowShare * features * (1 + levels / 3);
    const double histograms = limits.leaves > 0 ? leaves : levels + 1;
    const Cost ranking = rankingCost(shape);
    return {ranking.seconds + 1.3e-9 * trees * (shape.rows * perRow + leaves * bins),
            ranking.bytes + 3 * probabilityBytes(shape) + 16 * bins * histograms + trees * (100 + 40 * leaves)};
}

Booster::Booster(const RankedRows& data, RegressionGrower& grower, const BoostOptions& options, Partition rows,
                 const std::vector<int>& classCounts)
    : m_data(data), m_grower(grower), m_options(options), m_rows(std::move(rows)), m_pulls(data.rowCount()),
      m_curvatures(data.rowCount()), m_ones(options.method == BoostMethod::Gradient ? data.rowCount() : 0, 1)
{
    for (int label = 0; label < std::ssize(classCounts); ++label) {
        const int count = classCounts[label];
        m_start.push_back(float(std::log(options.method == BoostMethod::Logit ? count > 0 : count)));
        if (count > 0)
            m_present.push_back(label);
    }
    m_scores = Matrix(int(m_present.size()), data.rowCount());
    for (int k = 0; k < m_scores.rows(); ++k)
        std::ranges::fill(m_scores.row(k), m_start[m_present[k]]);
    for (const int label : data.labels)
        m_places.push_back(int(std::ranges::lower_bound(m_present, label) - m_present.begin()));
    updateResiduals();
}

Matrix Booster::advance(Seed seed, const std::stop_token& stop)
{
    std::vector<int> rows = randomShare(int(m_rows.train.size()), m_options.rowShare, seed.named("rows"));
    for (int& row : rows)
        row = m_rows.train[row];
    for (int k = firstGrown(); k < std::ssize(m_present); ++k)
        m_trees.push_back(step(k, rows, randomShare(m_data.featureCount(), m_options.featureShare, seed.child(k)),
                               seed.named("cuts").child(k)));
    throwIfStopped(stop);
    updateResiduals();
    Matrix tested(int(m_rows.test.size()), m_data.classCount);
    for (int k = 0; k < std::ssize(m_present); ++k) {
        for (int i = 0; i < tested.rows(); ++i)
            tested(i, m_present[k]) =
                std::max(0.0F, m_residuals(k, m_rows.test[i]) + float(m_places[m_rows.test[i]] == k));
    }
    return tested;
}

ModelPtr Booster::modelOf(std::span<const Booster* const> boosters)
{
    const Booster& first = *boosters.front();
    const std::vector grown(first.m_present.begin() + first.firstGrown(), first.m_present.end());
    std::vector<RegressionTree> trees;
    for (std::size_t round = 0; round < first.m_keptTrees; round += grown.size()) {
        for (const Booster* booster : boosters) {
            for (const RegressionTree& tree : std::span(booster->m_trees).subspan(round, grown.size())) {
                for (double& value : trees.emplace_back(tree).leafValues)
                    value /= double(boosters.size());
            }
        }
    }
    return std::make_shared<const TreeSum>(first.m_start, grown, std::move(trees));
}

void Booster::updateResiduals()
{
    m_residuals = m_scores;
    kernels::softmaxResiduals({m_residuals.data(), m_residuals.cols()}, m_residuals.rows(), m_residuals.cols(),
                              m_places.data());
}

RegressionTree Booster::step(int k, std::vector<int> rows, const std::vector<int>& features, Seed seed)
{
    const float leastCurvature = m_options.method == BoostMethod::Logit ? 1 / LargestResponse : 0;
    std::ranges::transform(m_residuals.row(k), m_pulls.begin(), std::negate());
    std::ranges::transform(m_pulls, m_curvatures.begin(), [leastCurvature](float pull) {
        const float miss = std::abs(pull);
        return miss * (1 - miss > leastCurvature ? 1 - miss : leastCurvature);
    });
    RegressionTree tree =
        m_grower.grow(m_pulls, m_options.method == BoostMethod::Gradient ? m_ones : m_curvatures, rows, features, seed);
    const std::span<const int> leaves = m_grower.leaves();
    std::vector<double> curvatures(tree.leafValues.size(), m_options.tree.penalty + 1e-100);
    // The grower has left each leaf's rows together.
    for (auto row = rows.begin(); row != rows.end();) {
        const int leaf = leaves[*row];
        double pull = 0;
        double curvature = 0;
        for (; row != rows.end() && leaves[*row] == leaf; ++row) {
            pull += m_pulls[*row];
            curvature += m_curvatures[*row];
        }
        tree.leafValues[leaf] += pull;
        curvatures[leaf] += curvature;
    }
    const auto classes = double(m_present.size());
    const double shrink = m_options.rate * (classes == 2 ? 1 : (classes - 1) / classes);
    std::ranges::transform(tree.leafValues, curvatures, tree.leafValues.begin(), [&](double pull, double curvature) {
        return shrink * std::clamp(pull / curvature, -LargestStep, LargestStep);
    });
    for (int row = 0; row < m_data.rowCount(); ++row)
        m_scores(k, row) += float(tree.leafValues[leaves[row]]);
    return tree;
}

ModelPtr fitBoosted(const Rows& train, const BoostOptions& options, Seed seed, const std::stop_token& stop)
{
    const RankedRows data(train, stop);
    RegressionGrower grower(data, options.tree, stop);
    Booster booster(data, grower, options, {.train = indices(train.size())}, train.classCounts());
    for (int round = 0; round < options.rounds; ++round)
        booster.advance(seed.child(round), stop);
    booster.keep();
    return Booster::modelOf(std::array{&booster});
}

} // namespace cawpe
