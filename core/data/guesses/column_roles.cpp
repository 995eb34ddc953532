#include "core/data/guesses/column_roles.h"

#include "core/data/conversion.h"
#include "core/data/guesses/cells.h"
#include "core/data/guesses/findings.h"
#include "core/data/guesses/retyped_words.h"
#include "core/data/guesses/target.h"
#include "core/data/guesses/target_names.h"
#include "core/data/missing_codes.h"
#include "core/data/quantities.h"
#include "core/data/spellings.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using enum Notice::Level;

/// A column with no name that is this empty holds notes beside the table.
constexpr double LeastEmptyShareOfStrays = 0.75;

/// What the user said about one column.
struct Choice {
    std::optional<bool> isUsed;
    std::optional<ColumnKind> kind;
    bool merges = false;
    std::optional<QStringList> missingCodes;
};

std::vector<Choice> choicesOf(const Table& table, const Roles& roles)
{
    std::vector<Choice> choices(table.columns.size());
    for (const QString& name : roles.use)
        choices[columnNamed(table, name)].isUsed = true;
    for (const QString& name : roles.ignore)
        choices[columnNamed(table, name)].isUsed = false;
    for (const QString& name : roles.merge)
        choices[columnNamed(table, name)].merges = true;
    for (auto kind = roles.kinds.begin(); kind != roles.kinds.end(); ++kind)
        choices[columnNamed(table, kind.key())].kind = kind.value();
    for (const auto& [name, codes] : roles.missingCodes)
        choices[columnNamed(table, name)].missingCodes = codes;
    return choices;
}

/// Text that is numbers but for words such as "none" and a stray cell or two becomes numbers.
ColumnPtr inferredFeature(const ColumnPtr& cells, bool keepsNa, std::vector<Notice>& notices)
{
    const ColumnPtr column = withoutCategories(
        cells, [&](const QString& text) { return gapOf(text) >= Gap::Usually && !(keepsNa && text == "NA"); });
    if (column->categories().size() > 100)
        return column; // The reader has already judged a column with this many numbers.
    const std::vector<ValueCount> counts = *tally(*column);
    const std::vector<double> numbers = quantitiesOf(column->categories()).values;
    int distinctNumbers = 0;
    int oddRows = 0;
    QStringList others;
    for (const auto& [code, count] : counts) {
        const QString text = column->textOf(code);
        if (!std::isnan(numbers[std::size_t(code)]) && !text.back().isLetter()) {
            ++distinctNumbers;
            continue;
        }
        oddRows += gapOf(text) == Gap::No ? count : 0;
        others << '"' + text + '"';
    }
    const bool hasStrays = distinctNumbers > std::max(2, oddRows) && oddRows <= std::max(1, column->size() / 50);
    const bool hasCodeWords = distinctNumbers > 10 && others.size() <= 3 && 2 * oddRows < column->size();
    if (others.isEmpty() && distinctNumbers > 0 && !cells->type().missingCodes.isEmpty())
        return asNumeric(column); // The codes were all that was no number.
    if (others.isEmpty() || !(hasStrays || hasCodeWords))
        return column;
    notices.push_back({oddRows > 0 ? Warning : Info,
                       fill(tr("%1 was read as numbers. What is not a number counts as missing: %2."), column->name(),
                            listed(others, 3)),
                       Notice::Fix::AsCategorical,
                       {column->name()}});
    return asNumeric(withoutCategories(column, [&](const QString& text) { return others.contains('"' + text + '"'); }));
}

ColumnPtr asKind(const ColumnPtr& column, ColumnKind kind, std::vector<Notice>& notices)
{
    if (kind == ColumnKind::Categorical)
        return asCategorical(column);
    ColumnPtr numbers = asNumeric(column);
    if (const auto [rows, texts] = cellsLostAsNumbers(*column, *numbers); rows > 0)
        notices.push_back(
            {Warning, fill(tr("As numbers, %2 loses %1: %3."), counted(rows, tr("%1 cell"), tr("%1 cells")),
                           column->name(), listed(texts, 3))});
    return numbers;
}

/// The column as it is used unless the user sets its type.
ColumnPtr inferredCells(const Table& table, int column, const Choice& choice, bool isTarget, CellGuesses& guesses,
                        std::vector<Notice>& notices)
{
    const bool isOpen = !choice.kind && !choice.missingCodes;
    const QStringList codes = choice.missingCodes.value_or(QStringList());
    ColumnPtr cells =
        isTarget ? withCodesMissing(targetCells(table, column), codes) : withCodesMissing(table, column, codes);
    if (!isTarget && cells->isCategorical() && !table.marksOf(column).isDeclared) {
        std::vector<Notice> overruled;
        cells = inferredFeature(cells, isOpen && guesses.keepsNa(column), choice.kind ? overruled : notices);
    }
    return isOpen ? guesses.withBlanksCounted(column, cells) : cells;
}

/// The columns that were left out by default, or only suspected, by their reason.
struct SetAside {
    QStringList marked;
    QStringList strays;
    QMap<Identity, QStringList> identities;

