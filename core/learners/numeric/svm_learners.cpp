#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/svm.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Kind = KernelFunction::Kind;

/// The time that the pairs take whatever their kernel: setting up, calibrating and coupling.
double pairSeconds(const Shape& shape)
{
    return shape.classes * shape.classes * (1e-6 + 2e-9 * shape.rows);
}

MarginCost marginCostOf(const Params& params)
{
    return {.value = float(params.real("c")), .balances = params.isOn("balance")};
}

class LinearSvmLearner final : public NumericLearner {
public:
    explicit LinearSvmLearner(const Params& params) : NumericLearner(scalingOf(params)), m_cost(marginCostOf(params)) {}

    Cost cost(const Shape& shape) const override
    {
        const double visits =
            20 * shape.rows * (shape.classes - 1) * std::clamp(std::sqrt(double(m_cost.value)), 0.5, 10.0);
        return withEncoding(shape, {visits * (1.5e-8 + 1e-10 * shape.inputs) + pairSeconds(shape),
                                    (shape.inputs + 16) * (4 * shape.rows + 2 * shape.classes * shape.classes)});
    }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        return fitLinearSvm(examples, m_cost, seed, stop);
    }

    MarginCost m_cost;
};

template <Kind Kernel>
class KernelSvmLearner final : public NumericLearner {
public:
    explicit KernelSvmLearner(const Params& params)
        : NumericLearner(scalingOf(params)), m_cost(marginCostOf(params)), m_gamma(params.real("gamma"))
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const double pairRows = 2 * shape.rows / std::max(shape.classes, 2.0);
        const double steps = std::clamp(std::sqrt(double(m_cost.value)), 1.0, 30.0);
        const double kernelBytes = 4 * pairRows * pairRows;
        const double timesComputed = kernelBytes > KernelCacheBytes ? 4 * steps : 1;
        const double seconds = shape.rows * shape.rows * (8e-10 * steps + 3e-11 * shape.inputs * timesComputed) +
                               1e-7 * steps * shape.rows * shape.classes;
        return withEncoding(shape, {seconds + pairSeconds(shape), std::min(kernelBytes, KernelCacheBytes) +
                                                                      8 * shape.rows * (shape.inputs + shape.classes)});
    }

private:
    EncodedModelPtr learn(Examples examples, Seed, const std::stop_token& stop) const override
    {
        return fitKernelSvm(examples, {Kernel, float(m_gamma > 0 ? m_gamma : 1.0 / examples.width())}, m_cost, stop);
    }

    MarginCost m_cost;
    double m_gamma;
};

constexpr double GridLimit = 65536;

Param costParam()
{
    return Param::real("c", tr("Cost C"), 1, 1e-5, GridLimit,
                       tr("The price of a row on the wrong side of the margin. A higher one fits more closely."));
}

Param balanceParam()
{
    return Param::toggle("balance", tr("Keep rare classes"), true,
                         tr("Lowers a common class's cost where the machine would otherwise give up a rare class."));
}

std::vector<Param> kernelParams(double gamma, const std::vector<Scaling>& scalings)
{
    return {costParam(),
            Param::real("gamma", tr("Gamma"), gamma, 0, GridLimit,
                        tr("The kernel's scale. A higher one bends the boundary more. 0 means 1 / inputs.")),
            scalingParam(scalings), balanceParam()};
}

} // namespace

std::vector<LearnerSpec> svmSpecs()
{
    const QString group = tr("Support vector machines");
    const std::vector minMaxFirst{Scaling::MinMax, Scaling::Standard, Scaling::Rank};
    return {{"svm-linear",
             tr("Linear SVM"),
             group,
             tr("The widest flat margin between each pair of classes."),
             {costParam(), scalingParam(minMaxFirst), balanceParam()},
             construct<LinearSvmLearner>},
            {"svm-quadratic", tr("Quadratic SVM"), group,
             tr("The widest margin between each pair of classes, over products of two features."),
             kernelParams(1, minMaxFirst), construct<KernelSvmLearner<Kind::Quadratic>>},
            {"svm-cubic", tr("Cubic SVM"), group,
             tr("The widest margin between each pair of classes, over products of three features."),
             kernelParams(1, minMaxFirst), construct<KernelSvmLearner<Kind::Cubic>>},
            {"svm-rbf", tr("RBF SVM"), group,
             tr("The widest margin between each pair of classes, with a Gaussian kernel that lets it curve freely."),
             kernelParams(0, {Scaling::Standard, Scaling::MinMax, Scaling::Rank}),
             construct<KernelSvmLearner<Kind::Gaussian>>}};
}

} // namespace cawpe
