#include "core/data/missing_codes.h"

#include "core/data/conversion.h"
#include "core/data/spellings.h"

namespace cawpe {

ColumnPtr withCodesMissing(const ColumnPtr& column, const QStringList& codes)
{
    if (codes.isEmpty())
        return column;
    std::vector<double> numbers;
    for (const QString& code : codes)
        numbers.push_back(plainValue(code.toStdString()));
    const auto isCodeNumber = [&](double value) { return std::ranges::find(numbers, value) != numbers.end(); };
    const ColumnPtr kept = withoutCategories(column, [&](const QString& text) {
        return codes.contains(text) || isCodeNumber(plainValue(text.toStdString()));
    });
    Column::Type type = kept->type();
    type.missingCodes = codes;
    const bool hasTexts = type.isDate || type.isTime;
    return recoded(*kept, std::move(type), [&](double cell) {
        const bool isCode =
            hasTexts ? codes.contains(kept->textOf(cell)) : !kept->isCategorical() && isCodeNumber(cell);
        return isCode ? Missing : cell;
    });
}

ColumnPtr withCodesMissing(const Table& table, int column, const QStringList& codes)
{
    ColumnPtr cells = withCodesMissing(table.columns[column], codes);
    if (codes.isEmpty() || !table.written.contains(cells->name()))
        return cells;
    std::vector<double> values(cells->size());
    for (int row = 0; row < cells->size(); ++row)
        values[row] = codes.contains(table.writtenText(column, row)) ? Missing : (*cells)[row];
    return cells->withValues(std::move(values));
}

ColumnPtr withBlankCategory(const Column& column)
{
    Column::Type type = column.type();
    if (!type.categories.contains(BlankCategory))
        type.categories << BlankCategory.toString();
    CellStore cells = column.cells();
    std::ranges::replace_if(
        cells.values, [](double cell) { return std::isnan(cell); }, double(type.categories.indexOf(BlankCategory)));
    return Column::make(column.name(), std::move(type), std::move(cells));
}

} // namespace cawpe
