#include "core/learners/numeric/numeric_learner.h"

#include "core/data/present_classes.h"
#include "core/learners/numeric/algebra.h"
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
class ClassShares final : public Scorer {
public:
    explicit ClassShares(const Examples& examples) : m_labels(examples.labels), m_counts(examples.classes)
    {
        for (const int label : m_labels)
            ++m_counts[label];
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token&) const override
    {
        Matrix shares(inputs.rows(), int(m_counts.size()));
        addToRows(shares, m_counts);
        normaliseRows(shares);
        return shares;
    }

    Matrix heldOut() const override
    {
        Matrix shares(int(m_labels.size()), int(m_counts.size()));
        addToRows(shares, m_counts);
        for (int row = 0; row < shares.rows(); ++row)
            --shares(row, m_labels[row]);
        normaliseRows(shares);
        return shares;
    }

private:
    std::vector<int> m_labels;
    std::vector<float> m_counts;
};

class NumericModel final : public Model {
public:
    NumericModel(Encoder encoder, ScorerPtr scorer, PresentClasses present)
        : m_encoder(std::move(encoder)), m_scorer(std::move(scorer)), m_present(std::move(present))
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        constexpr int Run = 480;
        Matrix all(rows.size(), rows.classCount());
        inRuns(rows.size(), Run, stop, [&](int first, int count) {
            const auto begin = rows.indices().begin() + first;
            const Matrix inputs = m_encoder.encode(Rows(rows.data(), {begin, begin + count}), stop);
            all.setRows(first, m_present.widened(m_scorer->probabilities(inputs, stop)));
        });
        return all;
    }

    Matrix heldOut() const override { return m_present.widened(m_scorer->heldOut()); }

private:
    Encoder m_encoder;
    ScorerPtr m_scorer;
    PresentClasses m_present;
};

} // namespace

void Scorer::write(ModelWriter& out) const
{
    out.refuse();
}

std::vector<std::vector<int>> Examples::byClass() const
{
    std::vector<std::vector<int>> rows(classes);
    for (int row = 0; row < size(); ++row)
        rows[labels[row]].push_back(row);
    return rows;
}

ModelPtr NumericLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    throwIfStopped(stop);
    PresentClasses present(train);
    Encoder encoder(train, m_scaling, stop);
    Examples examples{encoder.encode(train, stop), present.placesOf(train), present.count()};
    ScorerPtr scorer = examples.classes < 2 || examples.width() == 0 ? std::make_unique<ClassShares>(examples)
                                                                     : learn(std::move(examples), seed, stop);
    return std::make_shared<NumericModel>(std::move(encoder), std::move(scorer), std::move(present));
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