    void report(std::vector<Notice>& notices) const
    {
        const auto note = [&](Notice::Level level, const QString& pattern, const QStringList& names, Notice::Fix fix) {
            if (!names.isEmpty())
                notices.push_back({level, fill(pattern, listed(names)), fix, names});
        };
        note(Info, tr("Left out, as the file asks: %1."), marked, Notice::Fix::Use);
        note(Info, tr("Left out as stray cells beside the table: %1."), strays, Notice::Fix::Use);
        note(Info, tr("Left out as a row number: %1."), identities[Identity::RowNumber], Notice::Fix::Use);
        note(Info, tr("Left out as an identifier or free text: %1."), identities[Identity::Identifier],
             Notice::Fix::Use);
        note(Warning, tr("Kept as a measurement, though it could be an identifier: %1."), identities[Identity::Suspect],
             Notice::Fix::Ignore);
    }
};

Role defaultRole(const Table& table, int index, const Column& cells, SetAside& aside)
{
    ColumnMarks marks = table.marksOf(index);
    if (marks.isIgnored) {
        aside.marked << cells.name();
        return Role::Ignored;
    }
    if (table.seriesChannels > 0 || table.layout.format == FileLayout::Format::Generated)
        return Role::Feature;
    marks.isUnnamed &= table.layout.hasHeader;
    if (marks.isUnnamed && missingCount(*table.columns[index]) > LeastEmptyShareOfStrays * cells.size()) {
        aside.strays << cells.name();
        return Role::Ignored;
    }
    const Identity identity = identityOf(cells, marks, index == 0);
    aside.identities[identity] << cells.name();
    return identity == Identity::None || identity == Identity::Suspect ? Role::Feature : Role::Ignored;
}

int chooseTarget(const Table& table, const Roles& roles, const std::vector<Choice>& choices, Prepared& prepared)
{
    Table offered = {.columns = table.columns, .marks = table.marks, .layout = table.layout};
    offered.marks.resize(table.columns.size());
    for (int column = 0; column < table.columnCount(); ++column) {
        if (ColumnPtr& cells = offered.columns[column];
            cells->isCategorical() && hintOf(cells->name()) >= NameHint::Outcome)
            cells = CellGuesses(table, roles.series).withBlanksCounted(column, cells);
        if (choices[column].isUsed == false)
            offered.marks[column] = {.isIgnored = true};
    }
    TargetChoice choice = defaultTarget(offered);
    prepared.targetCandidates = choice.candidates;
    if (!roles.target.isEmpty())
        choice = {columnNamed(table, roles.target)};
    prepared.target = table.columns[choice.column]->name();
    prepared.targetDoubt = choice.doubt;
    return choice.column;
}

} // namespace

int columnNamed(const Table& table, const QString& name)
{
    QStringList names;
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (int column = 0; column < table.columnCount(); ++column) {
            if (table.columns[column]->name().compare(name, sensitivity) == 0)
                return column;
        }
    }
    if (const int number = name.toInt(); number >= 1 && number <= table.columnCount())
        return number - 1;
    for (const ColumnPtr& column : table.columns)
        names << column->name();
    throw InputError(fill(tr("%1 has no column \"%2\". It has %3."), table.name, name, listed(names, 20)));
}

int assignRoles(const Table& table, const Roles& roles, Prepared& prepared)
{
    const std::vector<Choice> choices = choicesOf(table, roles);
    const int target = chooseTarget(table, roles, choices, prepared);
    SetAside aside;
    QStringList merged;
    QStringList spellings;
    CellGuesses guesses(table, roles.series || table.seriesChannels > 0);
    for (int column = 0; column < table.columnCount(); ++column) {
        const auto& [isUsed, kind, merges, codes] = choices[column];
        PreparedColumn& result = prepared.columns[column];
        const ColumnPtr inferred =
            inferredCells(table, column, choices[column], column == target, guesses, prepared.notices);
        result.cells =
            kind ? asKind(withCodesMissing(table, column, codes.value_or(QStringList())), *kind, prepared.notices)
                 : inferred;
        const bool mayMerge = !merges && !kind && table.takesGuesses && !table.marksOf(column).isDeclared;
        const QStringList retyped = mayMerge ? retypedWords(*result.cells) : QStringList();
        if (!retyped.isEmpty()) {
            merged << result.cells->name();
            spellings << retyped;
        }
        if (merges || !retyped.isEmpty())
            result.cells = withLookAlikesMerged(result.cells);
        if (column == target)
            result.role = Role::Target;
        else if (isUsed)
            result.role = *isUsed ? Role::Feature : Role::Ignored;
        else
            result.role = defaultRole(table, column, kind == ColumnKind::Numeric ? *result.cells : *inferred, aside);
        if (codes)
            result.cells = withCodesMissing(result.cells, *codes); // A change of type has dropped them.
        else if (result.role == Role::Feature)
            result.cells = guesses.withoutCodes(column, result.cells);
    }
    if (!merged.isEmpty())
        prepared.notices.push_back({.level = Info,
                                    .text = fill(tr("In %1, spellings such as \"%2\" and \"%3\" are one value."),
                                                 listed(merged), spellings[0], spellings[1]),
                                    .fix = Notice::Fix::AsCategorical,
                                    .columns = merged});
    guesses.report(prepared.notices);
    aside.report(prepared.notices);
    return target;
}

} // namespace cawpe
