#include "core/data/splitter.h"
#include "core/learners/numeric/algebra.h"
#include "core/learners/numeric/neighbours.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/learners/numeric/readers.h"
#include "core/learners/storage/model_reader.h"
#include "core/learners/storage/model_writer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostTried = 100;

/// How many of so many rows are left out to choose k. A tenth costs as much as predicting an inner fold.
double sampleSize(double rows)
{
    constexpr double LeastRows = 2000;
    return std::min(rows, std::max(LeastRows, rows / 10));
}

class KnnModel final : public EncodedModel {
public:
    KnnModel(NeighbourSearch search, std::vector<int> labels, int classes, int k, bool choseK)
        : m_search(std::move(search)), m_labels(std::move(labels)), m_classes(classes), m_k(k), m_choseK(choseK)
    {
    }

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
};

/// Leaves out of a row's neighbours the rows that may not predict it, and returns how many remain.
int keepPredictors(const RowFacts& facts, int row, std::span<float> distances)
{
    if (facts.isEmpty()) {
        distances[row] = Infinity;
        return int(distances.size()) - 1;
    }
    int kept = 0;
    for (int other = 0; other < std::ssize(distances); ++other) {
        const bool may = mayPredict(facts, other, row);
        distances[other] = may ? distances[other] : Infinity;
        kept += may;
    }
    return kept;
}

/// For k = 1, 2, ...: how many of `rows` are wrong when each is left out in turn.
std::vector<int> errorsByK(const NeighbourSearch& search, const Examples& examples, std::span<const int> rows,
                           const std::stop_token& stop)
{
    std::vector<int> errors(std::min(MostTried, examples.size() - 1));
    std::vector<int> votes(examples.classes);
    const auto countErrors = [&](int query, std::span<const Neighbour> nearest) {
        std::ranges::fill(votes, 0);
        const int truth = examples.labels[rows[query]];
        int leader = 0;
        int most = 0;
        std::size_t counted = 0;
        for (std::size_t k = 0; k < errors.size(); ++k) {
            const float limit = tieLimit(nearest[std::min(k, nearest.size() - 1)].distance);
            for (; counted < nearest.size() && nearest[counted].distance <= limit; ++counted) {
                const int label = examples.labels[nearest[counted].row];
                const int count = ++votes[label];
                // A tie goes to the first class.
                leader = count + (label < leader) > most ? label : leader;
                most = std::max(most, count);
            }
            errors[k] += leader != truth;
        }
    };
    const auto exclude = [&](int query, std::span<float> distances) {
        return keepPredictors(examples.facts, rows[query], distances);
    };
    search.search(pickRows(examples.inputs, rows), int(errors.size()), countErrors, stop, exclude);
    return errors;
}

/// The smallest k with fewest errors, on average over the values within `reach` of k, as a share of it.
int bestK(std::span<const int> errors, double reach)
{
    std::vector<double> means;
    for (int k = 1; k <= std::ssize(errors); ++k) {
        const int radius = int(reach * k);
        const int last = std::min(k + radius, int(errors.size()));
        means.push_back(std::accumulate(errors.begin() + (k - radius - 1), errors.begin() + last, 0.0) /
                        (last - k + radius + 1));
    }
    return int(std::ranges::min_element(means) - means.begin()) + 1;
}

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
    bool tunesItself() const override { return m_k == 0; }

private:
    EncodedModelPtr learn(Examples examples, Seed seed, const std::stop_token& stop) const override
    {
        NeighbourSearch search(examples.inputs, stop);
        const int k = m_k > 0 ? std::min(m_k, examples.size()) : chooseK(search, examples, seed, stop);
        return std::make_unique<KnnModel>(std::move(search), std::move(examples.labels), examples.classes, k, m_k == 0);
    }

    double rowsLeftOut(double rows) const { return m_isExhaustive ? rows : sampleSize(rows); }

    int chooseK(const NeighbourSearch& search, const Examples& examples, Seed seed, const std::stop_token& stop) const
    {
        constexpr double ReachOnSample = 0.25; // A sample's counts are noisy, and the true ones change slowly with k.
        const std::vector<int> rows = examples.randomRows(int(rowsLeftOut(examples.size())), seed);
        return bestK(errorsByK(search, examples, rows, stop), std::ssize(rows) < examples.size() ? ReachOnSample : 0);
    }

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
             Param::toggle("exhaustive", tr("Leave out every row"), false,
                           tr("Chooses k on all the training rows, and not on 2,000 or a tenth of them. Several times "
                              "slower on a large table.")),
             scalingParam({Scaling::MinMax, Scaling::Standard, Scaling::Rank, Scaling::Shared})},
            construct<KnnLearner>};
}

} // namespace cawpe
