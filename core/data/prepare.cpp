#include "core/data/prepare.h"

#include "core/data/cell_matching.h"
#include "core/data/conversion.h"
#include "core/data/guesses/cells.h"
#include "core/data/guesses/column_roles.h"
#include "core/data/guesses/copies.h"
#include "core/data/guesses/findings.h"
#include "core/data/guesses/give_aways.h"
#include "core/data/guesses/target.h"
#include "core/data/matching.h"
#include "core/data/row_ties.h"
#include "core/data/sampling.h"
#include "core/data/series_rows.h"
#include "core/data/spellings.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using enum Notice::Level;

/// Those of `rows` that are not `isUnlabelled`.
std::vector<int> labelledRows(std::vector<int> rows, const std::function<bool(int)>& isUnlabelled, const QString& file,
                              Prepared& prepared)
{
    if (const auto dropped = qint64(std::erase_if(rows, isUnlabelled)); dropped > 0)
        prepared.notices.push_back(
            {Warning, fill(tr("Left out %1 of %2 with no value for %3."), rowsText(dropped), file, prepared.target)});
    return rows;
}

/// Repairs the target, and leaves out the rows that the repairs or an empty target rule out.
void applyRepairs(const Table& table, const Repairs& repairs, int target, Prepared& prepared)
{
    Table typed{.name = table.name, .lines = table.lines};
    for (const PreparedColumn& column : prepared.columns)
        typed.columns.push_back(column.cells);
    std::vector<int> rows = keptRows(typed, prepared.target, repairs);
    std::erase_if(rows, [&](int row) { return std::ranges::binary_search(repairs.droppedLines, table.lines[row]); });
    if (const qint64 dropped = table.rowCount() - std::ssize(rows); dropped > 0) {
        if (rows.empty())
            throw InputError(fill(tr("The repairs leave out every row of %1."), table.name));
        prepared.notices.push_back({Info, fill(tr("Left out %1, as the repairs ask."), rowsText(dropped))});
    }
    ColumnPtr& cells = prepared.columns[target].cells;
    const QStringList before = repairs.classNames.isEmpty()
                                   ? QStringList()
                                   : asCategorical(repairedTarget(cells, {.cuts = repairs.cuts}))->categories();
    cells = repairedTarget(cells, repairs);
    const QStringList after = repairs.droppedClasses.isEmpty() ? QStringList() : asCategorical(cells)->categories();
    for (const auto& [named, known] :
         {std::pair(repairs.classNames.keys(), before), std::pair(repairs.droppedClasses, after)}) {
        for (const QString& name : named) {
            if (!known.contains(name))
                throw InputError(fill(tr("%1 has no class \"%2\". It has %3."), prepared.target, name, listed(known)));
        }
    }
    prepared.tableRows = labelledRows(
        rows, [&](int row) { return cells->isMissing(row); }, table.name, prepared);
}

[[noreturn]] void refuseTarget(const QString& cause, const Prepared& prepared)
{
    QStringList others = prepared.targetCandidates;
    others.removeOne(prepared.target);
    throw InputError(cause + ' ' +
                     (others.isEmpty()
                          ? tr("Choose another column as the target.")
                          : fill(tr("Choose another column as the target: %1 would do."), listed(others))));
}

void noteClassSpellings(const Table& table, int target, Prepared& prepared)
{
    if (const QStringList same = table.marksOf(target).sameNumber; !same.isEmpty())
        prepared.notices.push_back(
            {Info, fill(tr("Labels that spell the same number are one class, as %1 are."), listed(same))});
    QStringList words;
    std::ranges::copy_if(prepared.classes, std::back_inserter(words),
                         [](const QString& name) { return gapOf(name) == Gap::Usually; });
    if (!words.isEmpty() && !table.marksOf(target).isDeclared)
        prepared.notices.push_back(
            {Info, fill(tr("In the target, %1 was read as a class, not as a missing value."), listed(words))});
}

