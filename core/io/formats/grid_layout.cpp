#include "core/io/formats/grid_layout.h"

#include "core/data/spellings.h"
#include "core/io/cells/dates.h"
#include "core/io/cells/times.h"
#include "core/io/read_table.h"

#include <algorithm>
#include <set>
#include <span>

namespace cawpe {
namespace {

using Records = std::span<const GridRow>;

bool isGap(std::string_view cell)
{
    return gapOf(fromUtf8(cell)) != Gap::No;
}

bool isWord(std::string_view cell)
{
    return !isValue(cell) && !isGap(cell);
}

bool hasValues(const GridRow& record)
{
    return std::ranges::any_of(record.cells, isValue);
}

bool holdsValues(Records body, std::size_t column)
{
    int values = 0;
    int words = 0;
    for (const GridRow& record : body.first(std::min<std::size_t>(body.size(), 20))) {
        if (isValue(record.at(column)))
            ++values;
        else if (!isGap(record.at(column)))
            ++words;
    }
    return values > 0 && values >= 3 * words;
}

std::vector<double> numbersIn(const GridRow& record)
{
    std::vector<double> numbers;
    for (const std::string& cell : record.cells) {
        if (const auto number = plainNumber(cell))
            numbers.push_back(*number);
    }
    return numbers;
}

/// True if its numbers rise in equal steps, as years and the column numbers of pandas do.
bool isScale(const GridRow& record)
{
    const std::vector<double> numbers = numbersIn(record);
    if (numbers.size() < 2 || numbers[1] <= numbers[0] || numbers[0] != std::floor(numbers[0]))
        return false;
    const double step = numbers[1] - numbers[0];
    return std::ranges::adjacent_find(numbers, [step](double a, double b) { return b - a != step; }) == numbers.end();
}

/// True if it has many numbers, and they only rise or only fall, as wavelengths do.
bool isOrdered(const GridRow& record)
{
    const std::vector<double> numbers = numbersIn(record);
    const auto never = [&](auto order) { return std::ranges::adjacent_find(numbers, order) == numbers.end(); };
    return numbers.size() >= 6 && (never(std::greater_equal()) || never(std::less_equal()));
}

enum class Verdict { Data, DoubtfulHeader, Header };

Verdict judgeTop(Records records)
{
    const GridRow& top = records.front();
    const Records body = records.subspan(1);
    int valueColumns = 0;
    int recurring = 0;
    int novel = 0;
    for (std::size_t column = 0; column < top.cells.size(); ++column) {
        if (holdsValues(body, column)) {
            if (isWord(top.cells[column]))
                return Verdict::Header;
            valueColumns += isValue(top.cells[column]);
            continue;
        }
        std::set<std::string_view> below;
        for (const GridRow& record : body) {
            if (record.cells != top.cells)
                below.insert(record.at(column));
        }
        if (top.cells[column].empty())
            continue;
        if (below.contains(top.cells[column]))
            ++recurring;
        else if (body.size() >= 8 * below.size())
            ++novel;
    }
    if (recurring > novel)
        return Verdict::Data;
    if (valueColumns == 0)
        return body.empty() && hasValues(top) ? Verdict::Data : Verdict::Header;
    const auto topAlone = [&](auto isSo) { return body.size() >= 5 && isSo(top) && std::ranges::none_of(body, isSo); };
    const bool countsFromZero = valueColumns >= 3 && numbersIn(top).size() >= 3 && numbersIn(top).front() == 0;
    const bool namesAreNumbers =
        (topAlone(isScale) && (valueColumns >= 5 || novel > 0 || countsFromZero)) || (topAlone(isOrdered) && novel > 0);
    return namesAreNumbers ? Verdict::DoubtfulHeader : Verdict::Data;
}

/// True if `record` has no number or date, and words stand in it above most columns that have.
bool labelsTheValues(const GridRow& record, Records body)
{
    if (hasValues(record))
        return false;
    int columns = 0;
    int labelled = 0;
    for (std::size_t column = 0; column < record.cells.size(); ++column) {
        if (holdsValues(body, column)) {
            ++columns;
            labelled += isWord(record.cells[column]);
        }
    }
    return 2 * labelled > columns;
}

bool isUnitsRow(const GridRow& record, Records body)
{
    if (body.empty() || hasValues(record))
        return false;
    bool hasUnit = false;
    for (std::size_t column = 0; column < record.cells.size(); ++column) {
        const std::string& cell = record.cells[column];
        if (holdsValues(body, column))
            hasUnit |= isWord(cell) || cell == "-";
        else if (!isGap(cell) && std::ranges::any_of(body, [&](const GridRow& row) { return row.at(column) == cell; }))
            return false;
    }
    return hasUnit;
}

template <typename Measure>
int median(Records records, Measure measure)
{
    std::vector<int> values(records.size());
    std::ranges::transform(records, values.begin(), measure);
    std::ranges::sort(values);
    return values[values.size() / 2];
}

int titleCount(Records sample, const ReadOptions& options)
{
    const int width = median(sample, [](const GridRow& record) { return int(record.cells.size()); });
    const int filled = median(sample, &GridRow::filled);
    const auto isSparse = [&](const GridRow& record) {
        const int cells = int(record.cells.size());
        const bool isNote = record.at(0).starts_with('#') && cells != width;
        return isNote || cells < width - 1 || (2 * record.filled() <= filled && (filled > 2 || !record.at(0).empty()));
    };
    const int last = int(sample.size()) - 1;
    int top = 0;
    while (top < last && isSparse(sample[top]))
        ++top;
    // Without a header below it, a row with a number is data, and one with several words is a header that does not fit.
    const auto isNoTitle = [](const GridRow& record) {
        return !record.at(0).starts_with('#') && (hasValues(record) || record.filled() > 1);
    };
    if (top > 0 && !options.header.value_or(judgeTop(sample.subspan(top)) != Verdict::Data))
        return int(std::ranges::find_if(sample.first(top), isNoTitle) - sample.begin());
    const bool groupsTheNames = top + 1 < last && !hasValues(sample[top]) &&
                                sample[top].filled() < sample[top + 1].filled() &&
                                labelsTheValues(sample[top + 1], sample.subspan(top + 2));
    return top + groupsTheNames;
}

/// True if the first record names groups of columns, and the second does not name every column without them.
bool startsWithGroups(Records records)
{
    if (records.size() < 3 || records[1].line != records[0].line + 1 || hasValues(records[1]))
        return false;
    const GridRow& groups = records[0];
    const GridRow& names = records[1];
    std::set<std::string_view> seen;
    bool isIncomplete = false;
    bool isInGroup = false;
    bool spansValues = false;
    for (std::size_t column = 0; column < std::max(groups.cells.size(), names.cells.size()); ++column) {
        const bool isNamed = !names.at(column).empty();
        const bool isHeaded = !groups.at(column).empty();
        const bool continues = isInGroup && (!isHeaded || groups.at(column) == groups.at(column - 1));
        isIncomplete |= isNamed ? !seen.insert(names.at(column)).second : isHeaded;
        spansValues |= continues && isWord(names.at(column)) && holdsValues(records.subspan(2), column);
        isInGroup = isNamed && (isHeaded || isInGroup);
    }
    return isIncomplete && spansValues && groups.filled() > 1;
}

int surveyRowsOf(Records table)
{
    const auto namesImport = [](const std::string& cell) {
        return cell.starts_with("{\"ImportId\"") || cell.starts_with("{'ImportId'");
    };
    for (int row = 1; row < std::min<int>(3, std::ssize(table)); ++row) {
        if (std::ranges::any_of(table[row].cells, namesImport))
            return row;
    }
    return 0;
}

} // namespace

std::vector<std::string> joinedNames(const GridRow& groups, const GridRow& names)
{
    std::vector<std::string> joined;
    std::string group;
    std::size_t start = 0;
    std::size_t widest = 0;
    for (std::size_t column = 0; column < std::max(groups.cells.size(), names.cells.size()); ++column) {
        const std::string name(names.at(column));
        // Nothing marks the end of the last group, so it is taken to be no wider than the others.
        const bool isPastLast = column >= groups.cells.size() ||
                                std::ranges::all_of(std::span(groups.cells).subspan(column), &std::string::empty);
        if (!groups.at(column).empty() || name.empty() || (isPastLast && widest > 1 && column - start >= widest)) {
            widest = std::max(widest, group.empty() ? 0 : column - start);
            group = groups.at(column);
            start = column;
        }
        joined.push_back(group.empty() || name.empty() ? group + name : group + ' ' + name);
        if (name.empty())
            group.clear();
    }
    return joined;
}

int GridRow::filled() const
{
    return int(std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); }));
}

