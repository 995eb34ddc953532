#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/softmax_network.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class SoftmaxLearner final : public NumericLearner {
public:
    SoftmaxLearner(const Params& params, std::vector<int> hidden)
        : NumericLearner(Scaling::Standard), m_settings{std::move(hidden), params.real("penalty"),
                                                        params.integer("iterations")}
    {
        std::erase(m_settings.hidden, 0);
    }

    Cost cost(const Shape& shape) const override
    {
        double weights = 0;
        double units = shape.classes;
        double inputs = shape.inputs;
        for (const int size : m_settings.hidden) {
            weights += inputs * size;
            units += size;
            inputs = size;
        }
        weights += inputs * shape.classes;
        const double iteration = shape.rows * (4e-11 * weights + 5e-10 * units) + 5e-9 * weights;
        return withEncoding(shape,
                            {0.6 * m_settings.iterations * iteration, 4 * shape.rows * shape.inputs + 80 * weights});
    }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        return fitSoftmaxNetwork(examples, m_settings, seed, stop);
    }

    SoftmaxSettings m_settings;
};

Param penaltyParam(double initial)
{
    return Param::real("penalty", tr("Penalty"), initial, 0, 1e6,
                       tr("The weight of the squared coefficients beside the summed log loss. Raise it when there are "
                          "many features and few rows."));
}

Param iterationsParam(int initial)
{
    return Param::integer("iterations", tr("Iterations"), initial, 1, 100000,
                          tr("The most steps of L-BFGS. It stops sooner once it has converged."));
}

} // namespace

LearnerSpec logisticSpec()
{
    return {"logistic",
            tr("Logistic"),
            tr("Linear and Gaussian"),
            tr("Multinomial logistic regression: one linear score a class, turned into probabilities."),
            {penaltyParam(1e-8), iterationsParam(100)},
            [](const Params& params) { return std::make_shared<SoftmaxLearner>(params, std::vector<int>{}); }};
}

LearnerSpec reluNetSpec()
{
    return {"relu-net",
            tr("ReLU net"),
            tr("Neural networks"),
            tr("A network of rectified linear units with a softmax output, fitted by L-BFGS."),
            {Param::integer("units", tr("Units"), 100, 1, MostReluUnits, tr("The size of the first hidden layer.")),
             Param::integer("units2", tr("Second layer"), 0, 0, MostReluUnits,
                            tr("The size of the second hidden layer, or 0 for none.")),
             penaltyParam(5e-5), iterationsParam(200)},
            [](const Params& params) {
                return std::make_shared<SoftmaxLearner>(params,
                                                        std::vector{params.integer("units"), params.integer("units2")});
            }};
}

} // namespace cawpe
