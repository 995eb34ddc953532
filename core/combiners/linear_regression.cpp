#include "core/combiners/linear_regression.h"

#include "core/support/eigen_map.h"
#include "core/support/error.h"

#include <Eigen/Cholesky>

namespace cawpe {
namespace {

/// On the correlation matrix. Any less, and the rounding of single-precision probabilities would be fitted.
constexpr double Ridge = 1e-6;
/// An input that varies less is left out: standardising it would magnify a new row's value without limit.
constexpr double LeastDeviation = 1e-4;
constexpr double LargestSlope = 1.5;

/// A regression on standardised columns, from which inputs are dropped without solving it again.
class Elimination {
public:
    Elimination(const Eigen::MatrixXd& inverse, const Eigen::VectorXd& correlations)
        : m_inverse(inverse), m_downdates(inverse.rows(), inverse.rows()), m_slopes(inverse * correlations),
          m_kept(indices(int(inverse.rows()))), m_unexplained(std::max(1e-12, 1 - m_slopes.dot(correlations)))
    {
    }

    const std::vector<int>& kept() const { return m_kept; }
    double slope(int input) const { return m_slopes[input]; }
    /// The share of the target's variance.
    double unexplained() const { return m_unexplained; }

    /// Drops the input unless that adds `allowed` or more to unexplained().
    bool drop(int input, double allowed = HUGE_VAL)
    {
        const auto dropped = m_inverse.rows() - std::ssize(m_kept);
        const auto earlier = m_downdates.leftCols(dropped);
        const Eigen::VectorXd column = m_inverse.col(input) - earlier * earlier.row(input).transpose();
        const double step = m_slopes[input] / column[input];
        if (step * m_slopes[input] >= allowed)
            return false;
        m_unexplained += step * m_slopes[input];
        m_slopes -= step * column;
        m_downdates.col(dropped) = column / std::sqrt(column[input]);
        std::erase(m_kept, input);
        return true;
    }

private:
    const Eigen::MatrixXd& m_inverse;
    /// The inverse for the kept inputs is m_inverse less the outer product of these columns.
    Eigen::MatrixXd m_downdates;
    Eigen::VectorXd m_slopes;
    std::vector<int> m_kept;
    double m_unexplained;
};

void selectInputs(Elimination& fit, double rows, const std::stop_token& stop)
{
    const auto size = [&fit](int input) { return std::abs(fit.slope(input)); };
    while (!fit.kept().empty()) {
        throwIfStopped(stop);
        const int largest = std::ranges::max(fit.kept(), {}, size);
        if (size(largest) <= LargestSlope)
            break;
        fit.drop(largest);
    }
    // (n - v) SSE / SSE_full + 2v falls with a drop exactly when SSE rises by less than this.
    const double allowed = 2 * fit.unexplained() / std::max(1.0, rows - double(fit.kept().size() + 1));
    while (!fit.kept().empty() && fit.drop(std::ranges::min(fit.kept(), {}, size), allowed))
        throwIfStopped(stop);
}

Eigen::VectorXd correlationsWith(int column, const Moments& moments, const std::vector<int>& inputs)
{
    Eigen::VectorXd correlations(inputs.size());
    for (int i = 0; i < correlations.size(); ++i)
        correlations[i] = moments.covariance(column, inputs[i]) / moments.deviation(inputs[i]);
    return correlations / moments.deviation(column);
}

Eigen::MatrixXd inverseCorrelations(const Moments& moments, const std::vector<int>& inputs, const std::stop_token& stop)
{
    constexpr Eigen::Index ColumnsAtOnce = 64;
    const auto size = std::ssize(inputs);
    Eigen::MatrixXd correlations(size, size);
    for (int i = 0; i < size; ++i)
        correlations.col(i) = correlationsWith(inputs[i], moments, inputs);
    correlations.diagonal().array() += Ridge;
    const Eigen::LLT<Eigen::Ref<Eigen::MatrixXd>> factors(correlations);
    Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(size, size);
    for (Eigen::Index first = 0; first < size; first += ColumnsAtOnce) {
        throwIfStopped(stop);
        factors.solveInPlace(inverse.middleCols(first, std::min(ColumnsAtOnce, size - first)));
    }
    return inverse;
}

} // namespace

Moments::Moments(int columns) : m_size(columns + 1), m_sums(std::size_t(m_size) * m_size) {}

void Moments::add(MatrixView rows)
{
    Eigen::MatrixXd columns(m_size, rows.rows());
    columns.row(0).setOnes();
    columns.bottomRows(m_size - 1) = eigen(rows).transpose().cast<double>();
    Eigen::Map<Eigen::MatrixXd>(m_sums.data(), m_size, m_size).selfadjointView<Eigen::Lower>().rankUpdate(columns);
}

void Moments::add(const Moments& other)
{
    std::ranges::transform(m_sums, other.m_sums, m_sums.begin(), std::plus());
}

double Moments::covariance(int a, int b) const
{
    return m_sums[std::size_t(std::min(a, b) + 1) * m_size + std::max(a, b) + 1] / count() - mean(a) * mean(b);
}

double Moments::deviation(int column) const
{
    return std::sqrt(std::max(0.0, covariance(column, column)));
}

double LinearModel::predict(std::span<const float> row) const
{
    double sum = intercept;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        sum += slopes[i] * row[inputs[i]];
    return sum;
}

std::vector<LinearModel> fitLinearModels(const Moments& moments, std::vector<int> inputs, std::span<const int> targets,
                                         const std::stop_token& stop)
{
    std::erase_if(inputs, [&](int input) { return moments.deviation(input) < LeastDeviation; });
    const Eigen::MatrixXd inverse = inverseCorrelations(moments, inputs, stop);
    std::vector<LinearModel> models;
    for (const int target : targets) {
        LinearModel& model = models.emplace_back(LinearModel{moments.mean(target)});
        const double deviation = moments.deviation(target);
        if (deviation < LeastDeviation)
            continue;
        Elimination fit(inverse, correlationsWith(target, moments, inputs));
        selectInputs(fit, moments.count(), stop);
        for (const int kept : fit.kept()) {
            model.inputs.push_back(inputs[kept]);
            model.slopes.push_back(fit.slope(kept) * deviation / moments.deviation(inputs[kept]));
            model.intercept -= model.slopes.back() * moments.mean(inputs[kept]);
        }
        model.squaredError = fit.unexplained() * deviation * deviation;
    }
    return models;
}

} // namespace cawpe
