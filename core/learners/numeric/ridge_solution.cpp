#include "core/learners/numeric/ridge_solution.h"

#include "core/data/splitter.h"
#include "core/learners/numeric/cholesky.h"

#include <cmath>

namespace cawpe {
namespace {

constexpr int Run = 480;
/// The formula that leaves a group out takes the cube of its size.
constexpr float LargestGroupByFormula = 480;
/// Its rounding error grows as the group's size over the penalty, and up to here stays within GroupGrain.
constexpr float MostGroupSizeByPenalty = 1e4F;
constexpr float RowGrain = 0x1p-12F;
constexpr float GroupGrain = 0x1p-8F;
constexpr int FoldsByRefitting = 4;

using Groups = std::vector<std::vector<int>>;

/// rows x classes.
Matrix indicators(const Examples& examples, std::span<const int> rows)
{
    Matrix ones(int(rows.size()), examples.classes);
    for (int i = 0; i < ones.rows(); ++i)
        ones(i, examples.labels[rows[i]]) = 1;
    return ones;
}

/// Of the centres with some rows: centres x rows.
Matrix kernelValues(MatrixView centres, const Examples& examples, std::span<const int> rows, KernelFunction kernel,
                    const std::stop_token& stop)
{
    Matrix values(centres.rows(), int(rows.size()));
    kernel.evaluate(block(centres), block(transposed(pickRows(examples.inputs, rows), stop)), target(values), stop);
    return values;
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
float withoutRoundingNoise(float score, float grain = RowGrain)
{
    return std::round(score / grain) * grain;
}

Matrix pickCols(const Matrix& matrix, std::span<const int> cols)
{
    Matrix picked(matrix.rows(), int(cols.size()));
    for (int r = 0; r < matrix.rows(); ++r)
        std::ranges::transform(cols, picked.row(r).begin(), [&](int col) { return matrix(r, col); });
    return picked;
}

/// A row that is left out alone has its residual divided by a number. For a group that number becomes a matrix,
/// `divisor`. `residuals` is classes x the group's rows.
void leaveGroupOut(const Examples& examples, std::span<const int> group, const Matrix& residuals, Matrix divisor,
                   Matrix& heldOut, const std::stop_token& stop)
{
    constexpr float LeastPivot = 1e-9F;
    const Matrix factor = inverseCholesky(std::move(divisor), LeastPivot, stop);
    const Matrix errors =
        product(block(product(block(residuals), block(factor).transposed(), stop)), block(factor), stop);
    for (int label = 0; label < examples.classes; ++label) {
        for (int i = 0; i < errors.cols(); ++i)
            heldOut(label, group[i]) =
                withoutRoundingNoise(float(examples.labels[group[i]] == label) - errors(label, i), GroupGrain);
    }
}

/// The groups to leave out by formula. None if that takes refitting.
Groups groupsByFormula(const Examples& examples, float penalty)
{
    Groups groups = positionsByGroup(examples.facts, examples.size());
    const float largest = std::clamp(MostGroupSizeByPenalty * penalty, 1.0F, LargestGroupByFormula);
    const auto isLarge = [=](const std::vector<int>& group) { return float(group.size()) > largest; };
    return !examples.facts.times.empty() || std::ranges::any_of(groups, isLarge) ? Groups() : groups;
}

/// score(train, test) gives classes x test.
template <typename Score>
Matrix heldOutByRefitting(const Examples& examples, const Score& score)
{
    Matrix heldOut(examples.classes, examples.size());
    const Folds folds(examples.labels, examples.facts, FoldsByRefitting, Seed{});
    for (int fold = 0; fold < folds.count(); ++fold) {
        const std::vector<int> train = folds.train(fold);
        const std::vector<int> test = folds.test(fold);
        if (train.empty())
            continue;
        const Matrix scores = score(examples.subset(train), test);
        for (int label = 0; label < examples.classes; ++label) {
            for (int i = 0; i < scores.cols(); ++i)
                heldOut(label, test[i]) = scores(label, i);
        }
    }
    return heldOut;
}

/// classes x `rows`, of a model with these coefficients.
Matrix scoresOf(const Matrix& coefficients, MatrixView centres, KernelFunction kernel, const Examples& examples,
                std::span<const int> rows, const std::stop_token& stop)
{
    Matrix scores(examples.classes, int(rows.size()));
    inRuns(scores.cols(), Run, stop, [&](int first, int count) {
        multiply(block(coefficients), block(kernelValues(centres, examples, rows.subspan(first, count), kernel, stop)),
                 target(scores).at(0, first), Store::Replace, stop);
    });
    return scores;
}

/// Only the rows of `groups` get held-out scores.
RidgeSolution solveExactly(const Examples& examples, const Groups& groups, KernelFunction kernel, float penalty,
                           const std::stop_token& stop)
{
    const Matrix factor = inverseKernelFactor(examples.inputs, kernel, penalty, stop);
    const Matrix half = lowerTimes(block(factor), block(indicators(examples, indices(examples.size()))), stop);
    RidgeSolution solution{.coefficients = product(block(half).transposed(), block(factor), stop),
                           .heldOut = Matrix(examples.classes, examples.size())};
    const std::vector<float> inverseDiagonal = squaredColumnNorms(factor);
    for (const std::vector<int>& group : groups) {
        if (group.size() > 1) {
            const Matrix columns = pickCols(factor, group);
            leaveGroupOut(examples, group, pickCols(solution.coefficients, group),
                          product(block(columns).transposed(), block(columns), stop), solution.heldOut, stop);
            continue;
        }
        const int i = group.front();
        for (int label = 0; label < examples.classes; ++label)
            solution.heldOut(label, i) = withoutRoundingNoise(float(examples.labels[i] == label) -
                                                              solution.coefficients(label, i) / inverseDiagonal[i]);
    }
    return solution;
}

/// Ridge regression in coordinates where the kernel with some centres is nearly a plain dot product.
class LowRankRidge {
public:
    LowRankRidge(const Examples& examples, MatrixView centres, KernelFunction kernel, float penalty,
                 const std::stop_token& stop)
        : m_examples(examples), m_centres(centres), m_kernel(kernel), m_stop(stop),
          m_whitener(inverseKernelFactor(centres, kernel, 1e-6F * float(centres.rows()), stop))
    {
        Matrix scatter(centres.rows(), centres.rows());
        Matrix sums(centres.rows(), examples.classes);
        const std::vector<int> all = indices(examples.size());
        inRuns(examples.size(), Run, stop, [&](int first, int count) {
            const std::span rows = std::span(all).subspan(first, count);
            const Matrix features = featuresOf(rows);
            updateLower(block(features), target(scatter), Store::Add, stop);
            multiply(block(features), block(indicators(examples, rows)), target(sums), Store::Add, stop);
        });
        m_factor = inverseCholesky(std::move(scatter), penalty, stop);
        m_half = transposed(lowerTimes(block(m_factor), block(sums), stop), stop);
    }

    Matrix coefficients() const
    {
        return product(block(product(block(m_half), block(m_factor), m_stop)), block(m_whitener), m_stop);
    }

    Matrix heldOut(std::span<const std::vector<int>> groups) const
    {
        Matrix scores(m_examples.classes, m_examples.size());
        while (!groups.empty()) {
            std::vector<int> rows;
            std::size_t taken = 0;
            for (; taken < groups.size() && rows.size() < Run; ++taken)
                rows.insert(rows.end(), groups[taken].begin(), groups[taken].end());
            leaveOut(groups.first(taken), rows, scores);
            groups = groups.subspan(taken);
        }
        return scores;
    }

private:
    /// centres x rows.
    Matrix featuresOf(std::span<const int> rows) const
    {
        return lowerTimes(block(m_whitener), block(kernelValues(m_centres, m_examples, rows, m_kernel, m_stop)),
                          m_stop);
    }

    /// `rows` are those of the groups, one after another.
    void leaveOut(std::span<const std::vector<int>> groups, std::span<const int> rows, Matrix& scores) const
    {
        constexpr float LeastDivisor = 1e-4F;
        const Matrix whitened = lowerTimes(block(m_factor), block(featuresOf(rows)), m_stop);
        const Matrix fitted = product(block(m_half), block(whitened), m_stop);
        const std::vector<float> leverages = squaredColumnNorms(whitened);
        int at = 0;
        for (const std::vector<int>& group : groups) {
            const int size = int(group.size());
            if (size > 1)
                leaveOutTogether(group, block(whitened).someCols(at, size), block(fitted).someCols(at, size), scores);
            for (int label = 0; size == 1 && label < m_examples.classes; ++label) {
                const float own = m_examples.labels[rows[at]] == label ? leverages[at] : 0;
                scores(label, rows[at]) =
                    withoutRoundingNoise((fitted(label, at) - own) / std::max(1 - leverages[at], LeastDivisor));
            }
            at += size;
        }
    }

    void leaveOutTogether(std::span<const int> group, Block whitened, Block fitted, Matrix& scores) const
    {
        Matrix divisor(whitened.cols, whitened.cols);
        Matrix residuals = copyOf(fitted, fitted.cols, m_stop);
        for (int i = 0; i < divisor.rows(); ++i) {
            divisor(i, i) = 1;
            for (int label = 0; label < m_examples.classes; ++label)
                residuals(label, i) = float(m_examples.labels[group[i]] == label) - residuals(label, i);
        }
        multiply(whitened.transposed(), whitened, target(divisor), Store::Subtract, m_stop);
        leaveGroupOut(m_examples, group, residuals, std::move(divisor), scores, m_stop);
    }

    const Examples& m_examples;
    MatrixView m_centres;
    KernelFunction m_kernel;
    const std::stop_token& m_stop;
    Matrix m_whitener;
    Matrix m_factor;
    Matrix m_half;
};

} // namespace

RidgeSolution solveRidge(const Examples& examples, KernelFunction kernel, float penalty, const std::stop_token& stop)
{
    const Groups groups = groupsByFormula(examples, penalty);
    RidgeSolution solution = solveExactly(examples, groups, kernel, penalty, stop);
    if (groups.empty()) {
        solution.heldOut = heldOutByRefitting(examples, [&](const Examples& train, std::span<const int> test) {
            const Matrix coefficients = solveExactly(train, {}, kernel, penalty, stop).coefficients;
            return scoresOf(coefficients, train.inputs, kernel, examples, test, stop);
        });
    }
    return solution;
}

RidgeSolution solveLowRankRidge(const Examples& examples, MatrixView centres, KernelFunction kernel, float penalty,
                                const std::stop_token& stop)
{
    const auto score = [&](const Examples& train, std::span<const int> test) {
        const Matrix coefficients = LowRankRidge(train, centres, kernel, penalty, stop).coefficients();
        return scoresOf(coefficients, centres, kernel, examples, test, stop);
    };
    const Groups groups = groupsByFormula(examples, penalty);
    const LowRankRidge ridge(examples, centres, kernel, penalty, stop);
    return {.coefficients = ridge.coefficients(),
            .heldOut = groups.empty() ? heldOutByRefitting(examples, score) : ridge.heldOut(groups)};
}

} // namespace cawpe
