#include "core/io/formats/transposing.h"

#include "core/data/guesses/target_names.h"
#include "core/data/spellings.h"
#include "core/io/read_table.h"

#include <QRegularExpression>

#include <set>

namespace cawpe {
namespace {

constexpr std::size_t FewestSamples = 8;
constexpr std::size_t MostClassesInRow = 12;
constexpr int MostRowsOfWords = 5;

bool hasDigit(const std::string& name)
{
    return name.find_first_of("0123456789") != name.npos;
}

bool hasFewValues(std::span<const std::string_view> cells)
{
    std::set<std::string_view> values;
    for (const std::string_view cell : cells) {
        if (!cell.empty())
            values.insert(cell);
        if (values.size() > std::min(MostClassesInRow, cells.size() / 3))
            return false;
    }
    return values.size() > 1;
}

} // namespace

bool isLabelledMatrix(std::span<const GridRow> sample)
{
    std::set<std::string_view> labels;
    int rowsOfWords = 0;
    for (const GridRow& record : sample) {
        if (record.filled() == 1)
            continue; // A note.
        if (record.cells.size() <= FewestSamples || !labels.insert(record.at(0)).second || isValue(record.at(0)))
            return false;
        const auto words = std::ranges::count_if(
            record.cells, [](const auto& cell) { return !plainNumber(cell) && !plainNumber(cell, ','); });
        rowsOfWords += 2 * words > std::ssize(record.cells);
    }
    return rowsOfWords <= MostRowsOfWords && 2 * rowsOfWords < std::ssize(labels);
}

bool isRowOfClasses(std::span<const std::string_view> cells, std::span<const std::string> header)
{
    constexpr std::size_t LongestTargetName = 8;
    if (cells.size() <= FewestSamples || cells[0].empty())
        return false;
    // Every row of a large table comes here, and nearly all are numbers under a label with a digit.
    if (plainNumber(cells[1]) || plainNumber(cells[1], ','))
        return cells[0].size() <= LongestTargetName &&
               std::string_view("ClLtToOc").find(cells[0][0]) != cells[0].npos && hasFewValues(cells.subspan(1)) &&
               hintOf(fromUtf8(cells[0])) == NameHint::Strong;
    const auto isClass = [](std::string_view cell) { return !isValue(cell) && gapOf(fromUtf8(cell)) == Gap::No; };
    if (!hasFewValues(cells.subspan(1)) || 10 * std::ranges::count_if(cells, isClass) < 9 * std::ssize(cells))
        return false;
    static const QRegularExpression grouping("group|type|condition|tissue|treatment|categor",
                                             QRegularExpression::CaseInsensitiveOption);
    const QString label = fromUtf8(cells[0]);
    const bool numbersSamples = header.size() > 1 && std::ranges::all_of(header.subspan(1), hasDigit);
    return hintOf(label) >= NameHint::Outcome || label.contains(grouping) ||
           (numbersSamples && label[0].isLetter() && !label.startsWith("unit", Qt::CaseInsensitive));
}

bool namesColumnsOf(const Conventions& training, std::span<const GridRow> sample)
{
    const auto named = std::ranges::count_if(
        sample, [&](const GridRow& record) { return training.notations.contains(cleanText(record.at(0))); });
    return named > 1 && 2 * named > std::ssize(sample);
}

std::vector<GridRow> transposed(std::vector<GridRow> records)
{
    std::size_t width = 0;
    for (const GridRow& record : records)
        width = std::max(width, record.cells.size());
    if (records.size() > 1 && records[0].cells.size() + 1 == width)
        records[0].cells.emplace(records[0].cells.begin());
    std::vector<GridRow> columns(width);
    for (GridRow& record : records) {
        record.cells.resize(width);
        for (std::size_t column = 0; column < width; ++column) {
            columns[column].line = int(column) + 1;
            columns[column].cells.push_back(std::move(record.cells[column]));
        }
        record.cells = std::vector<std::string>();
    }
    return columns;
}

} // namespace cawpe
