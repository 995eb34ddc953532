#include "core/combiners/combiners.h"

#include "core/combiners/ensemble_selection.h"
#include "core/combiners/fitted_weights.h"
#include "core/combiners/logistic_stacker.h"
#include "core/combiners/regression_stackers.h"
#include "core/combiners/tuned_alpha.h"
#include "core/combiners/vote_tables.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

CombinerSpec weighted(QString id, QString name, QString help, PowerWeighting weighting)
{
    const auto fit = [weighting](const MemberProbabilities& train, const CombinerContext& context) {
        return WeightedMean{
            cawpeWeights(meritsOf(trainingScoresOf(train, context.goal)), weighting.alpha.value_or(context.alpha)),
            weighting.voteKind};
    };
    return {std::move(id), std::move(name), std::move(help), {}, fit, weighting};
}

} // namespace

const std::vector<CombinerSpec>& combinerSpecs()
{
    static const std::vector<CombinerSpec> specs{
        weighted("cawpe", tr("CAWPE"),
                 tr("Averages probabilities, weighted by each member's score to the power alpha."),
                 {VoteKind::Probabilities}),
        weighted("mv", tr("Majority vote"), tr("One member, one vote."), {VoteKind::Votes, 0}),
        weighted("wmv", tr("Weighted vote"), tr("Votes weighted by score."), {VoteKind::Votes, 1}),
        weighted("ewmv", tr("Exponential vote"), tr("Votes weighted by score to the power 4."), {VoteKind::Votes, 4}),
        weighted("mc", tr("Plain average"), tr("Averages the probabilities, with equal weights."),
                 {VoteKind::Probabilities, 0}),
        weighted("wmc", tr("Weighted average"), tr("Probabilities weighted by score."), {VoteKind::Probabilities, 1}),
        weighted("pick-best", tr("Pick best"), tr("The member that scores best on the training rows, alone."),
                 {VoteKind::Probabilities, InfiniteAlpha}),
        fittedWeightsCombiner(),
        conTieCombiner(),
        randTieCombiner(),
        recallCombiner(),
        naiveBayesCombiner(),
        ensembleSelectionCombiner(),
        linearStacker(),
        extendedLinearStacker(),
        modelTreeStacker(),
        logisticStacker(),
    };
    return specs;
}

const CombinerSpec& combinerSpec(const QString& id)
{
    const auto found = std::ranges::find(combinerSpecs(), id, &CombinerSpec::id);
    if (found == combinerSpecs().end())
        throw InputError(fill(tr("There is no combiner \"%1\". `cawpe list` names them all."), id));
    return *found;
}

Combination fitCombiner(const Recipe& combiner, const MemberProbabilities& train, double alpha, Seed seed,
                        const std::stop_token& stop, const Goal& goal)
{
    throwIfStopped(stop);
    const CombinerSpec& spec = combinerSpec(combiner.id);
    return spec.fit(train, {Params(combiner, spec.params), alpha, seed.named(combiner.id.toStdString()), stop, goal});
}

} // namespace cawpe
