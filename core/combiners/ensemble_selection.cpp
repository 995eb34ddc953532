#include "core/combiners/ensemble_selection.h"

#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostSelections = 100;

/// The summed probabilities of the members selected so far.
class Selection {
public:
    Selection(const Rows& rows, const Goal& goal)
        : m_labels(rows.labels()), m_goal(goal), m_sums(rows.size(), rows.classCount())
    {
    }

    double meritWith(MatrixView member) const
    {
        Matrix sums = m_sums;
        std::transform(sums.values().begin(), sums.values().end(), member.data(), sums.data(), std::plus());
        if (m_goal.metric != Metric::Accuracy) // Scaling could only make ties.
            normaliseRows(sums);
        return TrainingScore::of(m_goal, m_labels, sums).merit;
    }

    void add(MatrixView member)
    {
        std::transform(m_sums.values().begin(), m_sums.values().end(), member.data(), m_sums.data(), std::plus());
    }

private:
    std::vector<int> m_labels;
    const Goal& m_goal;
    Matrix m_sums;
};

/// Counts in `selections` each time that one of the bag's members is picked. The first pick is the bag's best.
void selectFrom(std::span<const int> bag, const MemberProbabilities& train, std::vector<double>& selections,
                const CombinerContext& context)
{
    Selection selection(train.rows, context.goal);
    double bestMerit = -1;
    for (int size = 0; size < MostSelections; ++size) {
        std::optional<int> pick;
        for (const int member : bag) {
            throwIfStopped(context.stop);
            if (const double merit = selection.meritWith(train.members[member]); merit > bestMerit) {
                bestMerit = merit;
                pick = member;
            }
        }
        if (!pick)
            return;
        selection.add(train.members[*pick]);
        ++selections[*pick];
    }
}

Combination fitSelection(const MemberProbabilities& train, const CombinerContext& context)
{
    const int members = int(train.members.size());
    const int bagSize = std::max(1, int(std::lround(members * context.params.real("share"))));
    // Bags are drawn by rank, so the order in which members are listed does not matter.
    const std::vector<int> ranked = strongestFirst(meritsOf(trainingScoresOf(train, context.goal)));

    std::vector<double> weights(members);
    Rng rng(context.seed);
    for (int drawn = 0; drawn < context.params.integer("bags"); ++drawn) {
        std::vector<int> bag = ranked;
        rng.shuffle(bag);
        selectFrom(std::span(bag).first(bagSize), train, weights, context);
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights)
        weight /= total;
    return WeightedMean{weights};
}

} // namespace

CombinerSpec ensembleSelectionCombiner()
{
    return {"es",
            tr("Ensemble selection"),
            tr("Adds members one at a time, repeats allowed, while the score on the training rows rises."),
            {Param::integer("bags", tr("Bags"), 10, 1, 200, tr("How many selections are made and averaged.")),
             Param::real("share", tr("Members a bag"), 0.5, 0.01, 1,
                         tr("The share of the members that each selection may pick from."))},
            fitSelection};
}

} // namespace cawpe
