#include "core/learners/ensembles/booster.h"

#include "core/learners/ensembles/additive_model.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/trees/cart.h"

namespace cawpe {
namespace {

/// A Newton step in a leaf of near-certain but wrong rows is almost unbounded, and would wreck the model.
constexpr double LargestStep = 10;
/// LogitBoost's bound on the working response (Friedman, Hastie and Tibshirani 2000).
constexpr double LargestResponse = 3;

/// One confident mistake must not decide when boosting stops.
constexpr float LeastProbability = 1e-6F;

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

Booster::Booster(const RankedRows& data, RegressionGrower& grower, const BoostOptions& options,
                 std::vector<int> learned, const std::vector<int>& classCounts)
    : m_data(data), m_grower(grower), m_options(options), m_learned(std::move(learned)), m_pulls(data.rowCount()),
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
    updateProbabilities({});
}

void Booster::addRound(Seed seed, const std::stop_token& stop)
{
    std::vector<int> rows = randomShare(int(m_learned.size()), m_options.rowShare, seed.named("rows"));
    for (int& row : rows)
        row = m_learned[row];
    for (int k = firstGrown(); k < std::ssize(m_present); ++k)
        m_trees.push_back(step(k, rows, randomShare(m_data.featureCount(), m_options.featureShare, seed.child(k)),
                               seed.named("cuts").child(k)));
    updateProbabilities(stop);
}

double Booster::loss(std::span<const int> rows) const
{
    double sum = 0;
    for (const int row : rows)
        sum -= std::log(std::max(1 - m_wrong[row], LeastProbability));
    return sum;
}

ModelPtr Booster::modelOf(std::span<const Booster> boosters, int rounds)
{
    const Booster& first = boosters.front();
    const std::vector grown(first.m_present.begin() + first.firstGrown(), first.m_present.end());
    std::vector<RegressionTree> trees;
    for (int round = 0; round < rounds; ++round) {
        for (const Booster& booster : boosters) {
            for (const RegressionTree& tree : std::span(booster.m_trees).subspan(round * grown.size(), grown.size())) {
                for (double& value : trees.emplace_back(tree).leafValues)
                    value /= double(boosters.size());
            }
        }
    }
    return std::make_shared<const AdditiveModel>(first.m_start, grown, std::move(trees));
}

void Booster::updateProbabilities(const std::stop_token& stop)
{
    m_probabilities = m_scores;
    std::vector<float> tops(m_scores.cols(), -std::numeric_limits<float>::infinity());
    std::vector<float> totals(m_scores.cols());
    for (int k = 0; k < m_scores.rows(); ++k)
        std::ranges::transform(tops, m_scores.row(k), tops.begin(), [](float a, float b) { return std::max(a, b); });
    for (int k = 0; k < m_scores.rows(); ++k) {
        throwIfStopped(stop);
        for (int row = 0; row < m_scores.cols(); ++row)
            totals[row] += m_probabilities(k, row) = std::exp(std::max(m_scores(k, row) - tops[row], -60.0F));
    }
    // Each row's probability of being wrong is summed apart, because 1 - p rounds to 0 long before it is 0.
    m_wrong.assign(m_scores.cols(), 0);
    for (int k = 0; k < m_scores.rows(); ++k) {
        for (int row = 0; row < m_scores.cols(); ++row) {
            m_probabilities(k, row) /= totals[row];
            m_wrong[row] += m_probabilities(k, row) * float(m_data.labels[row] != m_present[k]);
        }
    }
}

void Booster::setGradients(int k)
{
    const double leastCurvature = m_options.method == BoostMethod::Logit ? 1 / LargestResponse : 0;
    for (int row = 0; row < m_data.rowCount(); ++row) {
        const std::array<double, 2> pulls{-m_probabilities(k, row), m_wrong[row]};
        m_pulls[row] = pulls[m_data.labels[row] == m_present[k]];
        const double miss = std::abs(m_pulls[row]);
        m_curvatures[row] = miss * std::max(1 - miss, leastCurvature);
    }
}

RegressionTree Booster::step(int k, std::vector<int> rows, const std::vector<int>& features, Seed seed)
{
    setGradients(k);
    RegressionTree tree =
        m_grower.grow(m_pulls, m_options.method == BoostMethod::Gradient ? m_ones : m_curvatures, rows, features, seed);
    const std::span<const int> leaves = m_grower.leaves();
    std::vector<double> curvatures(tree.leafValues.size(), m_options.tree.penalty + 1e-100);
    for (const int row : rows) {
        tree.leafValues[leaves[row]] += m_pulls[row];
        curvatures[leaves[row]] += m_curvatures[row];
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
    Booster booster(data, grower, options, indices(train.size()), train.classCounts());
    for (int round = 0; round < options.rounds; ++round)
        booster.addRound(seed.child(round), stop);
    return Booster::modelOf({&booster, 1}, options.rounds);
}

} // namespace cawpe
