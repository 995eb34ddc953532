#include "core/learners/series/ridge.h"

#include "core/data/splitter.h"
#include "core/learners/numeric/cholesky.h"
#include "core/learners/series/holdout.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/eigen_map.h"

#include <Eigen/Cholesky>
#include <boost/math/tools/minima.hpp>

namespace cawpe {
namespace {

constexpr int MostRowsInAPart = 3000;
constexpr int Penalties = 10;

struct Scaling {
    std::vector<float> means;
    std::vector<float> factors;
};

/// Centres each row and scales it to unit length. A constant one becomes zeros.
Scaling standardise(Matrix& features, const std::stop_token& stop)
{
    Scaling scaling;
    for (int feature = 0; feature < features.rows(); ++feature) {
        throwIfStopped(stop);
        auto values = eigen(features).row(feature).array();
        const float mean = values.mean();
        values -= mean;
        const float squares = values.square().sum();
        const float factor = squares > 1e-10F * float(features.cols()) ? 1 / std::sqrt(squares) : 0;
        values *= factor;
        scaling.means.push_back(mean);
        scaling.factors.push_back(factor);
    }
    return scaling;
}

/// The products of the columns, in the lower triangle.
Matrix lowerGram(MatrixView features, const std::stop_token& stop)
{
    Matrix gram(features.cols(), features.cols());
    inRuns(features.rows(), 256, stop, [&](int first, int count) {
        updateLower(block(features).someRows(first, count).transposed(), target(gram), Store::Add, stop);
    });
    return gram;
}

/// Both are classes x rows.
struct DualFit {
    Matrix coefficients;
    /// Each target less its leave-one-out prediction.
    Matrix residuals;
};

/// Replaces the residuals of a group's rows by those of a fit without the whole group (Pahikkala and others 2006).
/// The inverse of the penalised Gram matrix is M'M less `shift` in every cell, where `inverse` is M.
void leaveGroupOut(DualFit& fit, const std::vector<int>& group, const Matrix& inverse, float shift,
                   const std::stop_token& stop)
{
    Matrix columns(inverse.rows() - group.front(), int(group.size()));
    eigen(columns) = eigen(inverse).bottomRows(columns.rows())(Eigen::indexing::all, group);
    const Matrix gram = lowerGram(columns, stop);
    const Eigen::MatrixXd own = eigen(gram).cast<double>().array() - shift;
    const Eigen::MatrixXd coefficients =
        eigen(fit.coefficients)(Eigen::indexing::all, group).transpose().cast<double>();
    const Eigen::MatrixXd residuals = own.ldlt().solve(coefficients);
    eigen(fit.residuals)(Eigen::indexing::all, group) = residuals.transpose().cast<float>();
}

/// `targets` is classes x rows, and centred as the features were.
DualFit bestDualFit(Matrix gram, const Matrix& targets, const std::vector<std::vector<int>>& groups,
                    const std::stop_token& stop)
{
    // Centring makes the constant vector an eigenvector of eigenvalue 0. Lifting it keeps the matrix well conditioned,
    // and its share is taken out of the leverages again, which leaves the intercept unpenalised.
    const auto rows = float(gram.rows());
    const float trace = eigen(gram).trace();
    eigen(gram).array() += trace / (rows * rows);
    DualFit best{Matrix(targets.rows(), targets.cols()), targets};
    double leastError = std::numeric_limits<double>::infinity();
    for (int step = 0; step < Penalties; ++step) {
        const float penalty = 1000 * std::pow(1e-6F, float(step) / (Penalties - 1));
        if (penalty < 1e-6F * trace)
            break; // Single precision no longer tells it from rounding.
        const Matrix inverse = inverseCholesky(gram, penalty, stop);
        const Matrix half = lowerTimes(block(inverse), block(targets).transposed(), stop);
        DualFit fit{product(block(half).transposed(), block(inverse), stop)};
        const float shift = 1 / (trace + rows * penalty);
        Eigen::RowVectorXf diagonal = Eigen::RowVectorXf::Constant(gram.rows(), -shift);
        for (int row = 0; row < gram.rows(); ++row)
            diagonal.head(row + 1) += eigen(inverse).row(row).head(row + 1).cwiseAbs2();
        fit.residuals = fit.coefficients;
        eigen(fit.residuals).array().rowwise() /= diagonal.array().max(1e-20F);
        for (const std::vector<int>& group : groups) {
            if (group.size() > 1 && groups.size() > 1)
                leaveGroupOut(fit, group, inverse, shift, stop);
        }
        if (const double error = eigen(fit.residuals).squaredNorm(); error < leastError) {
            leastError = error;
            best = std::move(fit);
        }
    }
    return best;
}

struct Part {
    Matrix weights;
    std::vector<float> intercepts;
    /// rows x classes.
    Matrix heldOutScores;
};

Part fitPart(Matrix features, const std::vector<int>& labels, const RowFacts& facts, int classes,
             const std::stop_token& stop)
{
    const Scaling scaling = standardise(features, stop);
    Matrix targets(classes, features.cols(), -1);
    for (int row = 0; row < targets.cols(); ++row)
        targets(labels[row], row) = 1;
    const Eigen::VectorXf means = eigen(targets).rowwise().mean();
    eigen(targets).colwise() -= means;
    const DualFit dual =
        bestDualFit(lowerGram(features, stop), targets, positionsByGroup(facts, features.cols()), stop);

    Part part{transposed(product(block(features), block(dual.coefficients).transposed(), stop), stop)};
    for (int label = 0; label < classes; ++label) {
        const std::span<float> weights = part.weights.row(label);
        std::ranges::transform(weights, scaling.factors, weights.begin(), std::multiplies());
        part.intercepts.push_back(
            float(means[label] - std::inner_product(weights.begin(), weights.end(), scaling.means.begin(), 0.0)));
    }
    part.heldOutScores = Matrix(targets.cols(), classes);
    eigen(part.heldOutScores) = ((eigen(targets) - eigen(dual.residuals)).colwise() + means).transpose();
    return part;
}

/// The factor on the scores that gives the least log loss. The targets are smoothed as Platt's are, so that scores
/// which make no error still give a finite one.
float fitSharpness(const Matrix& scores, const std::vector<int>& labels)
{
    const float doubt = 1.0F / float(scores.rows() + 2);
    const Eigen::ArrayXXf gaps = eigen(scores).colwise() - eigen(scores).rowwise().maxCoeff();
    double expectedGap = doubt * gaps.sum() / float(scores.cols());
    for (int row = 0; row < scores.rows(); ++row)
        expectedGap += (1 - doubt) * gaps(row, labels[row]);
    const auto loss = [&](double sharpness) {
        return (gaps * float(sharpness)).exp().rowwise().sum().log().cast<double>().sum() - sharpness * expectedGap;
    };
    return float(boost::math::tools::brent_find_minima(loss, 0.1, 30.0, 10).first);
}

/// The rows that are left out together, as groups.
RowFacts leftOutTogether(const std::vector<int>& labels, const RowFacts& facts)
{
    if (!facts.groups.empty() || facts.times.empty())
        return {.groups = facts.groups};
    std::vector<int> blocks = Folds(labels, facts, HoldoutFolds, {}).foldOf();
    for (int& block : blocks)
        block -= Folds::NeverHeldOut;
    return {.groups = std::move(blocks)};
}

} // namespace

Ridge Ridge::read(ModelReader& in, int features, int classes)
{
    return {in.matrix(classes, features), in.floats(classes)};
}

void Ridge::write(ModelWriter& out) const
{
    out.matrix(m_weights);
    out.floats(m_intercepts);
}

Cost Ridge::cost(double rows, double features)
{
    const double part = std::min<double>(rows, MostRowsInAPart);
    return {rows * (part * (features + 7 * part) * 1.2e-11 + features * 2e-9), 4 * part * (features + 3 * part)};
}

Matrix Ridge::scores(MatrixView features) const
{
    Matrix scores = transposed(product(block(m_weights), block(features), {}), {});
    addToRows(scores, m_intercepts);
    return scores;
}

Matrix Ridge::probabilities(MatrixView features) const
{
    Matrix probabilities = scores(features);
    softmaxRows(probabilities);
    return probabilities;
}

RidgeFit fitRidge(const FeatureSource& features, const std::vector<int>& labels, const RowFacts& facts, int classes,
                  Seed seed, const std::stop_token& stop)
{
    const int partCount = (int(labels.size()) + MostRowsInAPart - 1) / MostRowsInAPart;
    const Folds partOf(labels, {}, partCount, seed);
    const RowFacts together = leftOutTogether(labels, facts);
    Matrix scores(int(labels.size()), classes);
    std::vector<Part> parts;
    for (int part = 0; part < partCount; ++part) {
        const std::vector<int> rows = partOf.test(part);
        parts.push_back(fitPart(features(rows), pickLabels(labels, rows), together.withRows(rows), classes, stop));
        addToPickedRows(scores, rows, parts.back().heldOutScores);
    }
    Matrix weights(classes, parts.front().weights.cols());
    std::vector<float> intercepts(classes);
    for (const Part& part : parts) {
        eigen(weights) += eigen(part.weights);
        std::ranges::transform(intercepts, part.intercepts, intercepts.begin(), std::plus());
    }
    // A row's score is its own part's leave-one-out score plus the other parts' plain ones, unless those have seen its
    // group.
    const int scoringParts = together.isEmpty() ? partCount : 1;
    for (int part = 0; part < partCount && scoringParts > 1; ++part) {
        Matrix otherWeights = weights;
        eigen(otherWeights) -= eigen(parts[part].weights);
        std::vector<float> otherIntercepts(classes);
        std::ranges::transform(intercepts, parts[part].intercepts, otherIntercepts.begin(), std::minus());
        const std::vector<int> rows = partOf.test(part);
        addToPickedRows(scores, rows,
                        Ridge(std::move(otherWeights), std::move(otherIntercepts)).scores(features(rows)));
    }
    eigen(scores) /= float(scoringParts);
    const float sharpness = fitSharpness(scores, labels);
    eigen(scores) *= sharpness;
    softmaxRows(scores);
    eigen(weights) *= sharpness / float(partCount);
    for (float& intercept : intercepts)
        intercept *= sharpness / float(partCount);
    return {Ridge(std::move(weights), std::move(intercepts)), std::move(scores)};
}

} // namespace cawpe
