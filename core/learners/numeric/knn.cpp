#include "core/learners/numeric/left_out_votes.h"
#include "core/learners/numeric/neighbours.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// How many of so many rows are left out to choose k. A tenth costs as much as predicting an inner fold.
double sampleSize(double rows)
{
    constexpr double LeastRows = 2000;
    return std::min(rows, std::max(LeastRows, rows / 10));
}

class KnnModel final : public EncodedModel {
public:
    KnnModel(NeighbourSearch search, std::vector<int> labels, int classes, int k, bool choseK, Matrix heldOut = {})
        : m_search(std::move(search)), m_labels(std::move(labels)), m_classes(classes), m_k(k), m_choseK(choseK),
          m_heldOut(std::move(heldOut))
    {
    }

    Matrix heldOut() const override { return m_heldOut; }

    QMap<QString, QString> chosen() const override
    {
        return m_choseK ? QMap<QString, QString>{{"k", QString::number(m_k)}} : QMap<QString, QString>();
    }

    std::vector<ModelDescription::Neighbour> voters(MatrixView row, const std::stop_token& stop) const override
    {
        std::vector<ModelDescription::Neighbour> all;
        const auto list = [&](int, std::span<const Neighbour> nearest) {
            for (const Neighbour& neighbour : nearest) {
                if (neighbour.distance <= tieLimit(nearest[m_k - 1].distance))
                    all.push_back({.position = neighbour.row, .distance = std::sqrt(neighbour.distance)});
            }
        };
        m_search.search(row, m_k, list, stop);
        return all;
    }

    void write(ModelWriter& out) const override
    {
        out.kind("knn");
        out.matrix(m_search.points());
        out.integers(m_labels);
        out.integer(m_k);
    }

    Matrix probabilities(MatrixView inputs, const std::stop_token& stop) const override
    {
        Matrix votes(inputs.rows(), m_classes, 1.0F / float(m_labels.size()));
        const auto vote = [&](int row, std::span<const Neighbour> nearest) {
            const float limit = tieLimit(nearest[m_k - 1].distance);
            for (const Neighbour& neighbour : nearest) {
                if (neighbour.distance <= limit)
                    ++votes(row, m_labels[neighbour.row]);
            }
        };
        m_search.search(inputs, m_k, vote, stop);
        normaliseRows(votes);
        return votes;
    }

private:
    NeighbourSearch m_search;
    std::vector<int> m_labels;
    int m_classes;
    int m_k;
    bool m_choseK;
    Matrix m_heldOut;
};

class KnnLearner final : public NumericLearner {
public:
    explicit KnnLearner(const Params& params)
        : NumericLearner(scalingOf(params)), m_k(params.integer("k")), m_isExhaustive(params.isOn("exhaustive"))
    {
    }

    Cost cost(const Shape& shape) const override
    {
        const double queries = shape.rows / 2 + (m_k > 0 ? 0 : rowsLeftOut(shape.rows));
        return withEncoding(shape, {queries * (4e-7 + shape.rows * (6e-11 + 1.2e-11 * shape.inputs)),
                                    shape.rows * (4 * shape.inputs + 80)});
    }
    bool estimatesItself() const override { return m_k == 0 && m_isExhaustive; }
    bool tunesItself() const override { return m_k == 0; }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        NeighbourSearch search(examples.inputs, stop);
        if (m_k > 0)
            return std::make_unique<KnnModel>(std::move(search), examples.labels, examples.classes,
                                              std::min(m_k, examples.size()), false);
        // Rows in time order are rated by inner folds, so there a sample will do.
        const bool takesAll = m_isExhaustive && examples.facts.times.empty();
        const LeftOutVotes votes(
            search, examples,
            takesAll ? indices(examples.size()) : examples.randomRows(int(sampleSize(examples.size())), seed), stop);
        return std::make_unique<KnnModel>(std::move(search), examples.labels, examples.classes, votes.bestK(), true,
                                          m_isExhaustive ? votes.heldOut(seed) : Matrix());
    }

    double rowsLeftOut(double rows) const { return m_isExhaustive ? rows : sampleSize(rows); }

    int m_k;
    bool m_isExhaustive;
};

} // namespace

EncodedModelPtr readKnn(ModelReader& in, EncodedShape shape)
{
    const Matrix points = in.matrix(ModelReader::AnySize, shape.inputs);
    // The search counts on finite distances.
    ModelReader::require(
        std::ranges::all_of(points.values(), [](float value) { return std::abs(value) <= Encoder::Limit; }));
    std::vector<int> labels = in.integers(0, shape.classes - 1, points.rows());
    const int k = in.integer(1, points.rows());
    return std::make_unique<KnnModel>(NeighbourSearch(points, {}), std::move(labels), shape.classes, k, false);
}

LearnerSpec knnSpec()
{
    return {"knn",
            tr("k-NN"),
            tr("Neighbours and kernels"),
            tr("The k nearest training rows vote, with k chosen by leave-one-out unless you fix it."),
            {Param::integer("k", tr("Neighbours"), 0, 0, 10000,
                            tr("How many rows vote. 0 takes the best of 1 to 100 on the training rows.")),
             Param::toggle("exhaustive", tr("Leave out every row"), true,
                           tr("Leaves out every training row to choose k, which rates the member too. Otherwise it "
                              "leaves out 2,000 or a tenth, and the inner folds rate it.")),
             scalingParam({Scaling::MinMax, Scaling::Standard, Scaling::Rank, Scaling::Shared})},
            construct<KnnLearner>};
}

} // namespace cawpe
