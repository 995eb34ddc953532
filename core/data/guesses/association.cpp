#include "core/data/guesses/association.h"

#include "core/data/conversion.h"

#include <array>

namespace cawpe {
namespace {

constexpr int FewestRowsToAssociate = 40;
constexpr int MostRows = 4000;
constexpr int MostPredictors = 300;
constexpr int Quantiles = 4;
/// The last bin holds the missing cells and the rarer categories.
constexpr int Bins = 8;
constexpr double FewestExpectedRows = 2;
/// The chance of calling a column of noise predictable.
constexpr double Significance = 0.001;

double chanceOfAssociation(const std::vector<int>& first, const std::vector<int>& second)
{
    std::array<std::array<double, Bins>, Bins> counts{};
    std::array<double, Bins> across{};
    std::array<double, Bins> down{};
    for (std::size_t row = 0; row < first.size(); ++row) {
        ++counts[first[row]][second[row]];
        ++across[first[row]];
        ++down[second[row]];
    }
    double statistic = 0;
    for (int a = 0; a < Bins; ++a) {
        for (int b = 0; b < Bins; ++b) {
            const double expected = across[a] * down[b] / double(first.size());
            statistic += std::pow(counts[a][b] - expected, 2) / std::max(expected, FewestExpectedRows);
        }
    }
    const auto freeBins = [](const auto& margin) { return double(Bins - 1 - std::ranges::count(margin, 0.0)); };
    const double freedom = freeBins(across) * freeBins(down);
    if (freedom < 1)
        return 1;
    // Wilson and Hilferty's approximation of the chi-squared distribution.
    const double variance = 2 / (9 * freedom);
    return std::erfc((std::cbrt(statistic / freedom) - 1 + variance) / std::sqrt(2 * variance)) / 2;
}

/// The bin of each of the distinct values: the commonest have their own, and many numbers are cut at quantiles.
std::vector<int> binsOfValues(const std::vector<ValueCount>& counts, bool areOrdered, int rows)
{
    std::vector<int> bins(counts.size(), Bins - 1);
    if (areOrdered && counts.size() >= Bins) {
        int below = 0;
        for (std::size_t value = 0; value < counts.size(); below += counts[value++].count)
            bins[value] = Quantiles * below / rows;
        return bins;
    }
    std::multimap<int, std::size_t, std::greater<>> byCount;
    for (std::size_t value = 0; value < counts.size(); ++value)
        byCount.emplace(counts[value].count, value);
    for (int bin = 0; const auto& entry : byCount)
        bins[entry.second] = std::min(bin++, Bins - 1);
    return bins;
}

} // namespace

Associations::Associations(const Table& table) : m_table(table)
{
    const int rows = table.columns.front()->size();
    for (int row = 0; row < rows; row += rows / MostRows + 1)
        m_rows.push_back(row);
    for (int column = 0; column < table.columnCount(); column += table.columnCount() / MostPredictors + 1) {
        if (!table.marksOf(column).isIgnored)
            m_predictors[column] = binsOf(column);
    }
}

bool Associations::canTell() const
{
    return m_rows.size() >= FewestRowsToAssociate;
}

bool Associations::isPredictable(int column) const
{
    const std::vector<int> bins = binsOf(column);
    return std::ranges::any_of(m_predictors, [&](const auto& predictor) {
        return predictor.first != column &&
               chanceOfAssociation(bins, predictor.second) * double(m_predictors.size()) < Significance;
    });
}

std::vector<int> Associations::binsOf(int column) const
{
    const ColumnPtr cells = m_table.columns[column]->withRows(m_rows);
    const std::vector<ValueCount> counts = *tally(*cells);
    const std::vector<int> binOf = binsOfValues(counts, !cells->isCategorical(), cells->size());
    std::vector<int> bins(m_rows.size(), Bins - 1);
    for (int row = 0; row < cells->size(); ++row) {
        if (!cells->isMissing(row))
            bins[row] = binOf[std::ranges::lower_bound(counts, (*cells)[row], {}, &ValueCount::value) - counts.begin()];
    }
    return bins;
}

} // namespace cawpe
