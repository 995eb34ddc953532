#include "core/learners/numeric/ridge_solution.h"

#include "core/learners/numeric/cholesky.h"

#include <cmath>

namespace cawpe {
namespace {

constexpr int Run = 480;

/// rows x classes.
Matrix indicators(const Examples& examples, int first, int count)
{
    Matrix ones(count, examples.classes);
    for (int i = 0; i < count; ++i)
        ones(i, examples.labels[first + i]) = 1;
    return ones;
}

Matrix inverseKernelFactor(MatrixView points, KernelFunction kernel, float ridge, const std::stop_token& stop)
{
    Matrix values(points.rows(), points.rows());
    inRuns(points.rows(), 96, stop, [&](int first, int count) {
        kernel.evaluate(block(points).someRows(first, points.rows() - first),
                        block(transposed(points.slice(first, count), stop)), target(values).at(first, first), stop);
    });
    return inverseCholesky(std::move(values), ridge, stop);
}

std::vector<float> squaredColumnNorms(const Matrix& matrix)
{
    std::vector<float> norms(matrix.cols());
    for (int r = 0; r < matrix.rows(); ++r)
        std::ranges::transform(norms, matrix.row(r), norms.begin(), [](float sum, float x) { return sum + x * x; });
    return norms;
}

/// A held-out score is a difference that includes the row's label, so its last digits still carry that label.
float withoutRoundingNoise(float score)
{
    constexpr float Grain = 4096;
    return std::round(score * Grain) / Grain;
}

} // namespace

RidgeSolution solveRidge(const Examples& examples, KernelFunction kernel, float penalty, const std::stop_token& stop)
{
    const Matrix factor = inverseKernelFactor(examples.inputs, kernel, penalty, stop);
    const Matrix half = lowerTimes(block(factor), block(indicators(examples, 0, examples.size())), stop);
    RidgeSolution solution{product(block(half).transposed(), block(factor), stop),
                           Matrix(examples.classes, examples.size())};
    const std::vector<float> inverseDiagonal = squaredColumnNorms(factor);
    for (int label = 0; label < examples.classes; ++label) {
        for (int i = 0; i < examples.size(); ++i)
            solution.heldOut(label, i) = withoutRoundingNoise(float(examples.labels[i] == label) -
                                                              solution.coefficients(label, i) / inverseDiagonal[i]);
    }
    return solution;
}

RidgeSolution solveLowRankRidge(const Examples& examples, MatrixView centres, KernelFunction kernel, float penalty,
                                const std::stop_token& stop)
{
    const int rank = centres.rows();
    const Matrix whitener = inverseKernelFactor(centres, kernel, 1e-6F * float(rank), stop);
    // rank x rows: coordinates in which the kernel is nearly a plain dot product.
    const auto featuresOf = [&](int first, int count) {
        Matrix values(rank, count);
        kernel.evaluate(block(centres), block(transposed(examples.inputs.view().slice(first, count), stop)),
                        target(values), stop);
        return lowerTimes(block(whitener), block(values), stop);
    };
    Matrix scatter(rank, rank);
    Matrix sums(rank, examples.classes);
    inRuns(examples.size(), Run, stop, [&](int first, int count) {
        const Matrix features = featuresOf(first, count);
        updateLower(block(features), target(scatter), Store::Add, stop);
        multiply(block(features), block(indicators(examples, first, count)), target(sums), Store::Add, stop);
    });
    const Matrix factor = inverseCholesky(std::move(scatter), penalty, stop);
    const Matrix half = transposed(lowerTimes(block(factor), block(sums), stop), stop);
    RidgeSolution solution{product(block(product(block(half), block(factor), stop)), block(whitener), stop),
                           Matrix(examples.classes, examples.size())};
    inRuns(examples.size(), Run, stop, [&](int first, int count) {
        const Matrix whitened = lowerTimes(block(factor), block(featuresOf(first, count)), stop);
        const Matrix fitted = product(block(half), block(whitened), stop);
        const std::vector<float> leverages = squaredColumnNorms(whitened);
        for (int label = 0; label < examples.classes; ++label) {
            for (int i = 0; i < count; ++i) {
                const float own = examples.labels[first + i] == label ? leverages[i] : 0;
                solution.heldOut(label, first + i) =
                    withoutRoundingNoise((fitted(label, i) - own) / std::max(1 - leverages[i], 1e-4F));
            }
        }
    });
    return solution;
}

} // namespace cawpe