/// The rows in use.
Dataset labelled(const Table& table, const Roles& roles, int target, Prepared& prepared)
{
    ColumnPtr& cells = prepared.columns[target].cells;
    const bool isInsistedOn =
        roles.kinds.contains(prepared.target)
            ? cells->isCategorical()
            : table.marksOf(target).isTarget && table.seriesChannels > 0 && cells->name() == "class";
    if (const QString cause = whyNotClasses(*cells, isInsistedOn); !cause.isEmpty())
        refuseTarget(cause, prepared);
    cells = asCategorical(cells);
    std::vector<int> labelOf(cells->categories().size());
    const std::vector<ValueCount> counts = *tally(*cells->withRows(prepared.tableRows));
    for (const ValueCount& entry : counts) {
        labelOf[std::size_t(entry.value)] = int(prepared.classes.size());
        prepared.classes << cells->textOf(entry.value);
    }
    noteClassSpellings(table, target, prepared);
    Dataset data{table.name, {}, prepared.target, prepared.classes, std::vector<int>(table.rowCount()), table.lines};
    for (int row = 0; row < table.rowCount(); ++row)
        data.labels[row] = cells->isMissing(row) ? -1 : labelOf[std::size_t((*cells)[row])];
    for (const PreparedColumn& column : prepared.columns) {
        if (column.role == Role::Feature)
            data.features.push_back(column.cells);
    }
    return data.withRows(prepared.tableRows);
}

void checkTrainable(const Table& table, const Dataset& data, const Prepared& prepared)
{
    if (table.rowCount() == 0)
        throw InputError(fill(tr("%1 has no rows of data."), data.name));
    if (data.classCount() == 0)
        refuseTarget(fill(tr("The target %1 is empty in every row."), data.target), prepared);
    if (data.classCount() == 1)
        refuseTarget(fill(tr("The target %1 has only one class, %2."), data.target, data.classes[0]), prepared);
    if (data.featureCount() == 0)
        throw InputError(
            fill(prepared.columns.size() == 1
                     ? tr("%1 has only one column, so there is nothing to predict it from. Is the separator right?")
                     : tr("Every column of %1 but the target is left out, so there is nothing to predict it from."),
                 data.name));
}

void addDateParts(Dataset& data, const Table& table, const Roles& roles, std::vector<Notice>& notices)
{
    QStringList typed;
    for (const QString& name : roles.kinds.keys())
        typed << table.columns[columnNamed(table, name)]->name();
    for (const ColumnPtr& feature : std::vector(data.features)) {
        if (feature->type().isDate && !typed.contains(feature->name()))
            std::ranges::move(guessDateParts(*feature, notices), std::back_inserter(data.features));
    }
}

void makeSeries(Dataset& data, int channels, Prepared& prepared)
{
    const auto text = std::ranges::find_if(data.features, &Column::isCategorical);
    if (text != data.features.end())
        throw InputError(
            fill(tr("The rows cannot be series, because %1 is not numeric. Leave it out."), (*text)->name()));
    if (data.featureCount() % channels != 0)
        throw InputError(tr("The channels of the series must keep the same number of time points."));
    data.isSeries = true;
    data.channels = channels;
    prepared.notices.push_back(
        channels == 1 ? Notice{Info, fill(tr("Each row is a series of %1 points."), groupedNumber(data.featureCount()))}
                      : Notice{Info, fill(tr("Each row is a series of %1 points in each of %2 channels."),
                                          groupedNumber(data.featureCount() / channels), channels)});
    data.features = completeSeries(data.features, channels, prepared.namesWith(Role::Feature), prepared.notices);
}

void keepRows(Dataset& data, const std::vector<int>& rows, Prepared& prepared)
{
    data = data.withRows(rows);
    std::vector<int> tableRows(rows.size());
    std::ranges::transform(rows, tableRows.begin(), [&](int row) { return prepared.tableRows[row]; });
    prepared.tableRows = std::move(tableRows);
}

void dropDuplicates(Dataset& data, Prepared& prepared)
{
    const std::vector<int> repeats = duplicateRows(data);
    std::vector<int> kept;
    std::ranges::set_difference(indices(data.rowCount()), repeats, std::back_inserter(kept));
    keepRows(data, kept, prepared);
    prepared.notices.push_back({Info, fill(tr("Left out %1."), counted(std::ssize(repeats), tr("%1 duplicated row"),
                                                                       tr("%1 duplicated rows")))});
}

