#include "core/data/guesses/findings.h"

#include "core/data/conversion.h"
#include "core/data/guesses/name_words.h"
#include "core/data/rows.h"
#include "core/data/spellings.h"
#include "core/support/text.h"

#include <QHash>

namespace cawpe {
namespace {

constexpr int FewestRowsToJudge = 8;
constexpr int RareClass = 10;
/// Whole numbers that all differ were given out, not measured, if chance would have made this many pairs of them equal.
constexpr double LeastTiesByChance = 10;
constexpr int FewestRowsOfNamedSerial = 30;

bool isNamedLikeId(const QString& name)
{
    const QString lower = name.toLower();
    const bool endsInId =
        lower.endsWith("id") && name.size() > 2 &&
        (!name[name.size() - 3].isLetter() || (name[name.size() - 3].isLower() && name[name.size() - 2] == 'I'));
    return lower == "id" || endsInId || lower.startsWith("id_") || lower.startsWith("id ");
}

bool isNamedLikeIndex(const QString& name)
{
    static const QStringList names{"index", "idx", "row", "rowid", "rownames", "rownumber", "#",
                                   "no",    "no.", "nr",  "key",   "uid",      "unnamed: 0"};
    return names.contains(name.toLower());
}

bool isWhole(const Column& column)
{
    return std::ranges::all_of(column.cells().values,
                               [](double value) { return std::isnan(value) || value == std::floor(value); });
}

/// True if whole numbers that all differ would be a serial number, by their name or by how closely they lie.
bool suggestsSerial(const Column& column, double range)
{
    static const QStringList measures{"age",    "year",   "days",  "size",  "length",
                                      "height", "weight", "price", "score", "rank"};
    const QStringList words = wordsOfName(column.name());
    const int rows = column.size();
    if (range < rows || words.isEmpty() || measures.contains(words.last()))
        return false;
    // Even steps of more than one are the settings of an experiment.
    const double step = std::abs(column[1] - column[0]);
    const bool isGrid = step > 1 && range - 1 == step * (rows - 1) && std::abs(column[2] - column[1]) == step;
    return (rows >= FewestRowsOfNamedSerial && isLabelWord(words.last())) ||
           (!isGrid && rows * (rows - 1.0) / 2 >= LeastTiesByChance * range);
}

Identity identityOfText(const Column& column)
{
    const int distinct = int(column.categories().size());
    if (distinct < std::min(column.size(), FewestRowsToJudge) || column.size() < 4)
        return Identity::None;
    std::vector<int> counts(distinct);
    for (int row = 0; row < column.size(); ++row) {
        if (!column.isMissing(row))
            ++counts[std::size_t(column[row])];
    }
    const auto loneRows = std::ranges::count(counts, 1);
    const auto used = distinct - std::ranges::count(counts, 0);
    const bool isNamedKey = isNamedLikeId(column.name()) && used > 20 && 20 * used > column.size();
    return 2 * loneRows > column.size() || isNamedKey ? Identity::Identifier : Identity::None;
}

Identity identityOfNumbers(const Column& column, bool isUnnamed, bool isFirst)
{
    const int rows = column.size();
    const bool isNamedKey = isNamedLikeId(column.name());
    const bool isCalledIndex = isNamedKey || isNamedLikeIndex(column.name()) || isUnnamed;
    const bool isShortOfValues = !column.cells().codes.empty() && 20 * std::ssize(column.cells().values) <= rows;
    if (column.type().isDate || rows < (isCalledIndex ? 3 : FewestRowsToJudge) || isShortOfValues || !isWhole(column))
        return Identity::None;
    int stepsOfOne = 0;
    int rises = 0;
    double low = column[0];
    double high = column[0];
    for (int row = 1; row < rows; ++row) {
        stepsOfOne += std::abs(column[row] - column[row - 1]) == 1;
        rises += column[row] > column[row - 1];
        low = std::min(low, column[row]);
        high = std::max(high, column[row]);
    }
    const bool spansTheRows = high - low + 1 >= rows && high - low < 1.05 * rows;
    const bool takesStepsOfOne = 10 * qint64(stepsOfOne) >= 9 * qint64(rows - 1);
    const bool mayBeSerial = suggestsSerial(column, high - low + 1);
    if (!spansTheRows && !takesStepsOfOne && !isCalledIndex && !isFirst && !mayBeSerial)
        return Identity::None;
    const int distinct = rises == rows - 1 ? rows : int(tally(column)->size());
    const bool counts =
        (takesStepsOfOne && distinct >= std::min(rows, std::max(30, rows / 4))) || (spansTheRows && distinct == rows);
    if (counts && (low == 0 || low == 1 || isFirst || isCalledIndex))
        return Identity::RowNumber;
    if (((isCalledIndex || mayBeSerial) && distinct == rows) || (isNamedKey && distinct > 20 && distinct > rows / 20))
        return Identity::Identifier;
    const bool isLongCode = distinct > 0.9 * rows && column[0] >= 1e6;
    return isFirst && (rises == rows - 1 || isLongCode) ? Identity::Suspect : Identity::None;
}

void findRareClasses(const Dataset& data, std::vector<Notice>& notices)
{
    const std::vector<int> counts = Rows(data).classCounts();
    QStringList rare;
    for (int label = 0; label < data.classCount(); ++label) {
        if (counts[label] < RareClass)
            rare << fill(tr("%1 has only %2"), data.classes[label], rowsText(counts[label]));
    }
    if (!rare.isEmpty())
        notices.push_back(
            {Notice::Level::Warning,
             fill(tr("Rare classes are absent from some folds and hard to learn: %1."), listed(rare, 4))});
}

QString lookAlikes(const QStringList& categories)
{
    if (categories.size() > 200)
        return {};
    QHash<QString, QString> seen;
    for (const QString& category : categories) {
        const QString key = lookAlikeKey(category);
        if (seen.contains(key))
            return fill(tr("\"%1\" and \"%2\""), seen[key], category);
        seen[key] = category;
    }
    return {};
}

void findLookAlikes(const Dataset& data, std::vector<Notice>& notices)
{
    QStringList found;
    QStringList names;
    const auto check = [&](const QString& name, const QStringList& categories) {
        if (const QString pair = lookAlikes(categories); !pair.isEmpty()) {
            found << fill(tr("%1 in %2"), pair, name);
            names << name;
        }
    };
    check(data.target, data.classes);
    for (const ColumnPtr& column : data.features)
        check(column->name(), column->categories());
    if (!found.isEmpty())
        notices.push_back({Notice::Level::Warning,
                           fill(tr("Values that look alike count as different: %1."), listed(found, 3)),
                           Notice::Fix::Merge, names});
}

} // namespace

Identity identityOf(const Column& column, const ColumnMarks& marks, bool isFirst)
{
    return column.isCategorical() ? identityOfText(column) : identityOfNumbers(column, marks.isUnnamed, isFirst);
}

std::vector<Notice> findingsOn(const Dataset& data)
{
    std::vector<Notice> notices;
    findRareClasses(data, notices);
    findLookAlikes(data, notices);
    return notices;
}

} // namespace cawpe
