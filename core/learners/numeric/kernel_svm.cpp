#include "core/learners/numeric/svm.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/smo.h"

namespace cawpe {
namespace {

/// Some support vectors of one class. All the class's machines share their kernel values.
struct Support {
    int label;
    Matrix vectors;
    /// vectors x the class that they are set against.
    Matrix coefficients;
};

class KernelSvm final : public Scorer {
public:
    /// `coefficients` is room for rows x classes.
    KernelSvm(const Examples& examples, KernelFunction kernel, float cost, Matrix coefficients,
              const std::stop_token& stop)
        : m_kernel(kernel), m_coupler(
                                examples,
                                [&](const PairRows& pair) {
                                    KernelMachine machine = solveSmo(examples.inputs, pair, kernel, cost, stop);
                                    for (int i = 0; i < pair.size(); ++i)
                                        coefficients(pair.rows[i], i < pair.positives ? pair.second : pair.first) =
                                            machine.coefficients[i];
                                    m_biases.push_back(machine.bias);
                                    return std::move(machine.decisions);
                                },
                                stop)
    {
        for (std::vector<int>& rows : examples.byClass()) {
            const int label = examples.labels[rows.front()];
            std::erase_if(rows, [&](int row) {
                return std::ranges::all_of(coefficients.row(row), [](float value) { return value == 0; });
            });
            inRuns(int(rows.size()), 512, stop, [&](int first, int count) {
                const std::span some = std::span(rows).subspan(first, count);
                m_supports.push_back({label, pickRows(examples.inputs, some), pickRows(coefficients, some)});
            });
        }
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        return m_coupler.probabilities(
            inputs, [&](MatrixView rows, Matrix& decisions) { decide(rows, decisions, stop); }, stop);
    }

private:
    void decide(MatrixView rows, Matrix& decisions, const std::stop_token& stop) const
    {
        const int classes = m_coupler.pairs().back().second + 1;
        const Matrix byInput = transposed(rows, stop);
        Matrix shares(classes * classes, rows.rows());
        for (const Support& support : m_supports) {
            Matrix values(support.vectors.rows(), rows.rows());
            m_kernel.evaluate(block(support.vectors), block(byInput), target(values), stop);
            multiply(block(support.coefficients).transposed(), block(values),
                     target(shares).at(support.label * classes, 0), Store::Add, stop);
        }
        for (int k = 0; k < decisions.rows(); ++k) {
            const kernels::ClassPair& pair = m_coupler.pairs()[k];
            for (int i = 0; i < rows.rows(); ++i)
                decisions(k, i) = shares(pair.first * classes + pair.second, i) +
                                  shares(pair.second * classes + pair.first, i) + m_biases[k];
        }
    }

    KernelFunction m_kernel;
    /// Filled while the coupler is built.
    std::vector<float> m_biases;
    PairwiseCoupler m_coupler;
    std::vector<Support> m_supports;
};

} // namespace

ScorerPtr fitKernelSvm(const Examples& examples, KernelFunction kernel, float cost, const std::stop_token& stop)
{
    return std::make_unique<KernelSvm>(examples, kernel, cost, Matrix(examples.size(), examples.classes), stop);
}

} // namespace cawpe
