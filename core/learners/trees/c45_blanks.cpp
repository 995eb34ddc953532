#include "core/learners/trees/c45_blanks.h"

namespace cawpe {
namespace {

/// In standard deviations of chi-squared. Blanks that fall at random pass about one time in fifty.
constexpr double LeastDependence = 3;

/// Pearson's test of being blank against the class.
bool blanksTellClasses(const RankedColumn& column, std::span<const WeightedRow> cases, int classes)
{
    std::vector<double> all(classes);
    std::vector<double> blank(classes);
    for (const WeightedRow& item : cases) {
        all[item.label] += item.weight;
        blank[item.label] += column.ranks[item.row] == column.missingRank() ? item.weight : 0;
    }
    const double share =
        std::accumulate(blank.begin(), blank.end(), 0.0) / std::accumulate(all.begin(), all.end(), 0.0);
    double squares = 0;
    double freedom = -1;
    for (int label = 0; label < classes; ++label) {
        if (all[label] > 0) {
            squares += std::pow(blank[label] - share * all[label], 2) / all[label];
            ++freedom;
        }
    }
    return squares > share * (1 - share) * (freedom + LeastDependence * std::sqrt(2 * freedom));
}

RankedColumn blankOrNot(const RankedColumn& column)
{
    RankedColumn indicator{.values = {0, 1}, .ranks = column.ranks, .isCategorical = true};
    for (int& rank : indicator.ranks)
        rank = rank == column.missingRank();
    return indicator;
}

} // namespace

BlanksAsValues::BlanksAsValues(RankedRows original, std::span<const WeightedRow> cases) : rows(std::move(original))
{
    for (int feature = 0; feature < rows.featureCount(); ++feature) {
        RankedColumn& column = rows.columns[feature];
        if (column.hasMissing && column.isCategorical) {
            column.values.push_back(BlankValue);
            column.hasMissing = false;
        } else if (column.hasMissing && blanksTellClasses(column, cases, rows.classCount)) {
            sources.push_back(feature);
        }
    }
    for (const int feature : sources)
        rows.columns.push_back(blankOrNot(rows.columns[feature]));
}

} // namespace cawpe
