#include "core/learners/numeric/minimise.h"

#include <Eigen/Core>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace cawpe {
namespace {

/// A point with the objective's value and gradient there.
struct Probe {
    Eigen::VectorXf point;
    Eigen::VectorXf gradient;
    double value = 0;

    void evaluate(const Objective& objective)
    {
        const auto size = std::size_t(point.size());
        gradient.resize(point.size());
        value = objective({point.data(), size}, {gradient.data(), size});
    }
};

/// The latest steps, which stand in for the inverse of the Hessian (Nocedal and Wright 2006, algorithm 7.4).
class Curvature {
public:
    void add(const Probe& from, const Probe& to)
    {
        Step& step = m_steps[m_count++ % Remembered];
        step.move = to.point - from.point;
        step.gradientChange = to.gradient - from.gradient;
        step.product = step.move.dot(step.gradientChange);
        m_scale = step.product / step.gradientChange.squaredNorm();
    }

    /// The quasi-Newton step. The first has length 1.
    Eigen::VectorXf direction(const Eigen::VectorXf& gradient) const
    {
        if (m_count == 0)
            return -gradient.normalized();
        Eigen::VectorXf result = -gradient;
        std::array<float, Remembered> shares{};
        const int oldest = std::max(0, m_count - Remembered);
        for (int index = m_count - 1; index >= oldest; --index) {
            const Step& step = m_steps[index % Remembered];
            shares[index - oldest] = step.move.dot(result) / step.product;
            result -= shares[index - oldest] * step.gradientChange;
        }
        result *= m_scale;
        for (int index = oldest; index < m_count; ++index) {
            const Step& step = m_steps[index % Remembered];
            result += (shares[index - oldest] - step.gradientChange.dot(result) / step.product) * step.move;
        }
        return result;
    }

private:
    static constexpr int Remembered = 6;

    struct Step {
        Eigen::VectorXf move;
        Eigen::VectorXf gradientChange;
        float product = 0;
    };

    std::array<Step, Remembered> m_steps;
    int m_count = 0;
    float m_scale = 1;
};

/// Looks along `direction` for a point that meets Wolfe's conditions, by doubling and halving. Returns false if
/// rounding leaves none, and `to` is then the furthest point that fell enough, if any did.
bool searchLine(const Objective& objective, const Probe& from, const Eigen::VectorXf& direction, Probe& to)
{
    constexpr int MostTrials = 20;
    constexpr double LeastFall = 1e-4;
    constexpr double MostSlopeLeft = 0.9;
    const double slope = from.gradient.dot(direction);
    float tooShort = 0;
    std::optional<float> tooLong;
    float length = 1;
    for (int trial = 0; trial < MostTrials && slope < 0; ++trial) {
        to.point = from.point + length * direction;
        to.evaluate(objective);
        const bool fellEnough = to.value <= from.value + LeastFall * length * slope;
        if (fellEnough && to.gradient.dot(direction) >= MostSlopeLeft * slope)
            return true;
        if (fellEnough)
            tooShort = length;
        else
            tooLong = length;
        length = tooLong ? (tooShort + *tooLong) / 2 : 2 * length;
    }
    to.point = from.point;
    if (tooShort > 0)
        to.point += tooShort * direction;
    return false;
}

/// Whether the last few steps together took a negligible share off the value.
bool hasStalled(const std::vector<double>& values)
{
    constexpr std::size_t Steps = 3;
    constexpr double NegligibleShare = 1e-5;
    if (values.size() <= Steps)
        return false;
    const double before = values[values.size() - 1 - Steps];
    return before - values.back() <= NegligibleShare * std::max(std::abs(before), 1.0);
}

} // namespace

void minimise(const Objective& objective, std::vector<float>& point, Convergence convergence)
{
    Probe here{.point = Eigen::VectorXf::Map(point.data(), std::ssize(point))};
    here.evaluate(objective);
    Probe next;
    Curvature curvature;
    std::vector<double> values{here.value};
    for (int step = 0; step < convergence.iterations; ++step) {
        if (here.gradient.norm() <= convergence.gradientNorm || hasStalled(values))
            break;
        const bool found = searchLine(objective, here, curvature.direction(here.gradient), next);
        std::swap(here, next);
        if (!found)
            break;
        curvature.add(next, here);
        values.push_back(here.value);
    }
    std::copy_n(here.point.data(), point.size(), point.begin());
}

} // namespace cawpe
