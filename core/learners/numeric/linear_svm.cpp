#include "core/learners/numeric/svm.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/pairwise.h"

namespace cawpe {
namespace {

constexpr float Infinity = std::numeric_limits<float>::infinity();

/// Dual coordinate descent. The bias is the weight of a constant input, and the method of multipliers lifts the
/// penalty that this would put on it, so the solution is that of the ordinary machine.
class LinearSolver {
public:
    LinearSolver(MatrixView inputs, const PairRows& pair, float cost, const std::stop_token& stop)
        : m_pair(pair), m_width(inputs.cols()), m_cost(cost), m_stop(stop), m_centre(m_width),
          m_cases(pair.size(), kernels::padded(m_width + 1)), m_inverseNorms(pair.size()), m_alphas(pair.size()),
          m_weights(m_cases.cols())
    {
        // Centring changes no decision, but coordinate descent converges far sooner.
        for (const int row : pair.rows) {
            throwIfStopped(stop);
            std::ranges::transform(m_centre, inputs.row(row), m_centre.begin(), std::plus());
        }
        for (float& sum : m_centre)
            sum /= float(pair.size());
        double spread = 0;
        for (int i = 0; i < pair.size(); ++i) {
            throwIfStopped(stop);
            std::ranges::transform(inputs.row(pair.rows[i]), m_centre, m_cases.row(i).begin(),
                                   [sign = pair.sign(i)](float x, float centre) { return sign * (x - centre); });
            spread += m_inverseNorms[i] = squaredNorm(m_cases.row(i));
        }
        m_constant = float(std::sqrt(0.1 * spread / pair.size() + 1e-3));
        for (int i = 0; i < pair.size(); ++i) {
            m_cases(i, m_width) = pair.sign(i) * m_constant;
            m_inverseNorms[i] = 1 / (m_inverseNorms[i] + m_constant * m_constant);
        }
    }

    void solve(Rng& rng)
    {
        constexpr float Tolerance = 0.05F;
        constexpr kernels::GradientRange Everything{-Infinity, Infinity};
        std::vector<int> active = indices(m_pair.size());
        kernels::GradientRange kept = Everything;
        for (double visitsLeft = 200.0 * m_pair.size() + 2e4; visitsLeft > 0;) {
            const bool isWhole = int(active.size()) == m_pair.size();
            visitsLeft -= double(active.size()) + 1;
            rng.shuffle(active);
            const kernels::GradientRange seen = sweep(active, kept);
            const float biasShift = releaseBias();
            kept = {seen.least < 0 ? seen.least : -Infinity, seen.most > 0 ? seen.most : Infinity};
            if (seen.most - seen.least + std::abs(biasShift) > Tolerance && !active.empty())
                continue;
            if (isWhole)
                break;
            active = indices(m_pair.size());
            kept = Everything;
        }
    }

    std::vector<float> decisions() const
    {
        std::vector<float> values(m_pair.size());
        multiply({m_weights.data(), 1, m_cases.cols(), 0}, block(m_cases).transposed(), {values.data(), 0},
                 Store::Replace, m_stop);
        for (int i = m_pair.positives; i < m_pair.size(); ++i)
            values[i] = -values[i];
        return values;
    }

    /// Appends the weights of the uncentred inputs, then the bias.
    void appendWeights(std::vector<float>& all) const
    {
        all.insert(all.end(), m_weights.begin(), m_weights.begin() + m_width);
        all.push_back(float(m_weights[m_width] * m_constant -
                            std::inner_product(m_centre.begin(), m_centre.end(), m_weights.begin(), 0.0)));
    }

private:
    kernels::GradientRange sweep(std::vector<int>& active, kernels::GradientRange kept)
    {
        const kernels::LinearDual dual{block(m_cases), m_inverseNorms.data(), m_cost, m_alphas.data(),
                                       m_weights.data()};
        kernels::GradientRange seen{0, 0};
        int survivors = 0;
        inRuns(int(active.size()), itemsBetweenStops(20.0 * m_cases.cols()), m_stop, [&](int first, int count) {
            survivors += kernels::descendCoordinates(dual, &active[first], count, kept, &seen, &active[survivors]);
        });
        active.resize(survivors);
        return seen;
    }

    /// Moves the centre of the bias's penalty to the bias itself, and returns the change in the decision values.
    float releaseBias()
    {
        const float imbalance = m_weights[m_width] - m_anchor;
        m_anchor = m_weights[m_width];
        m_weights[m_width] += imbalance;
        return imbalance * m_constant;
    }

    const PairRows& m_pair;
    int m_width;
    float m_cost;
    const std::stop_token& m_stop;
    std::vector<float> m_centre;
    float m_constant;
    float m_anchor = 0;
    Matrix m_cases;
    std::vector<float> m_inverseNorms;
    std::vector<float> m_alphas;
    std::vector<float> m_weights;
};

class LinearSvm final : public Scorer {
public:
    LinearSvm(const Examples& examples, float cost, Rng rng, const std::stop_token& stop)
        : m_coupler(
              examples,
              [&](const PairRows& pair) {
                  LinearSolver solver(examples.inputs, pair, cost, stop);
                  solver.solve(rng);
                  solver.appendWeights(m_weights);
                  return solver.decisions();
              },
              stop)
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        const MatrixView weights(m_weights.data(), int(m_coupler.pairs().size()), inputs.cols() + 1);
        const auto decide = [&](MatrixView rows, Matrix& decisions) {
            for (int pair = 0; pair < weights.rows(); ++pair)
                std::ranges::fill(decisions.row(pair), weights.row(pair).back());
            multiply(block(weights).someCols(0, rows.cols()), block(rows).transposed(), target(decisions), Store::Add,
                     stop);
        };
        return m_coupler.probabilities(inputs, decide, stop);
    }

private:
    /// Filled while the coupler is built.
    std::vector<float> m_weights;
    PairwiseCoupler m_coupler;
};

} // namespace

ScorerPtr fitLinearSvm(const Examples& examples, float cost, Seed seed, const std::stop_token& stop)
{
    return std::make_unique<LinearSvm>(examples, cost, Rng(seed), stop);
}

} // namespace cawpe
