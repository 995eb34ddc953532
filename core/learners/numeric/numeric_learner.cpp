#include "core/learners/numeric/numeric_learner.h"

#include "core/data/present_classes.h"
#include "core/data/splitter.h"
#include "core/learners/category_coder.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// In the order of Scaling.
const QStringList& scalingNames()
{
    static const QStringList names{"min-max", "standard", "none", "rank"};
    return names;
}

/// All that can be learned from one class, or from no input.
class ClassShares final : public EncodedModel {
public:
    explicit ClassShares(std::vector<float> counts, Matrix heldOut = {})
        : m_counts(std::move(counts)), m_heldOut(std::move(heldOut))
    {
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token&) const override
    {
        Matrix shares(inputs.rows(), int(m_counts.size()));
        addToRows(shares, m_counts);
        normaliseRows(shares);
        return shares;
    }

    Matrix heldOut() const override { return m_heldOut; }

    void write(ModelWriter& out) const override
    {
        out.kind("class-shares");
        out.floats(m_counts);
    }

private:
    std::vector<float> m_counts;
    Matrix m_heldOut;
};

EncodedModelPtr fitClassShares(const Examples& examples)
{
    std::vector<float> counts(examples.classes);
    for (const int label : examples.labels)
        ++counts[label];
    Matrix heldOut(examples.size(), examples.classes);
    for (const std::vector<int>& group : positionsByGroup(examples.facts, examples.size())) {
        std::vector<float> others = counts;
        for (const int row : group)
            --others[examples.labels[row]];
        for (const int row : group)
            std::ranges::copy(others, heldOut.row(row).begin());
    }
    normaliseRows(heldOut);
    return std::make_unique<ClassShares>(std::move(counts), std::move(heldOut));
}

class NumericModel final : public Model, public DescribedModel {
public:
    NumericModel(Encoder encoder, EncodedModelPtr model, PresentClasses present)
        : m_encoder(std::move(encoder)), m_model(std::move(model)), m_present(std::move(present))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        constexpr int Run = 480;
        Matrix all(rows.size(), rows.classCount());
        inRuns(rows.size(), Run, stop, [&](int first, int count) {
            const auto begin = rows.indices().begin() + first;
            const Matrix inputs = m_encoder.encode(Rows(rows.data(), {begin, begin + count}), stop);
            all.setRows(first, m_present.widened(m_model->probabilities(inputs, stop)));
        });
        return all;
    }

    Matrix heldOut() const override { return m_present.widened(m_model->heldOut()); }

    void write(ModelWriter& out) const override
    {
        out.kind("numeric");
        m_encoder.write(out);
        out.presentClasses(m_present);
        m_model->write(out);
    }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        if (request.heldOut.size() == 0)
            return {.chosen = m_model->chosen()};
        const Matrix row = m_encoder.encode(request.heldOut.subset(indices(1)), request.stop);
        return {.chosen = m_model->chosen(),
                .coefficients = coefficients(request.train, request.stop),
                .neighbours = m_model->voters(row, request.stop)};
    }

private:
    std::vector<ModelDescription::Coefficient> coefficients(const Rows& train, const std::stop_token& stop) const
    {
        Matrix slopes = m_model->slopes();
        if (slopes.rows() == 0)
            return {};
        addToRows(slopes, columnMeans(slopes, stop), -1);
        std::vector<ModelDescription::Coefficient> all;
        for (const Encoder::Meaning& meaning : m_encoder.meanings(train, stop)) {
            std::vector<double> byClass(train.classCount());
            for (int place = 0; place < m_present.count(); ++place)
                byClass[m_present.label(place)] = meaning.step * slopes(place, int(all.size()));
            all.push_back({.input = meaning.name, .byClass = std::move(byClass), .spread = meaning.spread});
        }
        return all;
    }

    Encoder m_encoder;
    EncodedModelPtr m_model;
    PresentClasses m_present;
};

} // namespace

std::vector<std::vector<int>> Examples::byClass() const
{
    std::vector<std::vector<int>> rows(classes);
    for (int row = 0; row < size(); ++row)
        rows[labels[row]].push_back(row);
    return rows;
}

std::vector<int> Examples::randomRows(int count, Seed seed) const
{
    std::vector<int> rows = indices(size());
    Rng(seed).shuffle(rows);
    rows.resize(std::min(count, size()));
    return rows;
}

Examples Examples::subset(const std::vector<int>& rows) const
{
    Examples some{.inputs = pickRows(inputs, rows), .classes = classes, .facts = facts.withRows(rows)};
    for (const int row : rows)
        some.labels.push_back(labels[row]);
    return some;
}

ModelPtr NumericLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    throwIfStopped(stop);
    return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) { return fitCoded(coded, seed, stop); });
}

ModelPtr NumericLearner::fitCoded(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    PresentClasses present(train);
    Encoder encoder(train, m_scaling, stop);
    Examples examples{.inputs = encoder.encode(train, stop),
                      .labels = present.placesOf(train),
                      .classes = present.count(),
                      .facts = factsOf(train)};
    EncodedModelPtr model = examples.classes < 2 || examples.width() == 0 ? fitClassShares(examples)
                                                                          : learn(std::move(examples), seed, stop);
    return std::make_shared<NumericModel>(std::move(encoder), std::move(model), std::move(present));
}

EncodedModelPtr readClassShares(ModelReader& in, EncodedShape shape)
{
    return std::make_unique<ClassShares>(in.floats(shape.classes));
}

ModelPtr readNumericModel(ModelReader& in, const Dataset& data)
{
    Encoder encoder(in, data);
    PresentClasses present = in.presentClasses(data.classCount());
    const ReadEncoded read = encodedKind(in.bytes());
    ModelReader::require(read == readClassShares || (encoder.width() > 0 && present.count() > 1));
    EncodedModelPtr model = read(in, {.inputs = encoder.width(), .classes = present.count()});
    return std::make_shared<NumericModel>(std::move(encoder), std::move(model), std::move(present));
}

Cost NumericLearner::withEncoding(const Shape& shape, Cost cost)
{
    return {cost.seconds + 1e-5 + shape.rows * (4e-9 * shape.features + 1e-9 * shape.inputs + 1e-8 * shape.classes),
            cost.bytes + 4 * shape.rows * (shape.inputs + shape.classes)};
}

Param scalingParam(const std::vector<Scaling>& choices)
{
    QStringList names;
    for (const Scaling scaling : choices)
        names << scalingNames()[int(scaling)];
    return Param::choice("scaling", tr("Scaling"), names,
                         tr("How features are brought to one scale: by their range (min-max), by their mean and "
                            "standard deviation (standard), or by the order of their values (rank)."));
}

Scaling scalingOf(const Params& params)
{
    return Scaling(scalingNames().indexOf(params.text("scaling")));
}

} // namespace cawpe