void takeSample(Dataset& data, int size, Prepared& prepared)
{
    const int all = data.rowCount();
    keepRows(data, stratifiedSample(Rows(data), size, Seed{}.named("sample")), prepared);
    prepared.notices.push_back({Info, fill(tr("A stratified sample of %1 stands in for all %2."),
                                           rowsText(data.rowCount()), groupedNumber(all))});
}

/// So that a condition finds a value however the test file spells it.
Table inTrainingSpellings(Table test, const Table& table, const Repairs& repairs, const Prepared& prepared)
{
    std::vector<Notice> unsaid;
    for (const QString& condition : repairs.conditions) {
        const QString name = Condition::fromText(condition).column;
        const auto& [known, role] = prepared.columns[columnNamed(table, name)];
        ColumnPtr& own = test.columns[columnNamed(test, name)];
        // The prepared target has been cut and renamed, and conditions come before that.
        const bool isRepaired = role == Role::Target && (!repairs.cuts.empty() || !repairs.classNames.isEmpty());
        if (!isRepaired && known->isCategorical() && own->isCategorical())
            own = inCodesOf(known->categories(), own, unsaid);
    }
    return test;
}

/// Returns the rows of `test` that were added.
std::vector<int> addTestRows(Dataset& data, const Table& table, const Table& test, const Repairs& repairs,
                             Prepared& prepared)
{
    std::vector<Notice>& notices = prepared.notices;
    const MatchedRows matched = matchRows(data, table, withRepairedTarget(test, data.target, repairs));
    for (const Notice& notice : test.notices)
        notices.push_back({notice.level, fill("%1: %2", test.name, notice.text)});
    notices.insert(notices.end(), matched.notices.begin(), matched.notices.end());
    const std::vector<int>& labels = matched.data.labels;
    std::vector<int> rows = labelledRows(
        keptRows(inTrainingSpellings(test, table, repairs, prepared), data.target, repairs),
        [&](int row) { return labels[row] < 0; }, test.name, prepared);
    if (rows.empty())
        throw InputError(
            fill(tr("%1 has no row with a value for %2, so nothing can be tested on it."), test.name, data.target));
    if (matched.data.classCount() > MostClasses)
        throw InputError(
            fill(tr("With %1, there are more than the limit of %2 classes."), test.name, groupedNumber(MostClasses)));
    data = withTestRows(data, matched.data.withRows(rows));
    return rows;
}

Dataset build(const Table& table, const Roles& roles, const Table* test, Prepared& prepared)
{
    const int target = assignRoles(table, roles, prepared);
    applyRepairs(table, roles.repairs, target, prepared);
    Dataset data = labelled(table, roles, target, prepared);
    checkTrainable(table, data, prepared);
    data.isSeries = table.seriesChannels > 0 || roles.series;
    const RowTies ties(table, roles, data, prepared);
    checkTrainable(table, data, prepared); // The subjects may have been the only feature.
    if (data.isSeries)
        makeSeries(data, std::max(1, table.seriesChannels), prepared);
    else if (table.takesGuesses)
        addDateParts(data, table, roles, prepared.notices);
    if (roles.dropDuplicates)
        dropDuplicates(data, prepared);
    if (roles.sampleRows > 0 && roles.sampleRows < data.rowCount())
        takeSample(data, roles.sampleRows, prepared);
    std::ranges::move(findingsOn(data), std::back_inserter(prepared.notices));
    std::ranges::move(findGiveAways(data), std::back_inserter(prepared.notices));
    std::vector<int> testRows;
    if (test)
        testRows = addTestRows(data, table, *test, roles.repairs, prepared);
    else if (data.rowCount() > MostRowsToCrossValidate)
        prepared.notices.push_back(
            {Info, fill(tr("Above %1 rows, the default test is one 50/50 resample instead of cross-validation."),
                        groupedNumber(MostRowsToCrossValidate))});
    ties.apply(data, prepared, test, testRows);
    prepared.classes = data.classes;
    return data;
}

} // namespace

QStringList Prepared::namesWith(Role role) const
{
    QStringList names;
    for (const PreparedColumn& column : columns) {
        if (column.role == role)
            names << column.cells->name();
    }
    return names;
}

