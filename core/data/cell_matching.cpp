#include "core/data/cell_matching.h"

#include "core/data/conversion.h"
#include "core/data/missing_codes.h"
#include "core/data/spellings.h"
#include "core/data/summary.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QHash>

namespace cawpe {
namespace {

/// A value is far outside a range if it lies beyond it by this share of its width.
constexpr double FarBeyond = 0.5;
/// The share of far values at which a column is named.
constexpr double NotableShare = 0.05;

/// 1 or 0 for the ways in which files write truth values, else Missing.
double truthOf(const QString& text)
{
    static const QStringList words{"false", "true", "0", "1", "no", "yes", "n", "y", "f", "t"};
    const qsizetype found = words.indexOf(text.toLower());
    return found < 0 ? Missing : double(found % 2);
}

bool holdsTruthValues(const QStringList& texts)
{
    return !texts.isEmpty() && std::ranges::none_of(texts, [](const QString& text) {
        return std::isnan(truthOf(text)) && gapOf(text) < Gap::Usually;
    });
}

/// The one of `categories` that is true, or false, as `text` is. -1 unless they are one of each.
int sameTruth(const QStringList& categories, const QString& text)
{
    if (categories.size() != 2 || truthOf(categories[0]) + truthOf(categories[1]) != 1)
        return -1;
    return truthOf(text) == truthOf(categories[0]) ? 0 : 1;
}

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
    ColumnPtr column = inCodesOf(feature.categories(), given, notices);
    if (feature.categories().contains(BlankCategory))
        column = withBlankCategory(*column);
    std::vector<bool> isSeen(column->categories().size());
    const std::vector<ValueCount> seen = *tally(feature);
    for (const ValueCount& entry : seen)
        isSeen[std::size_t(entry.value)] = true;
    const auto [rows, values] = oddCells(*column, [&](int row) { return !isSeen[std::size_t((*column)[row])]; });
    if (rows > 0)
        notices.push_back(
            {Notice::Level::Warning, fill(values.size() == 1 ? tr("%1 has the unseen value %2 in %3 of %4.")
                                                             : tr("%1 has the unseen values %2 in %3 of %4."),
                                          feature.name(), listed(values, 4), rowsText(rows), fileName)});
    return column;
}

void noteFarValues(const Column& feature, const Column& column, const QString& fileName, std::vector<Notice>& notices)
{
    const NumberRange known = rangeOf(feature);
    const double margin = FarBeyond * (known.high - known.low);
    if (feature.type().isDate || known.low >= known.high)
        return; // New rows are expected to be later.
    const auto [rows, values] = oddCells(
        column, [&](int row) { return column[row] < known.low - margin || column[row] > known.high + margin; });
    const auto shown = [&](double value) {
        return feature.type().isTime ? feature.textOf(value) : roundedNumber(value);
    };
    if (rows > 0 && rows >= NotableShare * (column.size() - missingCount(column)))
        notices.push_back(
            {Notice::Level::Warning,
             fill(tr("%1 lies far outside its training range, %2 to %3, in %4 of %5, as %6 "
                     "does. Is it in the same unit?"),
                  feature.name(), shown(known.low), shown(known.high), rowsText(rows), fileName, values.first())});
}

ColumnPtr matchNumbers(const Column& feature, const ColumnPtr& given, const QString& fileName,
                       std::vector<Notice>& notices)
{
    if (holdsTruthValues(given->categories())) {
        if (const NumberRange range = rangeOf(feature); range.isWhole && range.low >= 0 && range.high <= 1)
            return recoded(*given, feature.type(), [&](double code) { return truthOf(given->textOf(code)); });
    }
    const ColumnPtr column = withCodesMissing(asNumeric(given, feature.type().unit), feature.type().missingCodes);
    const auto [rows, values] = cellsLostAsNumbers(*given, *column);
    const bool isEmpty = missingCount(*column) == column->size();
    if ((rows > 0 && isEmpty) || (!isEmpty && kindText(*column) != kindText(feature)))
        throw InputError(fill(feature.type().isDate   ? tr("%1 should hold dates, but in %2 it does not.")
                              : feature.type().isTime ? tr("%1 should hold times, but in %2 it does not.")
                                                      : tr("%1 should hold numbers, but in %2 it does not."),
                              feature.name(), fileName));
    if (rows > 0)
        notices.push_back({Notice::Level::Warning,
                           fill(tr("%1 has text in place of a number in %2 of %3, which counts as missing: %4."),
                                feature.name(), rowsText(rows), fileName, listed(values, 3))});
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
    const bool areTruthValues = holdsTruthValues(column->categories());
    for (const ValueCount& entry : counts) {
        const QString text = column->textOf(entry.value);
        int code = codeOf.value(text, codeOf.value(valueKey(text), -1));
        if (code < 0 && gapOf(text) < Gap::Usually) {
            code = onlyAlike.value(lookAlikeKey(text), areTruthValues ? sameTruth(categories, text) : -1);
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

void noteUnlikeCells(const Column& feature, const Column& matched, const QString& fileName,
                     std::vector<Notice>& notices)
{
    const bool isEmpty = matched.size() > 0 && missingCount(matched) == matched.size();
    if (isEmpty && missingCount(feature) < feature.size())
        notices.push_back(
            {Notice::Level::Warning, fill(tr("%1 is empty in every row of %2."), feature.name(), fileName)});
    else if (!feature.isCategorical())
        noteFarValues(feature, matched, fileName, notices);
}

} // namespace cawpe
