#include "core/combiners/logistic_stacker.h"

#include "core/data/present_classes.h"
#include "core/data/splitter.h"
#include "core/learners/numeric/softmax_network.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int FoldsBetweenLayers = 10;

/// What every layer reads: the members' answers, those of the layer below, and the features if they pass through.
/// On the layer below alone, each layer's penalty would shrink what the last had left.
struct LayerInputs {
    bool asLabels;
    std::optional<Encoder> encoder;

    /// `below` has no columns for the first layer.
    Matrix of(const MemberProbabilities& predicted, MatrixView below, const std::stop_token& stop) const
    {
        const Rows& rows = predicted.rows;
        std::vector<MatrixView> answers = predicted.members;
        if (below.cols() > 0)
            answers.push_back(below);
        const Matrix features = encoder ? encoder->encode(rows, stop) : Matrix(rows.size(), 0);
        Matrix inputs(rows.size(), int(answers.size()) * rows.classCount() + features.cols());
        for (int row = 0; row < rows.size(); ++row) {
            float* out = inputs.row(row).data();
            for (const MatrixView answer : answers) {
                if (asLabels)
                    out[argMax(answer.row(row))] = 1;
                else
                    std::ranges::copy(answer.row(row), out);
                out += rows.classCount();
            }
            std::ranges::copy(features.row(row), out);
        }
        return inputs;
    }
};

/// A logistic regression over the classes that its training rows hold.
class Layer {
public:
    Layer(Matrix inputs, const Rows& rows, double penalty, const std::stop_token& stop) : m_present(rows)
    {
        const Examples examples{std::move(inputs), m_present.placesOf(rows), m_present.count()};
        if (examples.classes > 1)
            m_model = fitSoftmaxNetwork(examples, {.penalty = penalty}, {}, stop);
    }

    Matrix predict(MatrixView inputs, const std::stop_token& stop) const
    {
        Matrix all = m_present.widened(m_model ? m_model->probabilities(inputs, stop) : Matrix(inputs.rows(), 1, 1));
        normaliseRows(all);
        return all;
    }

private:
    PresentClasses m_present;
    std::shared_ptr<const EncodedModel> m_model;
};

/// The next layer must learn from answers for rows that this one did not train on.
Matrix outOfFold(MatrixView inputs, const Rows& rows, double penalty, Seed seed, const std::stop_token& stop)
{
    const Folds folds(rows, FoldsBetweenLayers, seed);
    // Rows that no fold can predict, such as the earliest in time, keep even odds.
    Matrix answers(rows.size(), rows.classCount(), 1.0F / float(rows.classCount()));
    for (int fold = 0; fold < folds.count(); ++fold) {
        const std::vector<int> inside = folds.test(fold);
        const std::vector<int> outside = folds.train(fold);
        if (outside.empty())
            continue;
        const Matrix part = Layer(pickRows(inputs, outside), rows.subset(outside), penalty, stop)
                                .predict(pickRows(inputs, inside), stop);
        setPickedRows(answers, inside, part);
    }
    return answers;
}

Combination fitLogisticStacker(const MemberProbabilities& train, const CombinerContext& context)
{
    const Params& params = context.params;
    LayerInputs reader{params.text("inputs") == "labels"};
    if (params.isOn("features"))
        reader.encoder.emplace(train.rows, Scaling::Standard, context.stop);
    std::vector<Layer> layers;
    Matrix inputs = reader.of(train, {}, context.stop);
    for (int layer = 1; layer < params.integer("layers"); ++layer) {
        const Matrix answers =
            outOfFold(inputs, train.rows, params.real("penalty"), context.seed.child(layer), context.stop);
        layers.emplace_back(std::move(inputs), train.rows, params.real("penalty"), context.stop);
        inputs = reader.of(train, answers, context.stop);
    }
    layers.emplace_back(std::move(inputs), train.rows, params.real("penalty"), context.stop);
    return [reader, layers](const MemberProbabilities& test) {
        Matrix answers;
        for (const Layer& layer : layers)
            answers = layer.predict(reader.of(test, answers, {}), {});
        return answers;
    };
}

} // namespace

CombinerSpec logisticStacker()
{
    return {
        "stack-logistic",
        tr("Logistic stack"),
        tr("A logistic regression that learns how far to trust each member on each class."),
        {Param::choice("inputs", tr("Inputs"), {"probabilities", "labels"},
                       tr("What it reads of each member: every class's probability, or only the predicted class.")),
         Param::toggle("features", tr("Pass features through"), false, tr("Also show it the standardised features.")),
         Param::integer("layers", tr("Layers"), 1, 1, 5,
                        tr("Each further layer also reads the cross-validated answers of the one below.")),
         Param::real("penalty", tr("Penalty"), 0.5, 1e-4, 1000,
                     tr("The weight of the squared coefficients. A higher one trusts the members more evenly."))},
        fitLogisticStacker};
}

} // namespace cawpe