Prepared prepare(const Table& table, const Roles& roles, const Table* test)
{
    Prepared prepared{.notices = table.notices, .tableRows = indices(table.rowCount())};
    for (const ColumnPtr& column : table.columns)
        prepared.columns.push_back({column});
    try {
        prepared.dataset = std::make_shared<const Dataset>(build(table, roles, test, prepared));
    } catch (const InputError& error) {
        prepared.refusal = error.message();
        prepared.targetDoubt.clear();
    }
    return prepared;
}

void checkRoles(const Table& table, const Roles& roles)
{
    const QStringList names = roles.ignore + roles.use + roles.merge + roles.kinds.keys();
    for (const QString& name : names)
        columnNamed(table, name);
    for (const auto& declared : roles.missingCodes)
        columnNamed(table, declared.first);
    for (const QString& name : {roles.target, roles.split.column}) {
        if (!name.isEmpty())
            columnNamed(table, name);
    }
}

Roles carriedOver(Roles roles, const Table& before, const Table& after)
{
    const auto isGone = [&](const QString& name) {
        return std::ranges::count(after.columns, name, &Column::name) == 0;
    };
    for (const ColumnPtr& column : before.columns) {
        const QString& name = column->name();
        if (!isGone(name))
            continue;
        if (roles.target == name)
            roles = withRole(roles, {}, Role::Target);
        if (roles.split.column == name)
            roles.split = {};
        for (QStringList* names : {&roles.ignore, &roles.use, &roles.merge})
            names->removeAll(name);
        roles.kinds.remove(name);
        roles.missingCodes.erase(name);
        roles.repairs.conditions.removeIf(
            [&](const QString& text) { return Condition::fromText(text).column == name; });
    }
    const auto cellsOn = [](const Table& table, int line) {
        QStringList cells;
        const auto found = std::ranges::lower_bound(table.lines, line);
        for (std::size_t i = 0; i < table.columns.size() && found != table.lines.end() && *found == line; ++i)
            cells << table.columns[i]->text(int(found - table.lines.begin()));
        return cells;
    };
    std::erase_if(roles.repairs.droppedLines, [&](int line) { return cellsOn(before, line) != cellsOn(after, line); });
    return roles;
}

Roles withRole(Roles roles, const QString& column, Role role)
{
    roles.ignore.removeAll(column);
    roles.use.removeAll(column);
    if (role == Role::Target) {
        if (!column.isEmpty() && roles.split.column == column)
            roles.split = {};
        if (roles.target != column) // The classes of one target mean nothing for another.
            roles.repairs = {.conditions = roles.repairs.conditions, .droppedLines = roles.repairs.droppedLines};
        roles.target = column;
        return roles;
    }
    if (roles.target == column)
        roles.target.clear();
    (role == Role::Feature ? roles.use : roles.ignore) << column;
    return roles;
}

Roles withFix(Roles roles, const Notice& notice)
{
    for (const QString& column : notice.columns) {
        if (notice.fix == Notice::Fix::AsCategorical)
            roles.kinds[column] = ColumnKind::Categorical;
        else if (notice.fix == Notice::Fix::Merge)
            roles.merge << column;
        else if (notice.fix == Notice::Fix::AsNumeric)
            roles.kinds[column] = ColumnKind::Numeric;
        else if (notice.fix == Notice::Fix::SetMissing)
            roles.missingCodes[column] = notice.codes;
        else
            roles = withRole(std::move(roles), column, notice.fix == Notice::Fix::Use ? Role::Feature : Role::Ignored);
    }
    return roles;
}

TablePtr tableOf(const Dataset& data)
{
    Table table{.name = data.name, .columns = data.features, .seriesChannels = data.isSeries ? data.channels : 0};
    table.columns.push_back(Column::categorical(data.target, data.classes, {data.labels.begin(), data.labels.end()}));
    table.marks.assign(table.columns.size(), {.isDeclared = true});
    table.marks.back().isTarget = true;
    for (int row = 0; row < data.rowCount(); ++row)
        table.lines.push_back(data.line(row));
    return std::make_shared<const Table>(std::move(table));
}

} // namespace cawpe
