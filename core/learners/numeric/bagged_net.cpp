#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/net_trainer.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/ramp_code.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

#include <deque>

namespace cawpe {
namespace {

constexpr int MostNetLayers = 4;
constexpr int MostNetUnits = 1024;
constexpr int PatienceInEpochs = 5;
/// What a guess at the cost allows for.
constexpr double UsualEpochs = 20;

class BaggedNetModel final : public EncodedModel {
public:
    BaggedNetModel(RampCode code, std::vector<NetLayers> nets, FoldBag bag = {})
        : m_code(std::move(code)), m_nets(std::move(nets)), m_bag(std::move(bag))
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        const Matrix coded = m_code.encode(inputs, stop);
        Matrix sum(inputs.rows(), m_nets.front().back().rows());
        for (const NetLayers& net : m_nets)
            addToPickedRows(sum, indices(sum.rows()), netProbabilities(net, coded, stop));
        normaliseRows(sum);
        return sum;
    }

    Matrix heldOut() const override { return m_bag.heldOut; }
    QMap<QString, QString> chosen() const override { return {{"epochs", asText(m_bag.steps)}}; }

    void write(ModelWriter& out) const override
    {
        out.kind("bagged-net");
        m_code.write(out);
        out.count(m_nets.size());
        for (const NetLayers& net : m_nets) {
            out.count(net.size());
            for (const Matrix& layer : net)
                out.matrix(layer);
        }
    }

private:
    RampCode m_code;
    std::vector<NetLayers> m_nets;
    FoldBag m_bag;
};

class BaggedNet final : public NumericLearner {
public:
    explicit BaggedNet(const Params& params)
        : NumericLearner(Scaling::Standard), m_ramps(params.integer("ramps")), m_net{.layers = params.integer("layers"),
                                                                                     .units = params.integer("units"),
                                                                                     .rate = params.real("rate"),
                                                                                     .dropout = params.real("dropout"),
                                                                                     .decay = params.real("decay")},
          m_bag{.folds = params.integer("folds"), .mostSteps = params.integer("epochs"), .patience = PatienceInEpochs}
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const double width = shape.inputs + std::min(256.0, m_ramps * shape.features);
        const double weights = m_net.units * (width + (m_net.layers - 1) * m_net.units + shape.classes);
        const double visits = std::min<double>(UsualEpochs, m_bag.mostSteps) * m_bag.folds * (shape.rows + 400);
        return withEncoding(shape, {1e-10 * visits * weights, 4 * shape.rows * width + 28 * m_bag.folds * weights});
    }

    bool estimatesItself() const override { return true; }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        RampCode code(examples.inputs, m_ramps, stop);
        const Matrix inputs = code.encode(examples.inputs, stop);
        const BagRows rows{.labels = examples.labels, .classes = examples.classes, .facts = examples.facts};
        std::deque<NetTrainer> trainers;
        const auto start = [&](Partition own) -> FoldTrainer& {
            return trainers.emplace_back(inputs, rows, std::move(own), m_net,
                                         seed.named("start").child(trainers.size()));
        };
        FoldBag bag = trainFoldBag(rows, m_bag, start, seed, stop);
        std::vector<NetLayers> nets;
        for (std::size_t index = bag.firstTrainer; index < trainers.size(); ++index)
            nets.push_back(trainers[index].kept());
        return std::make_unique<BaggedNetModel>(std::move(code), std::move(nets), std::move(bag));
    }

    int m_ramps;
    NetSettings m_net;
    BagSettings m_bag;
};

NetLayers readNet(ModelReader& in, int inputs, int classes)
{
    NetLayers net(in.integer(2, MostNetLayers + 1));
    for (Matrix& layer : net) {
        layer = in.matrix(&layer == &net.back() ? classes : ModelReader::AnySize, inputs + 1);
        inputs = layer.rows();
        ModelReader::require(&layer == &net.back() || (inputs > 0 && inputs <= MostNetUnits));
    }
    return net;
}

} // namespace

EncodedModelPtr readBaggedNet(ModelReader& in, EncodedShape shape)
{
    RampCode code(in, shape.inputs);
    std::vector<NetLayers> nets;
    for (int left = in.count(); left > 0; --left)
        nets.push_back(readNet(in, code.width(), shape.classes));
    ModelReader::require(!nets.empty());
    return std::make_unique<BaggedNetModel>(std::move(code), std::move(nets));
}

LearnerSpec baggedNetSpec()
{
    return {
        "bagged-net",
        tr("Bagged net"),
        tr("Neural networks"),
        tr("Averages the modern networks of a cross-validation, which also says when to stop."),
        {Param::integer("layers", tr("Hidden layers"), 2, 1, MostNetLayers, tr("All have the same size.")),
         Param::integer("units", tr("Units"), 96, 1, MostNetUnits, tr("The size of a hidden layer.")),
         Param::integer("ramps", tr("Ramps"), 8, 0, 64,
                        tr("Each number also enters as so many ramps between its quantiles.")),
         Param::real("rate", tr("Learning rate"), 0.006, 1e-5, 0.1, tr("The size of Adam's steps.")),
         Param::real("dropout", tr("Dropout"), 0.15, 0, 0.9, tr("The share of the units that each row leaves out.")),
         Param::real("decay", tr("Weight decay"), 0.1, 0, 1, tr("Shrinks every weight at each step.")),
         Param::integer("epochs", tr("Most epochs"), 100, 1, 10000,
                        tr("It stops sooner once the held-out loss stops falling.")),
         bagFoldsParam(8)},
        construct<BaggedNet>};
}

} // namespace cawpe
