#include "core/learners/numeric/neighbours.h"
#include "core/learners/numeric/numeric_learner.h"
#include "core/learners/numeric/numeric_learners.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostTried = 100;

class KnnScorer final : public Scorer {
public:
    /// A `k` of 0 is chosen by leaving each row out in turn.
    KnnScorer(const Examples& examples, int k, const std::stop_token& stop)
        : m_search(examples.inputs, stop), m_labels(examples.labels), m_classes(examples.classes),
          m_k(k > 0 ? std::min(k, examples.size()) : bestK(examples.inputs, stop))
    {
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
        m_search.search(inputs, m_k, false, vote, stop);
        normaliseRows(votes);
        return votes;
    }

private:
    int bestK(MatrixView inputs, const std::stop_token& stop) const
    {
        std::vector<int> errors(std::min(MostTried, inputs.rows() - 1));
        // A class's votes stand above its reversed index, so that the highest tally wins and ties go to the first.
        std::vector<std::int64_t> tallies(m_classes);
        const auto countErrors = [&](int row, std::span<const Neighbour> nearest) {
            std::iota(tallies.rbegin(), tallies.rend(), 0);
            const std::int64_t& own = tallies[m_labels[row]];
            std::int64_t highest = 0;
            std::size_t counted = 0;
            for (std::size_t k = 0; k < errors.size(); ++k) {
                const float limit = tieLimit(nearest[k].distance);
                for (; counted < nearest.size() && nearest[counted].distance <= limit; ++counted)
                    highest = std::max(highest, tallies[m_labels[nearest[counted].row]] += m_classes);
                errors[k] += own != highest;
            }
        };
        m_search.search(inputs, int(errors.size()), true, countErrors, stop);
        return int(std::ranges::min_element(errors) - errors.begin()) + 1;
    }

    NeighbourSearch m_search;
    std::vector<int> m_labels;
    int m_classes;
    int m_k;
};

class KnnLearner final : public NumericLearner {
public:
    explicit KnnLearner(const Params& params) : NumericLearner(scalingOf(params)), m_k(params.integer("k")) {}

    Cost cost(const Shape& shape) const override
    {
        const double search = shape.rows * (4e-7 + shape.rows * (6e-11 + 1.2e-11 * shape.inputs));
        return withEncoding(shape, {(m_k > 0 ? 0.5 : 1.5) * search, shape.rows * (4 * shape.inputs + 80)});
    }
    bool tunesItself() const override { return m_k == 0; }

private:
    ScorerPtr learn(Examples examples, Seed, const std::stop_token& stop) const override
    {
        return std::make_unique<KnnScorer>(examples, m_k, stop);
    }

    int m_k;
};

} // namespace

LearnerSpec knnSpec()
{
    return {"knn",
            tr("k-NN"),
            tr("Neighbours and kernels"),
            tr("The k nearest training rows vote, with k chosen by leave-one-out unless you fix it."),
            {Param::integer("k", tr("Neighbours"), 0, 0, 10000,
                            tr("How many rows vote. 0 takes the best of 1 to 100 on the training rows.")),
             scalingParam({Scaling::MinMax, Scaling::Standard, Scaling::Rank, Scaling::Shared})},
            construct<KnnLearner>};
}

} // namespace cawpe
