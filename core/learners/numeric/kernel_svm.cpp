#include "core/learners/numeric/svm.h"

#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/numeric/smo.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"

namespace cawpe {
namespace {

constexpr int MostVectorsTogether = 512;

/// Some support vectors of one class. All the class's machines share their kernel values.
struct Support {
    int label;
    Matrix vectors;
    /// vectors x the class that they are set against.
    Matrix coefficients;
};

class KernelSvm final : public EncodedModel {
public:
    KernelSvm(KernelFunction kernel, PairwiseCoupler coupler, std::vector<float> biases, std::vector<Support> supports)
        : m_kernel(kernel), m_coupler(std::move(coupler)), m_biases(std::move(biases)), m_supports(std::move(supports))
    {
    }

    void write(ModelWriter& out) const override
    {
        out.kind("kernel-svm");
        m_kernel.write(out);
        m_coupler.write(out);
        out.floats(m_biases);
        out.count(m_supports.size());
        for (const Support& support : m_supports) {
            out.integer(support.label);
            out.matrix(support.vectors);
            out.matrix(support.coefficients);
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
        const int classes = m_coupler.classes();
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
    PairwiseCoupler m_coupler;
    std::vector<float> m_biases;
    std::vector<Support> m_supports;
};

/// `coefficients` is rows x the class that they are set against.
std::vector<Support> supportsOf(const Examples& examples, const Matrix& coefficients, const std::stop_token& stop)
{
    std::vector<Support> supports;
    for (std::vector<int>& rows : examples.byClass()) {
        const int label = examples.labels[rows.front()];
        std::erase_if(rows, [&](int row) {
            return std::ranges::all_of(coefficients.row(row), [](float value) { return value == 0; });
        });
        inRuns(int(rows.size()), MostVectorsTogether, stop, [&](int first, int count) {
            const std::span some = std::span(rows).subspan(first, count);
            supports.push_back({.label = label,
                                .vectors = pickRows(examples.inputs, some),
                                .coefficients = pickRows(coefficients, some)});
        });
    }
    return supports;
}

} // namespace

EncodedModelPtr fitKernelSvm(const Examples& examples, KernelFunction kernel, MarginCost cost,
                             const std::stop_token& stop)
{
    Matrix coefficients(examples.size(), examples.classes);
    std::vector<float> biases;
    const auto fit = [&](const PairRows& pair) { return solveSmo(examples.inputs, pair, kernel, cost.value, stop); };
    const auto keep = [&](const PairRows& pair, const Machine& machine) {
        for (int i = 0; i < pair.size(); ++i)
            coefficients(pair.rows[i], i < pair.positives ? pair.second : pair.first) = machine.coefficients[i];
        biases.push_back(machine.bias);
    };
    PairwiseCoupler coupler(examples, cost.balances, fit, keep, stop);
    return std::make_unique<KernelSvm>(kernel, std::move(coupler), std::move(biases),
                                       supportsOf(examples, coefficients, stop));
}

EncodedModelPtr readKernelSvm(ModelReader& in, EncodedShape shape)
{
    const KernelFunction kernel = KernelFunction::read(in);
    PairwiseCoupler coupler(in, shape.classes);
    std::vector<float> biases = in.floats(int(coupler.pairs().size()));
    std::vector<Support> supports;
    for (int left = in.count(); left > 0; --left) {
        Support support{.label = in.index(shape.classes), .vectors = in.matrix(ModelReader::AnySize, shape.inputs)};
        ModelReader::require(support.vectors.rows() > 0 && support.vectors.rows() <= MostVectorsTogether);
        support.coefficients = in.matrix(support.vectors.rows(), shape.classes);
        supports.push_back(std::move(support));
    }
    return std::make_unique<KernelSvm>(kernel, std::move(coupler), std::move(biases), std::move(supports));
}

} // namespace cawpe
