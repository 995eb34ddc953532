#include "core/data/guesses/target.h"

#include "core/data/conversion.h"
#include "core/data/guesses/association.h"
#include "core/data/guesses/target_names.h"
#include "core/data/prepare.h"
#include "core/data/spellings.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <numeric>

namespace cawpe {
namespace {

constexpr int FewClasses = 20;
/// Of the columns that suit, only this many of the likeliest are tested for whether they can be predicted.
constexpr int MostTested = 12;
/// A target may well be empty in half its rows, when those to predict are in the same file.
constexpr double NearlyEmpty = 0.8;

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

bool isNearlyEmpty(const Column& column)
{
    return missingCount(column) > NearlyEmpty * column.size();
}

/// The last column that is no note and is not nearly empty.
int lastFilled(const Table& table)
{
    int last = table.columnCount() - 1;
    while (last >= 0 && (isAside(table, last) || isNearlyEmpty(*table.columns[last])))
        --last;
    return last < 0 ? table.columnCount() - 1 : last;
}

/// A column that suits as a target, with the evidence for it.
struct Candidate {
    int column = 0;
    NameHint hint = NameHint::None;
    bool isAside = false;
    bool isAtAnEnd = false;
    bool isPredictable = false;
    bool isText = false;

    auto merit() const { return std::tuple(!isAside, hint, isPredictable, isAtAnEnd, isText); }
};

/// Likeliest first.
std::vector<Candidate> candidatesOf(const Table& table, const std::vector<bool>& suits, const Associations* tests)
{
    const int last = lastFilled(table);
    std::vector<Candidate> candidates;
    for (int column = 0; column < table.columnCount(); ++column) {
        const Column& cells = *table.columns[column];
        if (suits[column])
            candidates.push_back({.column = column,
                                  .hint = hintOf(cells.name()),
                                  .isAside = isAside(table, column) || isNearlyEmpty(cells),
                                  .isAtAnEnd = column == 0 || column == last,
                                  .isText = cells.isCategorical()});
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
    for (int rank = 0; tests && rank < std::min<int>(MostTested, std::ssize(candidates)); ++rank)
        candidates[rank].isPredictable = tests->isPredictable(candidates[rank].column);
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
    return candidates;
}

/// True if the likeliest candidate is plainly an outcome: by its name, or as the one that the rest can predict.
bool standsOut(const std::vector<Candidate>& candidates)
{
    if (candidates.empty() || candidates[0].isAside || candidates[0].hint == NameHint::Background)
        return false;
    const Candidate& best = candidates[0];
    const bool isAlone = candidates.size() == 1 || !candidates[1].isPredictable || candidates[1].hint < best.hint;
    return best.hint >= NameHint::Outcome || (best.isPredictable && (best.isAtAnEnd || isAlone));
}

QString givingWay(const Table& table, int chosen, int last, const QString& fault)
{
    return fill(tr("%1 was taken as the target, because the last column, %2, %3."), table.columns[chosen]->name(),
                table.columns[last]->name(), fault);
}

/// Why the last column should give way to `rival`, or nothing if it should not.
QString faultOfLast(const Table& table, int last, const Candidate& rival, const Associations& tests)
{
    const Column& column = *table.columns[last];
    const auto counts = tally(column, 1);
    if (counts && counts->size() < 2 && hintOf(column.name()) < NameHint::Outcome && rival.hint >= NameHint::Outcome)
        return tr("never changes");
    if (column.type().isDate || !whyNotClasses(column, false).isEmpty())
        return column.isCategorical() || column.type().isDate ? tr("holds no classes") : tr("is continuous");
    if (hintOf(column.name()) >= NameHint::Outcome)
        return {};
    const bool isNamed = rival.hint >= NameHint::Outcome;
    if (tests.canTell() && !tests.isPredictable(last) && (isNamed || (rival.isPredictable && rival.isAtAnEnd)))
        return tr("cannot be predicted from the others");
    const bool isCount = !column.isCategorical() && !tally(column, FewClasses / 2);
    const bool isBackground = hintOf(column.name()) == NameHint::Background;
    return isNamed && (isCount || isBackground) ? tr("is not named like an outcome") : QString();
}

TargetChoice lastColumn(const Table& table, const std::vector<bool>& suits, int last)
{
    const Column& column = *table.columns[last];
    const bool isPlain =
        suits[last] && missingCount(column) == 0 && tally(column, column.isCategorical() ? FewClasses : 2);
    bool hasRival = false;
    for (int other = 0; other < last; ++other) {
        const bool isText = table.columns[other]->isCategorical();
        hasRival |= suits[other] &&
                    (isPlain ? other == 0 && (isText || !column.isCategorical()) && !suits[1] : isText || other == 0);
    }
    if (!hasRival || hintOf(column.name()) >= NameHint::Outcome)
        return {last};
    return {last, fill(tr("%1 was taken as the target only because it is the last column."), column.name())};
}

/// For a table that neither marks nor plainly names its target.
TargetChoice guessTarget(const Table& table, const std::vector<bool>& suits, std::vector<Candidate>& candidates)
{
    const int last = lastFilled(table);
    const Column& column = *table.columns[last];
    if (table.layout.format == FileLayout::Format::Arff && column.isCategorical())
        return {last};
    if (candidates.empty() || (candidates.size() == 1 && candidates[0].column == last))
        return {last};
    const Associations tests(table);
    candidates = candidatesOf(table, suits, &tests);
    if (!standsOut(candidates) || candidates[0].column == last)
        return lastColumn(table, suits, last);
    const Candidate& rival = candidates[0];
    if (const QString fault = faultOfLast(table, last, rival, tests); !fault.isEmpty())
        return {rival.column, givingWay(table, rival.column, last, fault)};
    return rival.hint > std::max(hintOf(column.name()), NameHint::None)
               ? TargetChoice{last, doubtBetween(table, last, {rival.column})}
               : lastColumn(table, suits, last);
}

/// A nearly empty last column gives way only to one that suits, and then with a notice.
TargetChoice againstEmptyLast(const Table& table, const std::vector<bool>& suits, const TargetChoice& choice)
{
    const int last = table.columnCount() - 1;
    const bool isStray = table.marksOf(last).isUnnamed && table.layout.hasHeader;
    if (choice.column == last || isStray || isAside(table, last) || !isNearlyEmpty(*table.columns[last]))
        return choice;
    if (!suits[choice.column])
        return {last};
    return {choice.column, givingWay(table, choice.column, last, tr("is nearly empty"))};
}

std::optional<TargetChoice> markedOrNamedTarget(const Table& table, const std::vector<bool>& suits)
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
        else if (hint >= NameHint::Weak && suits[column] && !isCoordinate)
            named.push_back(column);
        else if (hint == NameHint::Strong)
            namedButUnfit.push_back(column);
    }
    // A name in the middle of the table is weak evidence against a last column of classes.
    const int last = table.columnCount() - 1;
    if (named.size() == 1 && named[0] > 0 && named[0] < last && suits[last] && !isAside(table, last) &&
        table.columns[last]->isCategorical() && marked.empty())
        return TargetChoice{named[0], doubtBetween(table, named[0], {last})};
    for (const std::vector<int>& columns : {marked, named, namedButUnfit}) {
        if (!columns.empty())
            return chooseAmong(table, columns);
    }
    return std::nullopt;
}

bool suitsAsTarget(const Column& column)
{
    const auto counts = tally(column, column.isCategorical() ? 5 * FewClasses : FewClasses);
    return counts && counts->size() > 1 && rowsIn(*counts) >= 2 * int(counts->size()) && !column.type().isDate &&
           areWhole(*counts);
}

} // namespace

TargetChoice defaultTarget(const Table& table)
{
    std::vector<bool> suits;
    for (const ColumnPtr& column : table.columns)
        suits.push_back(suitsAsTarget(*column));
    std::vector<Candidate> candidates = candidatesOf(table, suits, nullptr);
    const std::optional<TargetChoice> plain = markedOrNamedTarget(table, suits);
    TargetChoice choice = plain ? *plain : againstEmptyLast(table, suits, guessTarget(table, suits, candidates));
    for (const Candidate& candidate : candidates)
        choice.candidates << table.columns[candidate.column]->name();
    return choice;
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
