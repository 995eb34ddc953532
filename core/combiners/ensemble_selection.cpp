#include "core/combiners/ensemble_selection.h"

#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostSelections = 100;

/// The summed probabilities of the members selected so far.
class Selection {
public:
    explicit Selection(const Rows& rows) : m_labels(rows.labels()), m_sums(rows.size(), rows.classCount()) {}

    int rowsRightWith(MatrixView member) const
    {
        std::vector<float> sums(m_sums.cols());
        int right = 0;
        for (int row = 0; row < m_sums.rows(); ++row) {
            std::ranges::transform(m_sums.row(row), member.row(row), sums.begin(), std::plus());
            right += argMax(sums) == m_labels[row];
        }
        return right;
    }

    void add(MatrixView member)
    {
        std::transform(m_sums.values().begin(), m_sums.values().end(), member.data(), m_sums.data(), std::plus());
    }

private:
    std::vector<int> m_labels;
    Matrix m_sums;
};

/// Counts in `selections` each time that one of the bag's members is picked. The first pick is the bag's best.
void selectFrom(std::span<const int> bag, const MemberProbabilities& train, std::vector<double>& selections,
                const std::stop_token& stop)
{
    Selection selection(train.rows);
    int mostRight = -1;
    for (int size = 0; size < MostSelections; ++size) {
        std::optional<int> pick;
        for (const int member : bag) {
            throwIfStopped(stop);
            if (const int right = selection.rowsRightWith(train.members[member]); right > mostRight) {
                mostRight = right;
                pick = member;
            }
        }
        if (!pick)
            return;
        selection.add(train.members[*pick]);
        ++selections[*pick];
    }
}

Combination fit(const MemberProbabilities& train, const CombinerContext& context)
{
    const int members = int(train.members.size());
    const int bagSize = std::max(1, int(std::lround(members * context.params.real("share"))));
    // Bags are drawn by rank, so the order in which members are listed does not matter.
    const std::vector<int> ranked = strongestFirst(accuraciesOf(train));

    std::vector<double> weights(members);
    Rng rng(context.seed);
    for (int drawn = 0; drawn < context.params.integer("bags"); ++drawn) {
        std::vector<int> bag = ranked;
        rng.shuffle(bag);
        selectFrom(std::span(bag).first(bagSize), train, weights, context.stop);
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= total;
    return [weights](const MemberProbabilities& test) { return blend(test.members, weights); };
}

} // namespace

CombinerSpec ensembleSelectionCombiner()
{
    return {"es",
            tr("Ensemble selection"),
            tr("Adds members one at a time, repeats allowed, while accuracy on the training rows rises."),
            {Param::integer("bags", tr("Bags"), 10, 1, 200, tr("How many selections are made and averaged.")),
             Param::real("share", tr("Members a bag"), 0.5, 0.01, 1,
                         tr("The share of the members that each selection may pick from."))},
            fit};
}

} // namespace cawpe
