#include "core/evaluation/explaining/partial_dependence.h"

#include "core/support/answer.h"
#include "core/support/random.h"
#include "core/support/text.h"

#include <map>

namespace cawpe {
namespace {

constexpr int MostNumbers = 24;
constexpr int MostCategories = 10;
constexpr int MostRealRows = 200;
constexpr double MostCellsInCurves = 4e6;
/// The share of the rows at each end that is left out, as a few outliers would stretch the axis.
constexpr double TailShare = 0.01;

using Counts = std::map<double, int>;

std::vector<double> commonest(const Counts& counts)
{
    std::vector<double> values;
    for (const auto& [value, count] : counts)
        values.push_back(value);
    std::ranges::stable_sort(values, std::greater(), [&](double value) { return counts.at(value); });
    values.resize(std::min<std::size_t>(values.size(), MostCategories));
    std::ranges::sort(values);
    return values;
}

/// Every value if there are few, and otherwise even steps.
std::vector<double> steps(const Counts& counts, const std::vector<double>& sorted)
{
    std::vector<double> values;
    if (counts.size() <= MostNumbers) {
        for (const auto& [value, count] : counts)
            values.push_back(value);
        return values;
    }
    const auto tail = std::size_t(TailShare * double(sorted.size()));
    const bool hasMiddle = sorted[tail] < sorted[sorted.size() - 1 - tail];
    for (int step = 0; step < MostNumbers; ++step)
        values.push_back(std::lerp(sorted[hasMiddle ? tail : 0], sorted[sorted.size() - 1 - (hasMiddle ? tail : 0)],
                                   step / (MostNumbers - 1.0)));
    return values;
}

} // namespace

DependenceSample DependenceSample::of(const Dataset& data, int feature)
{
    const Column& column = *data.features[feature];
    std::vector<double> sorted;
    Counts counts;
    for (int row = 0; row < data.rowCount(); ++row) {
        if (!column.isMissing(row))
            ++counts[sorted.emplace_back(column[row])];
    }
    if (sorted.empty())
        throw NotApplicable(fill(tr("%1 has no values."), column.name()));
    std::ranges::sort(sorted);
    DependenceSample sample{.values = column.isCategorical() ? commonest(counts) : steps(counts, sorted)};
    sample.shares.resize(sample.values.size());
    for (const auto& [value, count] : counts) {
        const auto nearest =
            std::ranges::min_element(sample.values, {}, [cell = value](double step) { return std::abs(step - cell); });
        if (*nearest == value || !column.isCategorical())
            sample.shares[nearest - sample.values.begin()] += count / double(data.rowCount());
    }

    std::vector<int> real = indices(data.rowCount());
    Rng(Seed().named("dependence")).shuffle(real);
    const double affordable = MostCellsInCurves / MostNumbers / std::max(data.featureCount(), data.classCount());
    real.resize(std::clamp(int(affordable), 1, std::min(MostRealRows, data.rowCount())));
    std::vector<int> repeated;
    std::vector<double> cells;
    for (const double value : sample.values) {
        repeated.insert(repeated.end(), real.begin(), real.end());
        cells.insert(cells.end(), real.size(), value);
    }
    sample.rows = data.withRows(repeated);
    sample.rows.features[feature] = column.withValues(std::move(cells));
    return sample;
}

std::vector<double> DependenceSample::curve(MatrixView probabilities, int label) const
{
    const int each = rows.rowCount() / int(values.size());
    std::vector<double> means(values.size());
    for (int row = 0; row < rows.rowCount(); ++row)
        means[row / each] += probabilities(row, label) / double(each);
    return means;
}

} // namespace cawpe