bool isValue(std::string_view cell)
{
    if (plainNumber(cell, '.') || plainNumber(cell, ','))
        return true;
    const QString text = cleanText(cell);
    for (const char decimal : {'.', ','}) {
        const auto written = writtenNumber(text, decimal);
        if (written && (written->unit.isEmpty() || !written->unit[0].isLetter()))
            return true;
    }
    return readDate(text) || (text.contains(':') && readTime(text));
}

GridLayout findLayout(const std::vector<GridRow>& sample, const ReadOptions& options)
{
    GridLayout layout{options.firstLine > 0 ? 0 : titleCount(sample, options)};
    for (const int top : {layout.top - 1, layout.top}) {
        if (top >= 0 && options.header != false && startsWithGroups(Records(sample).subspan(top)))
            return {.top = top, .hasHeader = true, .hasGroups = true};
    }
    const Records table = Records(sample).subspan(layout.top);
    if (const int rows = options.header == false ? 0 : surveyRowsOf(table))
        return {.top = layout.top, .hasHeader = true, .surveyRows = rows};
    const Verdict verdict = judgeTop(table);
    layout.hasHeader = options.header.value_or(verdict != Verdict::Data);
    layout.headerIsDoubtful = !options.header && verdict == Verdict::DoubtfulHeader;
    layout.hasUnitsRow = layout.hasHeader && table.size() > 2 && isUnitsRow(table[1], table.subspan(2));
    return layout;
}

DecimalGuess guessDecimal(const std::vector<GridRow>& sample, char separator)
{
    const auto hasComma = [](const GridRow& record) {
        return std::ranges::any_of(record.cells, [](const std::string& cell) { return cell.find(',') != cell.npos; });
    };
    const bool mayBeComma = separator == ';' || std::ranges::any_of(sample, hasComma);
    int points = 0;
    int commas = 0;
    DecimalGuess guess;
    for (const GridRow& record : sample) {
        for (const std::string& cell : record.cells) {
            if (cell.find_first_of(".,") == cell.npos || points + commas > 200)
                continue;
            const auto withPoint = writtenNumber(cleanText(cell), '.');
            const auto withComma = writtenNumber(cleanText(cell), ',');
            points += withPoint && !withComma;
            commas += withComma && !withPoint;
            if (mayBeComma && withPoint && withComma && guess.ambiguous.find(',') == cell.npos)
                guess = {separator == ';' && cell.find(',') != cell.npos ? ',' : '.', cell, record.line};
        }
    }
    return points + commas == 0 ? guess : DecimalGuess{.mark = commas > points ? ',' : '.', .isProven = true};
}

} // namespace cawpe
