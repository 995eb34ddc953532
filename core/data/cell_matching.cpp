#include "core/data/cell_matching.h"

#include "core/data/conversion.h"
#include "core/data/spellings.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QHash>

namespace cawpe {
namespace {

/// 1, 1.0 and 01 are one category, since a file that holds only numbers has lost their spellings. So are TRUE and True.
QString valueKey(const QString& text)
{
    if (const auto number = plainNumber(text.toStdString()))
        return exactNumber(*number);
    const QString lower = text.toLower().trimmed();
    return lower == "true" || lower == "false" ? lower : text.trimmed();
}

/// Spreadsheets show 0.35 as 35%, and save it either way.
bool holdsFractions(const Column& bare, const Column& percentages)
{
    const NumberRange small = rangeOf(bare);
    const NumberRange large = rangeOf(percentages);
    return !small.isWhole && std::max(-small.low, small.high) <= 1 && std::max(-large.low, large.high) > 1;
}

ColumnPtr inUnitOf(const Column& known, const ColumnPtr& given, const QString& fileName, std::vector<Notice>& notices)
{
    const QString& wanted = known.type().unit;
    const QString& found = given->type().unit;
    if (wanted.compare(found, Qt::CaseInsensitive) == 0 || missingCount(*given) == given->size())
        return given;
    if (!wanted.isEmpty() && !found.isEmpty())
        throw InputError(
            fill(tr("%1 is in %2 in %3, but in %4 in the training data."), known.name(), found, fileName, wanted));
    const bool scalesUp = wanted == "%" && holdsFractions(*given, known);
    if (scalesUp || (found == "%" && holdsFractions(known, *given))) {
        notices.push_back({Notice::Level::Warning,
                           fill(tr("%1 is a percentage in one file and a fraction in the other. 35% was read as 0.35."),
                                known.name())});
        return recoded(*given, known.type(), [=](double cell) { return scalesUp ? cell * 100 : cell / 100; });
    }
    if (!found.isEmpty())
        notices.push_back({Notice::Level::Warning,
                           fill(tr("%1 is in %2 in %3 and has no unit in the training data. They were taken to agree."),
                                known.name(), found, fileName)});
    return given;
}

ColumnPtr matchCategories(const Column& feature, const ColumnPtr& given, const QString& fileName,
                          std::vector<Notice>& notices)
{
    const ColumnPtr column = inCodesOf(feature.categories(), given, notices);
    std::vector<bool> isSeen(column->categories().size());
    const std::vector<ValueCount> seen = *tally(feature);
    for (const ValueCount& entry : seen)
        isSeen[std::size_t(entry.value)] = true;
    const auto [rows, values] = oddCells(*column, [&](int row) { return !isSeen[std::size_t((*column)[row])]; });
    if (rows > 0)
        notices.push_back(
            {Notice::Level::Warning,
             fill(values.size() == 1 ? tr("%1 has the unseen value %2 in %3 of %4.")
                                     : tr("%1 has the unseen values %2 in %3 of %4."),
                  feature.name(), listed(values, 4), counted(rows, tr("%1 row"), tr("%1 rows")), fileName)});
    return column;
}

ColumnPtr matchNumbers(const Column& feature, const ColumnPtr& given, const QString& fileName,
                       std::vector<Notice>& notices)
{
    const ColumnPtr column = asNumeric(given, feature.type().unit);
    const auto [rows, values] = cellsLostAsNumbers(*given, *column);
    const bool isEmpty = missingCount(*column) == column->size();
    if ((rows > 0 && isEmpty) || (!isEmpty && column->type().isDate != feature.type().isDate))
        throw InputError(fill(feature.type().isDate ? tr("%1 should hold dates, but in %2 it does not.")
                                                    : tr("%1 should hold numbers, but in %2 it does not."),
                              feature.name(), fileName));
    if (rows > 0)
        notices.push_back(
            {Notice::Level::Warning,
             fill(tr("%1 has text in place of a number in %2 of %3, which counts as missing: %4."), feature.name(),
                  counted(rows, tr("%1 row"), tr("%1 rows")), fileName, listed(values, 3))});
    return inUnitOf(feature, column, fileName, notices);
}

} // namespace

ColumnPtr inCodesOf(QStringList categories, const ColumnPtr& cells, std::vector<Notice>& notices)
{
    QHash<QString, int> onlyAlike;
    for (int code = 0; code < categories.size(); ++code) {
        const QString key = lookAlikeKey(categories[code]);
        onlyAlike.insert(key, onlyAlike.contains(key) ? -1 : code);
    }
    QStringList respelled;
    QHash<QString, int> codeOf;
    for (int code = 0; code < categories.size(); ++code)
        codeOf.insert(valueKey(categories[code]), code);
    for (int code = 0; code < categories.size(); ++code)
        codeOf.insert(categories[code], code);
    const ColumnPtr column = asCategorical(cells);
    std::vector<double> codes(column->categories().size(), Missing);
    const std::vector<ValueCount> counts = *tally(*column);
    for (const ValueCount& entry : counts) {
        const QString text = column->textOf(entry.value);
        int code = codeOf.value(text, codeOf.value(valueKey(text), -1));
        if (code < 0 && gapOf(text) < Gap::Usually) {
            code = onlyAlike.value(lookAlikeKey(text), -1);
            if (code >= 0) {
                respelled << fill(tr("\"%1\" as \"%2\""), text, categories[code]);
            } else {
                code = int(categories.size());
                categories << text;
            }
        }
        codes[std::size_t(entry.value)] = code < 0 ? Missing : code;
    }
    if (!respelled.isEmpty())
        notices.push_back({Notice::Level::Info, fill(tr("In %1, read %2."), cells->name(), listed(respelled, 3))});
    return recoded(*column, {ColumnKind::Categorical, categories},
                   [&](double code) { return codes[std::size_t(code)]; });
}

ColumnPtr matchCells(const Column& feature, const ColumnPtr& given, const QString& fileName,
                     std::vector<Notice>& notices)
{
    return (feature.isCategorical() ? matchCategories : matchNumbers)(feature, given, fileName, notices);
}

} // namespace cawpe
