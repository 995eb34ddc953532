#pragma once

#include "core/charts/marks.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/support/queries.h"

#include <set>

namespace cawpe {

/// What the user chose to look at. None of it changes a result.
struct ViewOptions {
    /// What the curves and comparisons measure. None means the goal's metric.
    std::optional<Metric> metric;
    /// The feature whose distribution is shown.
    int feature = 0;
    /// The id of the member whose confusion matrix is shown. Empty means the ensemble.
    QString confusionOf;
    bool confusionAsShares = false;
    /// The id of the member whose model is shown, and of a committee which part. Empty means the first member.
    QString member;
    int part = 0;
    /// The nodes of its tree that the user folded or unfolded.
    std::set<int> toggledNodes;
    /// The feature whose effect is shown. Negative leaves the choice to featureOfInterest().
    int effectOf = -1;
    /// The case that the views of one row show. Negative leaves the choice to View::chosenCase().
    int chosenCase = -1;
    /// The map's features. -1 leaves the choice to the map, and `PrincipalComponent` asks for a component.
    int mapX = -1;
    int mapY = -1;
    std::optional<Extent> mapZoom;
    bool mapShowsMembers = true;
};

/// The rows picked in any view, which light up in all of them.
struct Selection {
    /// One flag for each row of the dataset, or none if nothing is picked.
    std::vector<bool> rows;
    /// "van taken for bus".
    QString description;

    bool isEmpty() const { return rows.empty(); }
    bool has(int row) const { return !rows.empty() && rows[row]; }
    int count() const { return int(std::count(rows.begin(), rows.end(), true)); }
};

/// The first case of the row on a line of the file. Throws InputError if that row was never held out.
int caseOnLine(const Plan& plan, int line);

/// All that Explore's charts and tables are built from.
struct View {
    Queries* queries;
    /// Null if nothing can be trained.
    DatasetPtr data;
    /// The ticked members that have finished. It has no plan if there is no data.
    PredictionSet set;
    CombinerChoice combinerChoice;
    /// Why there are no members, if there are none.
    QString emptyMessage;
    ViewOptions options;
    std::shared_ptr<const Selection> selection = std::make_shared<const Selection>();

    /// Throws NotApplicable with `emptyMessage` if there are none, as do all of the results below.
    void requireMembers() const;
    /// Throws Pending while a combiner learns.
    OutcomePtr outcome() const;
    /// Under another combiner, or null while that learns. One is remembered for each `purpose`.
    OutcomePtr findOutcome(const CombinerChoice& choice, const QString& purpose) const;
    /// Each split's best member on its training rows, alone.
    OutcomePtr bestMember() const;
    /// The model behind a member's predictions of one split's test rows, or null while it is being fitted again.
    ModelPtr findSplitModel(int member, int split) const;
    /// The slow query `work(progress, member, pool, input)` for each member, so that ticking one reruns no other.
    template <typename Work, typename Input>
    auto forEachMember(Work work, const Input& input) const
    {
        requireModels();
        std::vector<std::shared_ptr<const std::invoke_result_t<Work, Progress, Member, JobPool*, Input>>> results;
        for (const Member& member : set.members)
            results.push_back(queries->find({60, member.id}, work,
                                            Member{.recipe = member.recipe, .predictions = member.predictions},
                                            queries->pool(), input));
        if (std::ranges::find(results, nullptr) != results.end())
            throw Pending();
        return results;
    }
    /// Each member fitted on all rows, or null while it is being fitted.
    std::vector<ModelPtr> findModels() const;
    /// The combiner and rule for new rows, or null while it learns.
    std::shared_ptr<const FittedCombiner> findFinalCombiner() const;
    /// Throws Pending until every member is fitted.
    FittedEnsemble fittedEnsemble() const;

    Scorer scorer() const { return {*set.plan, set.goal}; }
    Metric metric() const { return options.metric.value_or(set.goal.metric); }
    /// A guess at the seconds that `passes` passes over all members' held-out probabilities take.
    double secondsFor(double passes) const;
    /// The user's choice, or else a row on which the members are split, which does not move with alpha.
    int chosenCase() const;
    QStringList memberNames() const;
    /// Throws NotApplicable if the members are other tools' predictions, so that there is nothing to fit again.
    void requireModels() const;
};

} // namespace cawpe
