#pragma once

#include "core/data/conversion.h"
#include "core/data/repairs.h"
#include "core/evaluation/new_rows.h"
#include "core/explore/figures/chart_list.h"

namespace cawpe {

std::vector<ChartSpec> predictCharts();

// These ask the ensemble that is fitted on all rows. Like charts, they throw Pending while they wait, and Error.

/// What a feature's values are like, for someone who makes up a row.
struct FeatureGuide {
    NumberRange range;
    /// The median, or the commonest category.
    double typical;
};

std::shared_ptr<const std::vector<FeatureGuide>> featureGuides(const View& view);
/// Each member's vote and the ensemble's, on a row with one cell for each feature.
Chart newRowChart(const View& view, const std::vector<double>& cells);

/// What the ensemble says about the rows of a file.
struct FileAnswers {
    TablePtr table;
    std::shared_ptr<const NewRows> rows;
    EnsembleAnswers answers;
    QMap<QString, double> scores;
    /// How many rows got each answer.
    std::vector<int> counts;
    /// Of two classes, the one that is looked for.
    int positive = 1;
    /// The counts, the threshold and the scores, in words.
    QString summary;
};

/// `source` is the table that the view's data came from.
std::shared_ptr<const FileAnswers> answersFor(const View& view, const TablePtr& table, const TablePtr& source,
                                              const Repairs& repairs = {});

} // namespace cawpe
