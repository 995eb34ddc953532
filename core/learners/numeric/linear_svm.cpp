#include "core/learners/numeric/svm.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/pairwise.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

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

    /// Its coefficients are the weights of the uncentred inputs.
    Machine machine() const
    {
        const double shift = std::inner_product(m_centre.begin(), m_centre.end(), m_weights.begin(), 0.0);
        Machine solved{.coefficients = {m_weights.begin(), m_weights.begin() + m_width},
                       .bias = float(m_weights[m_width] * m_constant - shift),
                       .decisions = std::vector<float>(m_pair.size())};
        multiply({m_weights.data(), 1, m_cases.cols(), 0}, block(m_cases).transposed(), {solved.decisions.data(), 0},
                 Store::Replace, m_stop);
        for (int i = m_pair.positives; i < m_pair.size(); ++i)
            solved.decisions[i] = -solved.decisions[i];
        return solved;
    }

private:
    kernels::GradientRange sweep(std::vector<int>& active, kernels::GradientRange kept)
    {
        const kernels::LinearDual dual{.cases = block(m_cases),
                                       .inverseSquaredNorms = m_inverseNorms.data(),
                                       .positives = m_pair.positives,
                                       .costs = {m_cost * m_pair.firstWeight, m_cost * m_pair.secondWeight},
                                       .alphas = m_alphas.data(),
                                       .weights = m_weights.data()};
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

class LinearSvm final : public EncodedModel {
public:
    /// `weights` has each pair's coefficients and then its bias.
    LinearSvm(PairwiseCoupler coupler, std::vector<float> weights)
        : m_coupler(std::move(coupler)), m_weights(std::move(weights))
    {
    }

    /// A class's mean log-odds against every class. Those are the scores whose differences best fit the pairs'.
    Matrix slopes() const override
    {
        const int pairs = int(m_coupler.pairs().size());
        const MatrixView weights(m_weights.data(), pairs, int(m_weights.size()) / pairs);
        Matrix all(m_coupler.classes(), weights.cols() - 1);
        for (int k = 0; k < pairs; ++k) {
            const kernels::ClassPair& pair = m_coupler.pairs()[k];
            for (int input = 0; input < all.cols(); ++input) {
                const float share = pair.slope * weights(k, input) / float(all.rows());
                all(pair.first, input) += share;
                all(pair.second, input) -= share;
            }
        }
        return all;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("linear-svm");
        m_coupler.write(out);
        out.floats(m_weights);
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
    PairwiseCoupler m_coupler;
    std::vector<float> m_weights;
};

} // namespace

EncodedModelPtr fitLinearSvm(const Examples& examples, MarginCost cost, Seed seed, const std::stop_token& stop)
{
    Rng rng(seed);
    std::vector<float> weights;
    const auto fit = [&](const PairRows& pair) {
        LinearSolver solver(examples.inputs, pair, cost.value, stop);
        solver.solve(rng);
        return solver.machine();
    };
    const auto keep = [&](const PairRows&, const Machine& machine) {
        weights.insert(weights.end(), machine.coefficients.begin(), machine.coefficients.end());
        weights.push_back(machine.bias);
    };
    PairwiseCoupler coupler(examples, cost.balances, fit, keep, stop);
    return std::make_unique<LinearSvm>(std::move(coupler), std::move(weights));
}

EncodedModelPtr readLinearSvm(ModelReader& in, EncodedShape shape)
{
    PairwiseCoupler coupler(in, shape.classes);
    std::vector<float> weights = in.floats();
    ModelReader::require(weights.size() == coupler.pairs().size() * (shape.inputs + 1));
    return std::make_unique<LinearSvm>(std::move(coupler), std::move(weights));
}

} // namespace cawpe
