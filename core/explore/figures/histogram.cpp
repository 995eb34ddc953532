#include "core/explore/figures/histogram.h"

#include "core/data/conversion.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostCategoryBins = 10;

using BinOf = std::function<int(double cell)>;

BinOf binCategories(const Column& column, Histogram& histogram)
{
    std::vector<ValueCount> used = *tally(column);
    const int others = std::ssize(used) > MostCategoryBins ? int(used.size()) - MostCategoryBins + 1 : 0;
    if (others > 0) {
        std::ranges::stable_sort(used, std::greater(), &ValueCount::count);
        used.resize(MostCategoryBins - 1);
    }
    std::vector<int> bins(column.categories().size(), int(used.size()));
    for (const ValueCount& entry : used) {
        bins[std::size_t(entry.value)] = int(histogram.bins.size());
        histogram.bins << column.textOf(entry.value);
    }
    if (others > 0)
        histogram.bins << fill(tr("%1 others"), groupedNumber(others));
    return [bins = std::move(bins)](double cell) { return bins[std::size_t(cell)]; };
}

/// 1, 2 or 5 times a power of ten.
double roundStep(double least)
{
    const double power = std::pow(10, std::floor(std::log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

BinOf binNumbers(const Column& column, Histogram& histogram)
{
    const NumberRange range = rangeOf(column);
    if (range.low > range.high)
        return {};
    const double mostBins = std::clamp(2.2 * std::sqrt(column.size()), 16.0, 40.0);
    // Dividing first keeps a range that spans all doubles finite.
    const double least = std::max({range.high / mostBins - range.low / mostBins, std::abs(range.low) * 1e-12, 1e-300});
    const double width = roundStep(range.isWhole || range.low == range.high ? std::max(least, 1.0) : least);
    const double first = std::floor(range.low / width);
    const bool isOneValue = range.isWhole && width == 1;
    // Without the nudge, 0.3 would fall just short of the bin that starts there.
    const BinOf binOf = [=](double cell) { return int(cell / width - first + 1e-9); };
    histogram.start = first * width - (isOneValue ? 0.5 : 0);
    histogram.width = width;
    const auto edge = [&](int bin) {
        const double value = (first + bin) * width;
        return column.type().isDate || column.type().isTime ? column.textOf(value) : roundedNumber(value, 8);
    };
    for (int bin = 0; bin <= binOf(range.high); ++bin)
        histogram.bins << (isOneValue ? edge(bin) : fill(tr("%1 to under %2"), edge(bin), edge(bin + 1)));
    return binOf;
}

} // namespace

Histogram Histogram::of(const Column& column, const std::vector<int>& labels, int classes)
{
    Histogram histogram;
    const BinOf binOf = column.isCategorical() ? binCategories(column, histogram) : binNumbers(column, histogram);
    const int groups = labels.empty() ? 1 : std::min(classes, MostGroups);
    histogram.counts.assign(histogram.bins.size(), std::vector<int>(groups));
    for (int row = 0; row < column.size(); ++row) {
        if (column.isMissing(row))
            ++histogram.missing;
        else
            ++histogram.counts[binOf(column[row])][labels.empty() ? 0 : std::min(labels[row], groups - 1)];
    }
    return histogram;
}

int Histogram::tallest() const
{
    int most = 0;
    for (const std::vector<int>& bin : counts)
        most = std::max(most, std::accumulate(bin.begin(), bin.end(), 0));
    return most;
}

} // namespace cawpe
