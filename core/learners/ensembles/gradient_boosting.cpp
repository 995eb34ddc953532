#include "core/learners/ensembles/booster.h"
#include "core/learners/ensembles/ensemble_learners.h"
#include "core/learners/trees/cart.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class BoostingLearner final : public Learner {
public:
    explicit BoostingLearner(const BoostOptions& options) : m_options(options) {}

    ModelPtr fit(const Rows& train, Seed seed, const std::stop_token& stop) const override
    {
        return fitWithCodedCategories(train, seed, stop,
                                      [&](const Rows& coded) { return fitBoosted(coded, m_options, seed, stop); });
    }

    Cost cost(const Shape& shape) const override { return m_options.cost(shape); }

private:
    BoostOptions m_options;
};

LearnerPtr gradientBoosting(const Params& params)
{
    const RegressionOptions tree{{params.integer("depth"), params.integer("leaves")},
                                 params.integer("leaf"),
                                 params.real("penalty"),
                                 params.integer("bins")};
    return std::make_shared<const BoostingLearner>(
        BoostOptions{params.text("split") == "newton" ? BoostMethod::Newton : BoostMethod::Gradient,
                     params.integer("rounds"), params.real("rate"), tree, params.real("rows"), params.real("columns")});
}

LearnerPtr logitBoost(const Params& params)
{
    const RegressionOptions tree{.limits = {.depth = params.integer("depth")}, .bins = params.integer("bins")};
    return std::make_shared<const BoostingLearner>(
        BoostOptions{BoostMethod::Logit, params.integer("rounds"), params.real("rate"), tree});
}

} // namespace

LearnerSpec gradientBoostingSpec()
{
    return {"gradient-boosting",
            tr("Gradient boosting"),
            tr("Boosting"),
            tr("Adds up small regression trees, each fitted to what the ones before it still get wrong."),
            {roundsParam(100), rateParam(0.1), depthParam(3, 1, 32), leafCountParam(), leafSizeParam(1),
             penaltyParam(0), rowShareParam(1), columnShareParam(1),
             Param::choice("split", tr("Splits"), {"gradient", "newton"},
                           tr("Choose splits by the loss's gradient alone, or by its curvature too.")),
             binsParam(255)},
            gradientBoosting};
}

LearnerSpec logitBoostSpec()
{
    return {"logitboost",
            tr("LogitBoost"),
            tr("Boosting"),
            tr("Builds a logistic model as a sum of stumps, with one Newton step in each round."),
            {roundsParam(100), rateParam(1), depthParam(1, 1, 32), binsParam(255)},
            logitBoost};
}

} // namespace cawpe
