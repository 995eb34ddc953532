#include "core/learners/tuning/search.h"

#include "core/learners/registry.h"
#include "core/learners/tuning/contest.h"
#include "core/learners/tuning/work.h"

#include <set>

namespace cawpe {
namespace {

/// The search ends after this many draws in a row that were tried already or cost too much.
constexpr int MostMisses = 100;
/// No point may take more of the budget than this.
constexpr double LargestShare = 0.3;
/// However cheap a fit is thought to be, it has overheads.
constexpr double LeastWorkOfFit = 0.25 / FoldsUnderBudget;

int fitsOfTrial(const Learner& learner, int folds)
{
    return learner.estimatesItself() ? 1 : folds;
}

/// Null for settings that the learner does not take together.
LearnerPtr entrant(const Recipe& recipe)
{
    try {
        return createLearner(recipe);
    } catch (const InputError&) {
        return nullptr;
    }
}

/// A point within `reach` of `centre` on each axis, as a share of the axis's length.
GridPoint stepFrom(GridPoint centre, double reach, const Grid& grid, Rng& rng)
{
    for (std::size_t i = 0; i < centre.size(); ++i) {
        if (grid.shortcuts.contains(grid.axes[i].key))
            continue;
        const int length = int(grid.axes[i].values.size());
        const int radius = std::max(1, int(reach * length));
        const int low = std::max(0, centre[i] - radius);
        centre[i] = low + rng.below(std::min(length - 1, centre[i] + radius) - low + 1);
    }
    return centre;
}

} // namespace

SearchResult searchFully(const Grid& grid, const Rows& rows, Seed seed, const std::stop_token& stop)
{
    std::vector<GridPoint> points = grid.points();
    Rng(seed.named("order")).shuffle(points);
    Contest contest(rows, FoldsOfFullSearch, Contest::Rules::Exhaustive, seed, stop);
    Recipe winner;
    for (const GridPoint& point : points) {
        if (const LearnerPtr learner = entrant(grid.at(point)); learner && contest.enter(*learner).leads)
            winner = grid.at(point);
    }
    return {winner, contest.heldOut()};
}

SearchResult searchWithin(double budget, const Grid& grid, const Rows& rows, Seed seed, const std::stop_token& stop)
{
    Contest contest(rows, FoldsUnderBudget, Contest::Rules::Race, seed, stop);
    GridPoint best = grid.start();
    const LearnerPtr first = createLearner(grid.trialAt(best));
    contest.enter(*first);
    const double unit = relativeWork(grid.trialAt(best)) * fitsOfTrial(*first, FoldsUnderBudget);

    std::set<GridPoint> tried{best};
    Rng rng(seed.named("steps"));
    double spent = 1;
    for (int misses = 0; spent < budget && misses < MostMisses; ++misses) {
        const double reach = (1 - spent / budget) / 2 + double(misses) / MostMisses;
        const GridPoint point = stepFrom(best, reach, grid, rng);
        if (!tried.insert(point).second)
            continue;
        const LearnerPtr learner = entrant(grid.trialAt(point));
        const double fitWork = relativeWork(grid.trialAt(point)) / unit;
        if (!learner || fitWork * fitsOfTrial(*learner, FoldsUnderBudget) > std::max(1.0, LargestShare * budget))
            continue;
        const Contest::Result result = contest.enter(*learner);
        spent += std::max(LeastWorkOfFit, fitWork) * result.fits;
        if (result.leads)
            best = point;
        misses = -1;
    }
    return {grid.at(best), contest.heldOut()};
}

double trialSeconds(const Learner& learner, const Shape& shape, int folds)
{
    return learner.cost(shape).seconds * fitsOfTrial(learner, folds);
}

double fullSearchSeconds(const Grid& grid, const Shape& shape)
{
    constexpr std::size_t MostCosted = 50;
    std::vector<GridPoint> points = grid.points();
    Rng(Seed{}).shuffle(points);
    points.resize(std::min(points.size(), MostCosted));
    double seconds = 0;
    for (const GridPoint& point : points) {
        if (const LearnerPtr learner = entrant(grid.at(point)))
            seconds += trialSeconds(*learner, shape, FoldsOfFullSearch);
    }
    return seconds * grid.pointCount() / double(points.size());
}

} // namespace cawpe
