#pragma once

#include "core/charts/marks.h"
#include "core/evaluation/outcome.h"
#include "core/metrics/metrics.h"
#include "core/support/deferred.h"

namespace cawpe {

/// What the user chose to look at. None of it changes a result.
struct ViewOptions {
    Metric metric = Metric::Accuracy;
    /// The feature whose distribution is shown.
    int feature = 0;
    /// The id of the member whose confusion matrix is shown. Empty means the ensemble.
    QString confusionOf;
    bool confusionAsShares = false;
    /// The case that the views of one row show. Negative leaves the choice to View::chosenCase().
    int chosenCase = -1;
    /// The class set against the rest in curves. Negative means the rarer of two, or the first of more.
    int positiveClass = -1;
    double threshold = 0.5;
    /// The map's features. Negative means principal components.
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

/// A result kept to compare later ones against.
struct Pinned {
    QString description;
    /// A later plan with the same cases allows a paired comparison.
    PlanPtr plan;
    std::vector<int> decided;
    std::array<double, AllMetrics.size()> scores;
};

/// All that Explore's charts and tables are built from.
struct View {
    Deferred& deferred;
    /// Null if nothing can be trained.
    DatasetPtr data;
    /// Differs whenever the data or its splits do.
    QString planKey;
    /// The ticked members that have finished. It has no plan if there is no data.
    PredictionSet set;
    CombinerChoice combinerChoice;
    /// Why there are no members, if there are none.
    QString emptyMessage;
    ViewOptions options;
    std::shared_ptr<const Selection> selection = std::make_shared<const Selection>();
    std::shared_ptr<const Pinned> pinned;

    /// Throws Error with `emptyMessage` if there are no members, and Pending while a combiner learns.
    OutcomePtr outcome() const;
    /// For Deferred: differs whenever the plan or the members do.
    QString membersKey() const;
    /// For Deferred: differs whenever outcome() does.
    QString outcomeKey() const;
    /// A guess at the seconds that `passes` passes over all members' held-out probabilities take.
    double secondsFor(double passes) const;
    /// The user's choice, or else a row on which the members are split, which does not move with alpha.
    int chosenCase() const;
    int positiveClass() const;
    QStringList memberNames() const;
    /// Throws Error if the members' predictions came from other tools, so that there is nothing to fit again.
    void requireModels() const;
};

} // namespace cawpe
