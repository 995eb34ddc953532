#include "core/learners/ensembles/additive_model.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// A Newton step in a leaf of near-certain but wrong rows is almost unbounded, and would wreck the model.
constexpr double LargestStep = 10;
/// LogitBoost's bound on the working response (Friedman, Hastie and Tibshirani 2000).
constexpr double LargestResponse = 3;

enum class Method {
    /// Splits by least squares on the gradient (Friedman 2001).
    Gradient,
    /// Splits with each row weighted by its curvature.
    Newton,
    /// As Newton, with a bounded response and a start from equal probabilities.
    Logit,
};

struct BoostOptions {
    Method method;
    int rounds;
    double rate;
    RegressionOptions tree;
    double rowShare = 1;
    double featureShare = 1;
};

class Booster {
public:
    Booster(const Rows& train, const BoostOptions& options, const std::stop_token& stop)
        : m_options(options), m_stop(stop), m_data(train, stop), m_grower(m_data, options.tree, stop),
          m_pulls(train.size()), m_curvatures(train.size()), m_ones(train.size(), 1)
    {
        const std::vector<int> counts = train.classCounts();
        for (int label = 0; label < train.classCount(); ++label) {
            m_start.push_back(float(std::log(options.method == Method::Logit ? counts[label] > 0 : counts[label])));
            if (counts[label] > 0)
                m_present.push_back(label);
        }
        m_scores = Matrix(int(m_present.size()), train.size());
        for (int k = 0; k < m_scores.rows(); ++k)
            std::ranges::fill(m_scores.row(k), m_start[m_present[k]]);
    }

    ModelPtr run(Seed seed)
    {
        const int classes = int(m_present.size());
        const int first = classes == 2 ? 1 : 0;
        std::vector<RegressionTree> trees;
        for (int round = 0; round < m_options.rounds; ++round) {
            updateProbabilities();
            const Seed roundSeed = seed.child(round);
            const std::vector<int> rows = randomShare(m_data.rowCount(), m_options.rowShare, roundSeed.named("rows"));
            for (int k = first; k < classes; ++k)
                trees.push_back(
                    step(k, rows, randomShare(m_data.featureCount(), m_options.featureShare, roundSeed.child(k))));
        }
        return std::make_shared<const AdditiveModel>(m_start, std::vector(m_present.begin() + first, m_present.end()),
                                                     std::move(trees));
    }

private:
    void updateProbabilities()
    {
        m_probabilities = m_scores;
        std::vector<float> tops(m_scores.cols(), -std::numeric_limits<float>::infinity());
        std::vector<float> totals(m_scores.cols());
        for (int k = 0; k < m_scores.rows(); ++k)
            std::ranges::transform(tops, m_scores.row(k), tops.begin(),
                                   [](float a, float b) { return std::max(a, b); });
        for (int k = 0; k < m_scores.rows(); ++k) {
            throwIfStopped(m_stop);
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

    void setGradients(int k)
    {
        const double leastCurvature = m_options.method == Method::Logit ? 1 / LargestResponse : 0;
        for (int row = 0; row < m_data.rowCount(); ++row) {
            const std::array<double, 2> pulls{-m_probabilities(k, row), m_wrong[row]};
            m_pulls[row] = pulls[m_data.labels[row] == m_present[k]];
            const double miss = std::abs(m_pulls[row]);
            m_curvatures[row] = miss * std::max(1 - miss, leastCurvature);
        }
    }

    RegressionTree step(int k, std::vector<int> rows, const std::vector<int>& features)
    {
        setGradients(k);
        RegressionTree tree =
            m_grower.grow(m_pulls, m_options.method == Method::Gradient ? m_ones : m_curvatures, rows, features);
        const std::span<const int> leaves = m_grower.leaves();
        std::vector<double> curvatures(tree.leafValues.size(), m_options.tree.penalty + 1e-100);
        for (const int row : rows) {
            tree.leafValues[leaves[row]] += m_pulls[row];
            curvatures[leaves[row]] += m_curvatures[row];
        }
        const auto classes = double(m_present.size());
        const double shrink = m_options.rate * (classes == 2 ? 1 : (classes - 1) / classes);
        std::ranges::transform(tree.leafValues, curvatures, tree.leafValues.begin(),
                               [&](double pull, double curvature) {
                                   return shrink * std::clamp(pull / curvature, -LargestStep, LargestStep);
                               });
        for (int row = 0; row < m_data.rowCount(); ++row)
            m_scores(k, row) += float(tree.leafValues[leaves[row]]);
        return tree;
    }

    const BoostOptions& m_options;
    const std::stop_token& m_stop;
    RankedRows m_data;
    RegressionGrower m_grower;
    std::vector<float> m_start;
    std::vector<int> m_present;
    /// Both are present classes x rows.
    Matrix m_scores;
    Matrix m_probabilities;
    std::vector<float> m_wrong;
    std::vector<double> m_pulls;
    std::vector<double> m_curvatures;
    std::vector<double> m_ones;
};

class BoostingLearner final : public Learner {
public:
    explicit BoostingLearner(const BoostOptions& options) : m_options(options) {}

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop,
                                      [&](const Rows& coded) { return Booster(coded, m_options, stop).run(seed); });
    }

