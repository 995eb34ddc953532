#include "core/learners/numeric/smo.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/svm.h"

namespace cawpe {
namespace {

using kernels::padded;

/// Rows of the kernel matrix, computed when first needed. When room runs out, the longest unused is replaced.
class KernelRows {
public:
    KernelRows(MatrixView inputs, std::span<const int> rows, KernelFunction kernel, const std::stop_token& stop)
        : m_inputs(inputs), m_rows(rows), m_kernel(kernel), m_stop(stop),
          m_byInput(inputs.cols(), padded(int(rows.size()))), m_slotOf(rows.size(), -1),
          m_capacity(int(std::clamp(KernelCacheBytes / 4 / m_byInput.cols(), 2.0, double(rows.size())))),
          m_values(std::make_unique_for_overwrite<float[]>(std::size_t(m_capacity) * m_byInput.cols()))
    {
        inRuns(int(rows.size()), 64, stop, [&](int first, int count) {
            kernels::copy(block(pickRows(inputs, rows.subspan(first, count))).transposed(),
                          target(m_byInput).at(0, first));
        });
        if (m_capacity == int(rows.size()) && inputs.cols() >= WideInputs)
            computeAll();
    }

    /// The row stays valid through the next call.
    const float* operator[](int i)
    {
        const bool isKnown = m_slotOf[i] >= 0;
        if (!isKnown)
            m_slotOf[i] = takeSlot(i);
        m_lastUse[m_slotOf[i]] = ++m_clock;
        float* row = m_values.get() + std::size_t(m_slotOf[i]) * m_byInput.cols();
        if (!isKnown)
            m_kernel.evaluate(block(m_inputs.slice(m_rows[i], 1)), block(m_byInput), {row, 0}, m_stop);
        return row;
    }

private:
    /// From here on, a row computed alone waits on memory, and one product for all the rows is quicker.
    static constexpr int WideInputs = 200;

    void computeAll()
    {
        inRuns(m_capacity, 128, m_stop, [&](int first, int count) {
            m_kernel.evaluate(block(pickRows(m_inputs, m_rows.subspan(first, count))), block(m_byInput),
                              Target{m_values.get(), m_byInput.cols()}.at(first, 0), m_stop);
        });
        for (int i = 0; i < m_capacity; ++i)
            m_slotOf[i] = takeSlot(i);
    }

    int takeSlot(int i)
    {
        if (int(m_owners.size()) < m_capacity) {
            m_owners.push_back(i);
            m_lastUse.push_back(0);
            return int(m_owners.size()) - 1;
        }
        const int slot = int(std::ranges::min_element(m_lastUse) - m_lastUse.begin());
        m_slotOf[std::exchange(m_owners[slot], i)] = -1;
        return slot;
    }

    MatrixView m_inputs;
    std::span<const int> m_rows;
    KernelFunction m_kernel;
    const std::stop_token& m_stop;
    Matrix m_byInput;
    std::vector<int> m_slotOf;
    int m_capacity;
    std::unique_ptr<float[]> m_values;
    std::vector<int> m_owners;
    std::vector<std::int64_t> m_lastUse;
    std::int64_t m_clock = 0;
};

class Solver {
public:
    Solver(MatrixView inputs, const PairRows& pair, KernelFunction kernel, float cost, const std::stop_token& stop)
        : m_pair(pair), m_cost(cost), m_rows(inputs, pair.rows, kernel, stop), m_coefficients(pair.size()),
          m_residuals(padded(pair.size())), m_diagonal(m_residuals), m_riseBarriers(m_residuals.size(), Infinity),
          m_fallBarriers(m_riseBarriers)
    {
        for (int i = 0; i < pair.size(); ++i) {
            throwIfStopped(stop);
            m_residuals[i] = pair.sign(i);
            m_diagonal[i] = kernel.ofItself(squaredNorm(inputs.row(pair.rows[i])));
            setCoefficient(i, 0);
        }
    }

    Machine solve(const std::stop_token& stop)
    {
        constexpr float Tolerance = 1e-3F;
        kernels::Violation violation{0, 1, -1};
        // The limit ends problems, such as a huge cost on noisy data, that single precision cannot settle.
        for (int left = 20000 + 50 * m_pair.size(); left > 0 && violation.highest - violation.lowest > Tolerance;
             --left) {
            throwIfStopped(stop);
            violation = step(violation.riser);
        }
        Machine machine{{m_coefficients.begin(), m_coefficients.end()}, (violation.highest + violation.lowest) / 2};
        for (int i = 0; i < m_pair.size(); ++i)
            machine.decisions.push_back(m_pair.sign(i) - m_residuals[i] + machine.bias);
        return machine;
    }

private:
    double ceiling(int i) const { return i < m_pair.positives ? m_cost * m_pair.firstWeight : 0; }
    double floor(int i) const { return i < m_pair.positives ? 0 : -m_cost * m_pair.secondWeight; }

    void setCoefficient(int i, double value)
    {
        m_coefficients[i] = value;
        m_riseBarriers[i] = value < ceiling(i) ? 0 : Infinity;
        m_fallBarriers[i] = value > floor(i) ? 0 : Infinity;
    }

    kernels::Violation step(int riser)
    {
        const kernels::KernelDual dual{m_pair.size(), m_residuals.data(), m_riseBarriers.data(), m_fallBarriers.data(),
                                       m_diagonal.data()};
        const float* riserRow = m_rows[riser];
        const int faller = kernels::bestFaller(dual, riser, riserRow);
        const double curvature = std::max(m_diagonal[riser] + m_diagonal[faller] - 2.0 * riserRow[faller], 1e-12);
        const double headroom = ceiling(riser) - m_coefficients[riser];
        const double legroom = m_coefficients[faller] - floor(faller);
        const double step = std::min({(m_residuals[riser] - m_residuals[faller]) / curvature, headroom, legroom});
        setCoefficient(riser, step == headroom ? ceiling(riser) : m_coefficients[riser] + step);
        setCoefficient(faller, step == legroom ? floor(faller) : m_coefficients[faller] - step);
        return kernels::shiftResiduals(dual, riserRow, m_rows[faller], float(step));
    }

    const PairRows& m_pair;
    double m_cost;
    KernelRows m_rows;
    std::vector<double> m_coefficients;
    std::vector<float> m_residuals;
    std::vector<float> m_diagonal;
    std::vector<float> m_riseBarriers;
    std::vector<float> m_fallBarriers;
};

} // namespace

Machine solveSmo(MatrixView inputs, const PairRows& pair, KernelFunction kernel, float cost,
                 const std::stop_token& stop)
{
    return Solver(inputs, pair, kernel, cost, stop).solve(stop);
}

} // namespace cawpe
