#pragma once

#include "core/evaluation/explaining/shapley.h"
#include "core/explore/figures/chart_list.h"
#include "core/io/list_file.h"

namespace cawpe {

/// Why the ensemble gave one row its answer, feature by feature.
struct Explanation {
    int answer;
    Attribution attribution;
    /// For each contribution, the feature's name, and that name with the row's value.
    QStringList features;
    QStringList facts;

    /// The contributions' places, largest first.
    std::vector<int> strongestFirst() const;
};

// In the window these give a rough explanation first, and throw Pending until there is one.

/// Of the chosen row, by the models of its own split, which did not see it.
Explanation explainChosenRow(const View& view);
/// Of a row with one cell for each feature, by the ensemble that is fitted on all rows.
Explanation explainNewRow(const View& view, const std::vector<double>& cells);
/// Adds a column to a list of new rows, after its answers, with the features that do most for each row's answer.
void addReasons(List& list, const Plan& plan, const FittedEnsemble& ensemble, const Dataset& rows, JobPool& pool,
                const Progress& progress = {});
/// "van", or "survived = 1" where the class's own name says little.
QString classPhrase(const Dataset& data, int label);
/// One plain sentence.
QString describeExplanation(const Explanation& explanation, const Dataset& data);
/// A waterfall from the base rate to the answer's probability.
Chart waterfallChart(const Explanation& explanation, const Dataset& data);

} // namespace cawpe
