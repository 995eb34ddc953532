#include "core/learners/ensembles/bagging.h"

#include "core/data/splitter.h"
#include "core/learners/ensembles/base_fitter.h"
#include "core/learners/ensembles/committee.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/ensembles/shares.h"
#include "core/learners/registry.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

std::vector<int> drawBag(int rows, const BagOptions& options, Seed seed)
{
    if (!options.withReplacement)
        return randomShare(rows, options.share, seed);
    Rng rng(seed);
    std::vector<int> positions(shareOf(rows, options.share));
    for (int& position : positions)
        position = rng.below(rows);
    return positions;
}

/// Draws whole groups, so that those left out are new to the member. Rows that stand alone are drawn one by one.
RowDraw bagsOf(const Rows& train, const BagOptions& options, Seed seed)
{
    if (train.data().facts.groups.empty())
        return [rows = train.size(), options, seed](int member) { return drawBag(rows, options, seed.child(member)); };
    return [groups = positionsByGroup(factsOf(train), train.size()), options, seed](int member) {
        std::vector<int> positions;
        for (const int group : drawBag(int(groups.size()), options, seed.child(member)))
            positions.insert(positions.end(), groups[group].begin(), groups[group].end());
        return positions;
    };
}

/// The chance that a row is in a given bag.
double distinctShare(const BagOptions& options)
{
    return options.withReplacement ? 1 - std::exp(-options.share) : options.share;
}

} // namespace

BaggingLearner::BaggingLearner(LearnerPtr base, const BagOptions& options) : m_base(std::move(base)), m_options(options)
{
    if (options.estimatesItself && !options.withReplacement && options.share == 1)
        throw InputError(tr("An out-of-bag estimate needs rows that a member did not draw. Draw with replacement, or "
                            "turn the estimate off."));
    // A row that is in every bag has no out-of-bag answer. Unless such rows are rare, the inner folds must judge.
    if (std::pow(distinctShare(options), options.size) > 0.001)
        m_options.estimatesItself = false;
}

ModelPtr BaggingLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    return fitWithCodedCategories(train, seed, stop, [&](const Rows& coded) {
        const RowDraw draw = bagsOf(coded, m_options, seed.named("bags"));
        const BaseFitter fitter(*m_base, coded, stop);
        auto committee = std::make_shared<Committee>(fitter.fitEach(draw, m_options.size, seed), draw);
        if (m_options.estimatesItself)
            committee->keepOutOfBag(coded, stop);
        return committee;
    });
}

Cost BaggingLearner::cost(const Shape& shape) const
{
    return BaseFitter::cost(*m_base, shape, m_options.size, distinctShare(m_options));
}

Param outOfBagParam()
{
    return Param::toggle("oob", tr("Out-of-bag estimate"), false,
                         tr("Take the ensemble's weight from its out-of-bag rows. That saves the inner folds."));
}

LearnerSpec baggingSpec()
{
    return {"bagging",
            tr("Bagging"),
            tr("Forests and bagging"),
            tr("Averages copies of one learner, each fitted to a random sample of the rows."),
            {baseParam("rep-tree"), sizeParam(100),
             Param::real("share", tr("Sample share"), 1, 0.01, 1,
                         tr("The size of each sample, as a share of the training rows.")),
             Param::toggle("replace", tr("Draw with replacement"), true, tr("A row may be drawn more than once.")),
             outOfBagParam()},
            [](const Params& params) {
                return std::make_shared<const BaggingLearner>(createLearner(params.learner("base")),
                                                              BagOptions{params.integer("size"), params.real("share"),
                                                                         params.isOn("replace"), params.isOn("oob")});
            }};
}

} // namespace cawpe
