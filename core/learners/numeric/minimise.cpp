#include "core/learners/numeric/minimise.h"

#include <LBFGS.h>
#include <LBFGSpp/LineSearchBracketing.h>

namespace cawpe {

void minimise(const Objective& objective, std::vector<float>& point, Convergence convergence)
{
    LBFGSpp::LBFGSParam<float> settings;
    settings.max_iterations = convergence.iterations;
    settings.epsilon = float(convergence.gradientNorm);
    settings.epsilon_rel = 0;
    settings.past = 3;
    settings.delta = 1e-5F;
    settings.linesearch = LBFGSpp::LBFGS_LINESEARCH_BACKTRACKING_WOLFE;
    double lowest = std::numeric_limits<double>::infinity();
    auto keepLowest = [&](const Eigen::VectorXf& x, Eigen::VectorXf& gradient) {
        const double value = objective({x.data(), point.size()}, {gradient.data(), point.size()});
        if (value < lowest) {
            lowest = value;
            std::copy_n(x.data(), point.size(), point.begin());
        }
        return std::isnan(value) ? std::numeric_limits<float>::infinity() : float(value);
    };
    Eigen::VectorXf x = Eigen::VectorXf::Map(point.data(), Eigen::Index(point.size()));
    float value = 0;
    // The library throws when rounding leaves its line search no way down. The lowest point seen is then the answer.
    try {
        LBFGSpp::LBFGSSolver<float, LBFGSpp::LineSearchBracketing>(settings).minimize(keepLowest, x, value);
    } catch (const std::runtime_error&) {
    } catch (const std::logic_error&) {
    }
}

} // namespace cawpe