    Cost cost(const Shape& shape) const override
    {
        const TreeLimits limits = m_options.tree.limits;
        const double leaves = std::min({std::exp2(limits.depth), limits.leaves > 0 ? limits.leaves : shape.rows,
                                        std::max(2.0, shape.rows / (4 * m_options.tree.leafSize))});
        const double levels = std::log2(leaves);
        const double trees = m_options.rounds * (shape.classes > 2 ? shape.classes : 1);
        const double features = std::ceil(m_options.featureShare * shape.features);
        const double bins = features * std::min<double>(m_options.tree.bins, shape.rows / 2);
        const double perRow = 10 + 5 * levels + 0.5 * m_options.rowShare * features * (1 + levels / 3);
        const double histograms = limits.leaves > 0 ? leaves : levels + 1;
        const Cost ranking = rankingCost(shape);
        return {ranking.seconds + 1.3e-9 * trees * (shape.rows * perRow + leaves * bins),
                ranking.bytes + 3 * probabilityBytes(shape) + 16 * bins * histograms + trees * (100 + 40 * leaves)};
    }

private:
    BoostOptions m_options;
};

LearnerPtr gradientBoosting(const Params& params)
{
    const RegressionOptions tree{{params.integer("depth"), params.integer("leaves")},
                                 params.integer("leaf"),
                                 params.real("penalty"),
                                 params.integer("bins")};
    return std::make_shared<const BoostingLearner>(
        BoostOptions{params.text("split") == "newton" ? Method::Newton : Method::Gradient, params.integer("rounds"),
                     params.real("rate"), tree, params.real("rows"), params.real("columns")});
}

LearnerPtr logitBoost(const Params& params)
{
    const RegressionOptions tree{.limits = {.depth = params.integer("depth")}, .bins = params.integer("bins")};
    return std::make_shared<const BoostingLearner>(
        BoostOptions{Method::Logit, params.integer("rounds"), params.real("rate"), tree});
}

} // namespace

LearnerSpec gradientBoostingSpec()
{
    return {"gradient-boosting",
            tr("Gradient boosting"),
            tr("Boosting"),
            tr("Adds up small regression trees, each fitted to what the ones before it still get wrong."),
            {roundsParam(100), rateParam(0.1), depthParam(3, 1, 32), leafCountParam(), leafSizeParam(1),
             penaltyParam(0), rowShareParam(1), columnShareParam(1),
             Param::choice("split", tr("Splits"), {"gradient", "newton"},
                           tr("Choose splits by the loss's gradient alone, or by its curvature too.")),
             binsParam(255)},
            gradientBoosting};
}

LearnerSpec logitBoostSpec()
{
    return {"logitboost",
            tr("LogitBoost"),
            tr("Boosting"),
            tr("Builds a logistic model as a sum of stumps, with one Newton step in each round."),
            {roundsParam(100), rateParam(1), depthParam(1, 1, 32), binsParam(255)},
            logitBoost};
}

} // namespace cawpe
