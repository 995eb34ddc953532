#include "core/learners/numeric/numeric_learner.h"

#include "core/learners/numeric/algebra.h"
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
    NumericModel(Encoder encoder, ScorerPtr scorer, std::vector<int> present, int classes)
        : m_encoder(std::move(encoder)), m_scorer(std::move(scorer)), m_present(std::move(present)), m_classes(classes)
    {
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        constexpr int Run = 480;
        Matrix all(rows.size(), m_classes);
        inRuns(rows.size(), Run, stop, [&](int first, int count) {
            const auto begin = rows.indices().begin() + first;
            const Matrix inputs = m_encoder.encode(Rows(rows.data(), {begin, begin + count}), stop);
            all.setRows(first, overAllClasses(m_scorer->probabilities(inputs, stop)));
        });
        return all;
    }

    Matrix heldOut() const override { return overAllClasses(m_scorer->heldOut()); }

private:
    Matrix overAllClasses(const Matrix& probabilities) const
    {
        Matrix all(probabilities.rows(), m_classes);
        for (int row = 0; row < all.rows(); ++row) {
            for (int label = 0; label < probabilities.cols(); ++label)
                all(row, m_present[label]) = probabilities(row, label);
        }
        return all;
    }

    Encoder m_encoder;
    ScorerPtr m_scorer;
    std::vector<int> m_present;
    int m_classes;
};

} // namespace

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
    const std::vector<int> counts = train.classCounts();
    std::vector<int> present = indices(train.classCount());
    std::erase_if(present, [&](int label) { return counts[label] == 0; });
    Encoder encoder(train, m_scaling, stop);
    Examples examples{encoder.encode(train, stop), train.labels(), int(present.size())};
    for (int& label : examples.labels)
        label = int(std::ranges::lower_bound(present, label) - present.begin());
    ScorerPtr scorer = examples.classes < 2 || examples.width() == 0 ? std::make_unique<ClassShares>(examples)
                                                                     : learn(std::move(examples), seed, stop);
    return std::make_shared<NumericModel>(std::move(encoder), std::move(scorer), std::move(present),
                                          train.classCount());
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
