#include "core/data/guesses/target.h"

#include "core/data/conversion.h"
#include "core/data/prepare.h"
#include "core/data/spellings.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <numeric>

namespace cawpe {
namespace {

constexpr int FewClasses = 20;

int rowsIn(const std::vector<ValueCount>& counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0,
                           [](int sum, const ValueCount& entry) { return sum + entry.count; });
}

bool areWhole(const std::vector<ValueCount>& counts)
{
    return std::ranges::all_of(counts, [](const ValueCount& entry) { return entry.value == std::floor(entry.value); });
}

bool isContinuous(const std::vector<ValueCount>& counts)
{
    const int distinct = int(counts.size());
    if (areWhole(counts))
        return distinct > FewClasses && rowsIn(counts) < (distinct > 200 ? 100 : 5) * distinct;
    return distinct > FewClasses || (distinct > 2 && rowsIn(counts) < 3 * distinct);
}

enum class NameHint { None, Weak, Strong };

NameHint hintOf(const QString& name)
{
    static const QStringList strong{"target", "targets",    "class",       "classes", "label",
                                    "labels", "classlabel", "targetclass", "outcome"};
    static const QStringList weak{"y",      "species", "survived",       "diagnosis", "churn", "response",
                                  "result", "variety", "classification", "decision",  "defect"};
    QString letters = name.toLower();
    letters.removeIf([](QChar letter) { return !letter.isLetterOrNumber(); });
    return strong.contains(letters) ? NameHint::Strong : weak.contains(letters) ? NameHint::Weak : NameHint::None;
}

QString doubtBetween(const Table& table, int chosen, const std::vector<int>& others)
{
    QStringList names;
    for (const int column : others)
        names << table.columns[column]->name();
    return names.isEmpty() ? QString()
                           : fill(tr("%1 was taken as the target, but %2 could be meant."),
                                  table.columns[chosen]->name(), listed(names));
}

/// Among several, a target is most often the last column and otherwise the first.
TargetChoice chooseAmong(const Table& table, std::vector<int> columns)
{
    const auto rank = [&](int column) {
        const bool isStrong = hintOf(table.columns[column]->name()) == NameHint::Strong;
        return (column == table.columnCount() - 1 ? 4 : column == 0 ? 2 : 0) + isStrong;
    };
    const int chosen = std::ranges::max(columns, {}, rank);
    std::erase(columns, chosen);
    return {chosen, doubtBetween(table, chosen, columns)};
}

bool isAside(const Table& table, int column)
{
    static const QStringList names{"comment", "comments", "note", "notes", "remark", "remarks"};
    return table.marksOf(column).isIgnored || names.contains(table.columns[column]->name().toLower());
}

TargetChoice lastColumn(const Table& table, const std::vector<bool>& suits)
{
    int last = table.columnCount() - 1;
    while (last > 0 && isAside(table, last))
        --last;
    const Column& column = *table.columns[last];
    if (table.layout.format == FileLayout::Format::Arff && column.isCategorical())
        return {last};
    const bool isPlain =
        suits[last] && missingCount(column) == 0 && tally(column, column.isCategorical() ? FewClasses : 2);
    bool hasRival = false;
    for (int other = 0; other < last; ++other) {
        const bool isText = table.columns[other]->isCategorical();
        hasRival |= suits[other] &&
                    (isPlain ? other == 0 && (isText || !column.isCategorical()) && !suits[1] : isText || other == 0);
    }
    if (!hasRival)
        return {last};
    return {last, fill(tr("%1 was taken as the target only because it is the last column."), column.name())};
}

} // namespace

bool suitsAsTarget(const Column& column)
{
    const auto counts = tally(column, column.isCategorical() ? 5 * FewClasses : FewClasses);
    return counts && counts->size() > 1 && rowsIn(*counts) >= 2 * int(counts->size()) && !column.type().isDate &&
           areWhole(*counts);
}

QStringList targetCandidates(const Table& table, const std::vector<bool>& suits)
{
    std::vector<int> columns = indices(table.columnCount());
    std::erase_if(columns, [&](int column) { return !suits[column]; });
    std::vector<int> merits(suits.size());
    for (const int column : columns) {
        const Column& cells = *table.columns[column];
        const bool isAtAnEnd = column == 0 || column == table.columnCount() - 1;
        merits[column] =
            isAside(table, column) ? -1 : 4 * int(hintOf(cells.name())) + 2 * isAtAnEnd + cells.isCategorical();
    }
    std::ranges::stable_sort(columns, std::greater(), [&](int column) { return merits[column]; });
    QStringList names;
    for (const int column : columns)
        names << table.columns[column]->name();
    return names;
}

TargetChoice defaultTarget(const Table& table, const std::vector<bool>& suits)
{
    std::vector<int> marked;
    std::vector<int> named;
    std::vector<int> namedButUnfit;
    for (int column = 0; column < table.columnCount(); ++column) {
        const NameHint hint = table.marksOf(column).isIgnored ? NameHint::None : hintOf(table.columns[column]->name());
        const bool isCoordinate =
            column > 0 && table.columns[column - 1]->name().toLower() == "x" && column + 1 < table.columnCount();
        if (table.marksOf(column).isTarget)
            marked.push_back(column);
        else if (hint != NameHint::None && suits[column] && !isCoordinate)
            named.push_back(column);
        else if (hint == NameHint::Strong)
            namedButUnfit.push_back(column);
    }
    // A name in the middle of the table is weak evidence against a last column of classes.
    const int last = table.columnCount() - 1;
    if (named.size() == 1 && named[0] > 0 && named[0] < last && suits[last] && !isAside(table, last) &&
        table.columns[last]->isCategorical() && marked.empty())
        return {named[0], doubtBetween(table, named[0], {last})};
    for (const std::vector<int>& columns : {marked, named, namedButUnfit}) {
        if (!columns.empty())
            return chooseAmong(table, columns);
    }
    return lastColumn(table, suits);
}

ColumnPtr targetCells(const Table& table, int column)
{
    if (table.marksOf(column).isDeclared)
        return table.columns[column];
    const ColumnPtr& cells = table.columns[column];
    const auto isGap = [&](const QString& word) {
        if (gapOf(word) != Gap::Usually)
            return false;
        if (table.gapWords.contains(word) || word.compare("nan", Qt::CaseInsensitive) == 0 || word.startsWith('#'))
            return true;
        const std::vector<ValueCount> counts = *tally(*cells);
        const auto found = std::ranges::find(counts, double(cells->categories().indexOf(word)), &ValueCount::value);
        return found != counts.end() && 4.0 * found->count * double(counts.size()) < rowsIn(counts);
    };
    return withoutCategories(cells, isGap);
}

QString whyNotClasses(const Column& column, bool isInsistedOn)
{
    const auto counts = tally(column, MostClasses);
    if (!column.isCategorical() && !isInsistedOn && (!counts || isContinuous(*counts)))
        return fill(tr("The target %1 is continuous, and a classifier needs classes."), column.name());
    if (!counts)
        return fill(tr("The target %1 has more than the limit of %2 classes."), column.name(),
                    groupedNumber(MostClasses));
    if (!isInsistedOn && counts->size() > FewClasses && 3 * int(counts->size()) > 2 * rowsIn(*counts))
        return fill(tr("The target %1 has another value in nearly every row, and a classifier needs classes."),
                    column.name());
    return {};
}

} // namespace cawpe
