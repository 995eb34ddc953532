#include "core/learners/tuning/tuned_learner.h"

#include "core/data/sampling.h"
#include "core/learners/description.h"
#include "core/learners/registry.h"
#include "core/learners/tuning/contest.h"
#include "core/learners/tuning/search.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

class TunedModel final : public Model, public DescribedModel {
public:
    TunedModel(ModelPtr winner, QMap<QString, QString> chosen, Matrix heldOut)
        : m_winner(std::move(winner)), m_chosen(std::move(chosen)), m_heldOut(std::move(heldOut))
    {
    }

    ModelDescription describe(const DescriptionRequest& request) const override
    {
        ModelDescription description = describeModel(*m_winner, request);
        // The winner's own choices are more telling than a setting of 0 that asks for them.
        const QMap<QString, QString> own = std::exchange(description.chosen, m_chosen);
        description.chosen.insert(own);
        return description;
    }

    Matrix predict(const Rows& rows, const std::stop_token& stop) const override
    {
        return m_winner->predict(rows, stop);
    }
    Matrix heldOut() const override { return m_heldOut; }
    void write(ModelWriter& out) const override { m_winner->write(out); }

private:
    ModelPtr m_winner;
    QMap<QString, QString> m_chosen;
    Matrix m_heldOut;
};

} // namespace

std::vector<Param> TunedLearner::params(int budget)
{
    return {
        Param::choice("search", tr("Search"), {"budget", "full"},
                      tr("Part of the grid under a budget, or every point by 10-fold cross-validation.")),
        Param::integer("budget", tr("Budget"), budget, 1, 10000,
                       tr("The search does about as much work as this many trials of its first guess.")),
        Param::integer("rows", tr("Rows searched"), 1000, 20, 1000000,
                       tr("Under a budget, settings are compared on at most this many training rows. The model "
                          "is then fitted on all of them.")),
        Param::toggle("nested", tr("Nested estimate"), false,
                      tr("Repeat the search in every inner fold to find the member's weight. Several times slower."))};
}

TunedLearner::TunedLearner(GridMaker makeGrid, const Params& params)
    : m_makeGrid(std::move(makeGrid)), m_full(params.text("search") == "full"), m_budget(params.integer("budget")),
      m_mostRows(params.integer("rows")), m_nested(params.isOn("nested"))
{
}

ModelPtr TunedLearner::fit(const Rows& train, Seed seed, const std::stop_token& stop) const
{
    const Grid grid = m_makeGrid(shapeOf(train.data(), train.size()));
    const bool sampled = !m_full && train.size() > m_mostRows;
    const std::vector<int> searched =
        sampled ? stratifiedSample(train, m_mostRows, seed.named("sample")) : indices(train.size());
    const Rows rows = train.subset(searched);
    SearchResult result = m_full ? searchFully(grid, rows, seed, stop) : searchWithin(m_budget, grid, rows, seed, stop);
    if (sampled && !m_nested) {
        Recipe trial = result.winner;
        trial.settings.insert(grid.shortcuts);
        Contest alone(train, FoldsUnderBudget, Contest::Rules::Exhaustive, seed, stop);
        alone.enter(*createLearner(trial));
        // The searched rows chose the winner, so they keep the search's own answers.
        const Matrix ofSearch = std::exchange(result.heldOut, alone.heldOut());
        setPickedRows(result.heldOut, searched, ofSearch);
    }
    QMap<QString, QString> chosen;
    for (const GridAxis& axis : grid.axes)
        chosen[axis.key] = result.winner.settings.value(axis.key);
    return std::make_shared<const TunedModel>(createLearner(result.winner)->fit(train, seed.named("winner"), stop),
                                              std::move(chosen), std::move(result.heldOut));
}

Cost TunedLearner::cost(const Shape& shape) const
{
    const Grid grid = m_makeGrid(shape);
    const LearnerPtr winner = createLearner(grid.at(grid.start()));
    Cost cost = winner->cost(shape);
    if (m_full) {
        cost.seconds += fullSearchSeconds(grid, shape);
        return cost;
    }
    const LearnerPtr trial = createLearner(grid.trialAt(grid.start()));
    Shape searched = shape;
    searched.rows = std::min<double>(shape.rows, m_mostRows);
    cost.seconds += std::min<double>(m_budget, grid.pointCount()) * trialSeconds(*trial, searched, FoldsUnderBudget);
    if (shape.rows > m_mostRows && !m_nested)
        cost.seconds += trialSeconds(*trial, shape, FoldsUnderBudget);
    return cost;
}

} // namespace cawpe
