#include "core/data/conversion.h"

#include "core/data/quantities.h"
#include "core/data/spellings.h"

#include <QHash>

namespace cawpe {
namespace {

std::vector<ValueCount> merged(std::vector<ValueCount> counts)
{
    std::erase_if(counts, [](const ValueCount& entry) { return entry.count == 0 || std::isnan(entry.value); });
    if (!std::ranges::is_sorted(counts, {}, &ValueCount::value))
        std::ranges::sort(counts, {}, &ValueCount::value);
    std::vector<ValueCount> distinct;
    for (const ValueCount& entry : counts) {
        if (distinct.empty() || distinct.back().value != entry.value)
            distinct.push_back(entry);
        else
            distinct.back().count += entry.count;
    }
    return distinct;
}

} // namespace

std::optional<std::vector<ValueCount>> tally(const Column& column, int most)
{
    constexpr std::ptrdiff_t FirstRows = 1000;
    const CellStore& cells = column.cells();
    std::vector<ValueCount> counts;
    if (!cells.codes.empty()) {
        for (const double value : cells.values)
            counts.push_back({value, 0});
        // The first rows mostly show whether there are too many values.
        const auto middle = cells.codes.begin() + std::min(std::ssize(cells.codes), FirstRows);
        const auto count = [&](std::uint16_t code) { ++counts[code].count; };
        std::for_each(cells.codes.begin(), middle, count);
        if (middle != cells.codes.end() && std::ssize(merged(counts)) > most)
            return std::nullopt;
        std::for_each(middle, cells.codes.end(), count);
    } else {
        // Merging as it goes keeps the memory small, and gives up early on a continuous column.
        std::size_t mergeAt = 64;
        for (const double value : cells.values) {
            counts.push_back({value, 1});
            if (counts.size() < mergeAt)
                continue;
            counts = merged(std::move(counts));
            if (std::ssize(counts) > most)
                return std::nullopt;
            mergeAt = 2 * counts.size() + 64;
        }
    }
    counts = merged(std::move(counts));
    return std::ssize(counts) > most ? std::nullopt : std::optional(std::move(counts));
}

int missingCount(const Column& column)
{
    if (std::ranges::none_of(column.cells().values, [](double value) { return std::isnan(value); }))
        return 0;
    int count = 0;
    for (int row = 0; row < column.size(); ++row)
        count += column.isMissing(row);
    return count;
}

NumberRange rangeOf(const Column& column)
{
    // A power of two loses no digits, and keeps the sum of the largest numbers finite.
    constexpr double Shrink = 0x1p-32;
    NumberRange range;
    double sum = 0;
    int count = 0;
    for (int row = 0; row < column.size(); ++row) {
        const double cell = column[row];
        if (std::isnan(cell))
            continue;
        range.low = std::min(range.low, cell);
        range.high = std::max(range.high, cell);
        range.isWhole = range.isWhole && cell == std::floor(cell);
        sum += cell * Shrink;
        ++count;
    }
    range.mean = sum / std::max(count, 1) / Shrink;
    return range;
}

ColumnPtr recoded(const Column& column, Column::Type type, const std::function<double(double)>& recode)
{
    CellStore cells = column.cells();
    for (double& value : cells.values)
        value = std::isnan(value) ? Missing : recode(value);
    return Column::make(column.name(), std::move(type), std::move(cells));
}

ColumnPtr asNumeric(const ColumnPtr& column, const QString& preferredUnit)
{
    if (!column->isCategorical())
        return column;
    const Quantities numbers = quantitiesOf(column->categories(), preferredUnit);
    return recoded(*column, {.unit = numbers.unit}, [&](double code) { return numbers.values[std::size_t(code)]; });
}

ColumnPtr asCategorical(const ColumnPtr& column)
{
    if (column->isCategorical())
        return column;
    const std::vector<ValueCount> counts = *tally(*column);
    QStringList categories;
    for (const ValueCount& entry : counts)
        categories << column->textOf(entry.value);
    return recoded(*column, {ColumnKind::Categorical, categories}, [&](double value) {
        const auto found = std::ranges::lower_bound(counts, value, {}, &ValueCount::value);
        return found == counts.end() ? Missing : double(found - counts.begin());
    });
}

ColumnPtr withLookAlikesMerged(const ColumnPtr& column)
{
    if (!column->isCategorical())
        return column;
    std::vector<ValueCount> counts = *tally(*column);
    std::ranges::stable_sort(counts, std::greater(), &ValueCount::count);
    QHash<QString, double> commonest;
    std::vector<double> codes(column->categories().size(), Missing);
    for (const ValueCount& entry : counts) {
        const QString key = lookAlikeKey(column->textOf(entry.value));
        codes[std::size_t(entry.value)] = commonest[key] = commonest.value(key, entry.value);
    }
    const ColumnPtr merged = recoded(*column, column->type(), [&](double code) { return codes[std::size_t(code)]; });
    return withoutCategories(merged, [&](const QString& text) {
        const auto kept = commonest.constFind(lookAlikeKey(text));
        return kept != commonest.cend() && column->textOf(*kept) != text;
    });
}

ColumnPtr withoutCategories(const ColumnPtr& column, const std::function<bool(const QString&)>& unwanted)
{
    if (std::ranges::none_of(column->categories(), unwanted))
        return column;
    QStringList kept;
    std::vector<double> codes;
    for (const QString& category : column->categories()) {
        codes.push_back(unwanted(category) ? Missing : double(kept.size()));
        if (!std::isnan(codes.back()))
            kept << category;
    }
    return recoded(*column, {ColumnKind::Categorical, kept}, [&](double code) { return codes[std::size_t(code)]; });
}

OddCells oddCells(const Column& column, const std::function<bool(int row)>& isOdd)
{
    OddCells odd;
    for (int row = 0; row < column.size(); ++row) {
        if (column.isMissing(row) || !isOdd(row))
            continue;
        ++odd.rows;
        if (odd.texts.size() < 100 && !odd.texts.contains(column.text(row)))
            odd.texts << column.text(row);
    }
    return odd;
}

OddCells cellsLostAsNumbers(const Column& texts, const Column& numbers)
{
    return oddCells(texts, [&](int row) { return numbers.isMissing(row) && gapOf(texts.text(row)) == Gap::No; });
}

double typicalValue(const Column& column)
{
    constexpr int MostRows = 2001;
    std::vector<int> rows;
    for (int row = 0; row < column.size(); row += column.size() / MostRows + 1)
        rows.push_back(row);
    const ColumnPtr sample = column.withRows(rows);
    const std::vector<ValueCount> counts = *tally(*sample);
    if (counts.empty())
        return Missing;
    if (column.isCategorical())
        return std::ranges::max(counts, {}, &ValueCount::count).value;
    int belowMedian = (sample->size() - missingCount(*sample)) / 2;
    return std::ranges::find_if(counts, [&](const ValueCount& entry) { return (belowMedian -= entry.count) < 0; })
        ->value;
}

} // namespace cawpe
