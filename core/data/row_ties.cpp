#include "core/data/row_ties.h"

#include "core/data/guesses/column_roles.h"
#include "core/data/guesses/copies.h"
#include "core/data/guesses/division.h"
#include "core/data/guesses/time_order.h"
#include "core/data/matching.h"
#include "core/data/splitter.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

using Kind = SplitChoice::Kind;

/// Subjects that come and go through a log in time order give way to time if they say this little of the class.
constexpr double LeastAgreementOverTime = 0.2;
/// Copies join the subjects that share them, unless that makes one group of more than this share of the rows.
constexpr double LargestJoinedShare = 0.25;

/// True if most rows follow a row of another subject.
bool areInterleaved(const Subjects& subjects)
{
    const QStringList names = subjects.namesIn(*subjects.column);
    qsizetype changes = 0;
    for (qsizetype row = 1; row < names.size(); ++row)
        changes += names[row] != names[row - 1];
    return 2 * changes > names.size();
}

/// The groups, or single rows if there are none, with those that share a set of copies made one.
std::vector<int> joinedByCopies(std::vector<int> groups, int rows, const std::vector<std::vector<int>>& copies)
{
    if (groups.empty())
        groups = indices(rows);
    std::vector<int> parent = indices(rows);
    const auto root = [&](int group) {
        while (parent[group] != group)
            group = parent[group] = parent[parent[group]];
        return group;
    };
    for (const std::vector<int>& set : copies) {
        for (const int row : set)
            parent[root(groups[row])] = root(groups[set.front()]);
    }
    std::ranges::transform(groups, groups.begin(), root);
    return groups;
}

/// Returns how many rows are copies of others.
int keepCopiesTogether(Dataset& data)
{
    // A row that was entered again on another day is still a copy.
    std::vector<ColumnPtr> undated = data.features;
    std::erase_if(undated, [](const ColumnPtr& feature) {
        return feature->type().isDate || feature->type().datePart != DatePart::None;
    });
    const std::vector<std::vector<int>> copies = findCopies(undated.size() > 1 ? data.withFeatures(undated) : data);
    if (copies.empty())
        return 0;
    const RowFacts joined{.groups = joinedByCopies(data.facts.groups, data.rowCount(), copies)};
    const std::size_t largest =
        std::ranges::max(positionsByGroup(joined, data.rowCount()), {}, &std::vector<int>::size).size();
    if (data.facts.groups.empty() || double(largest) <= LargestJoinedShare * data.rowCount())
        data.facts.groups = joined.groups;
    int count = 0;
    for (const std::vector<int>& set : copies)
        count += int(set.size()) - 1;
    return count;
}

void noteRepeatedTestRows(const Dataset& data, const std::vector<int>& subjects, Prepared& prepared)
{
    const int first = data.givenTrainRows;
    std::vector<int> testRows = indices(data.rowCount());
    testRows.erase(testRows.begin(), testRows.begin() + first);
    const std::vector<int> copied = repeatedRows(data.withRows(indices(first)), data.withRows(testRows));
    // Subjects are numbered in the order of their first rows.
    const int lastKnown = subjects.empty() ? -1 : *std::max_element(subjects.begin(), subjects.begin() + first);
    for (const int row : testRows) {
        if (std::ranges::binary_search(copied, row - first) || (!subjects.empty() && subjects[row] <= lastKnown))
            prepared.repeatedTestRows.push_back(row);
    }
    if (prepared.repeatedTestRows.empty())
        return;
    const QString pattern = prepared.repeatedTestRows.size() == copied.size()
                                ? tr("Test rows that repeat a training row flatter the score: %1 of %2.")
                                : tr("Test rows of subjects that are also in training flatter the score: %1 of %2.");
    prepared.notices.push_back({.level = Notice::Level::Warning,
                                .text = fill(pattern, groupedNumber(std::ssize(prepared.repeatedTestRows)),
                                             groupedNumber(std::ssize(testRows)))});
}

} // namespace

RowTies::RowTies(const Table& table, const Roles& roles, Dataset& data, Prepared& prepared)
    : m_table(table), m_asked(roles.split)
{
    choose(data, prepared);
    prepared.split = m_found;
    if (!m_subjects)
        return;
    const int index = columnNamed(table, m_found.column);
    if (std::ranges::any_of(roles.use, [&](const QString& name) { return columnNamed(table, name) == index; }))
        return;
    prepared.columns[index].role = Role::Ignored;
    std::erase_if(data.features, [&](const ColumnPtr& feature) { return feature->name() == m_found.column; });
}

void RowTies::choose(const Dataset& data, const Prepared& prepared)
{
    const bool isGuessed = m_asked.column.isEmpty();
    if (m_asked.kind == Kind::Random ||
        (m_asked.kind == Kind::Auto && m_table.layout.format == FileLayout::Format::Generated))
        return;
    const int named = isGuessed ? -1 : columnNamed(m_table, m_asked.column);
    if (named >= 0 && prepared.columns[named].role == Role::Target)
        throw InputError(fill(tr("The rows cannot be split by %1, because it is the target."), prepared.target));
    std::vector<ColumnPtr> columns;
    auto feature = data.features.begin();
    for (int index = 0; index < m_table.columnCount(); ++index) {
        const auto& [cells, role] = prepared.columns[index];
        const bool isFeature = feature != data.features.end() && (*feature)->name() == cells->name();
        const bool isCandidate = isGuessed ? role == Role::Ignored || (isFeature && !data.isSeries) : index == named;
        if (isCandidate)
            columns.push_back(isFeature ? *feature : cells->withRows(prepared.tableRows));
        feature += isFeature;
    }

    if (m_asked.kind != Kind::Time)
        m_subjects = isGuessed ? findSubjects(columns, data) : subjectsIn(columns.front(), data);
    if (m_asked.kind == Kind::Group && !m_subjects)
        throw InputError(fill(tr("No value of %1 repeats, so it does not group the rows."), columns.front()->name()));
    const ColumnPtr time = m_asked.kind == Kind::Group ? nullptr : isGuessed ? findTimeOrder(columns) : columns.front();
    if (time && !canOrderRows(*time))
        throw InputError(fill(tr("%1 holds no dates or numbers, so it cannot put the rows in order."), time->name()));
    if (time && m_subjects && m_subjects->agreement < LeastAgreementOverTime && areInterleaved(*m_subjects))
        m_subjects.reset();
    if (m_subjects)
        m_found = {.kind = Kind::Group, .column = m_subjects->column->name()};
    else if (time || m_asked.kind == Kind::Time)
        m_found = {.kind = Kind::Time, .column = time ? time->name() : QString()};
}

ColumnPtr RowTies::cellsOf(const Prepared& prepared, const Table* test, const std::vector<int>& testRows) const
{
    const ColumnPtr cells = prepared.columns[columnNamed(m_table, m_found.column)].cells->withRows(prepared.tableRows);
    if (!test)
        return cells;
    const Dataset known{.features = {cells}, .labels = std::vector<int>(cells->size())};
    try {
        return withTestRows(known, matchRows(known, m_table, *test).data.withRows(testRows)).features.front();
    } catch (const InputError&) {
        return cells; // Only the features have to be in a test file.
    }
}

void RowTies::apply(Dataset& data, Prepared& prepared, const Table* test, const std::vector<int>& testRows) const
{
    const ColumnPtr cells = m_found.column.isEmpty() ? nullptr : cellsOf(prepared, test, testRows);
    QStringList sentences;
    if (m_subjects) {
        QStringList names = m_subjects->namesIn(*cells);
        names.resize(data.rowCount());
        data.facts.groups = groupsOfFronts(names, 0);
        const QString source = m_subjects->frontRuns > 0 ? fill(tr("The front of %1"), m_found.column) : m_found.column;
        sentences << fill(test ? tr("%1 names %2 subjects. Every split that is drawn holds them out whole.")
                               : tr("%1 names %2 subjects. Each is held out whole, so the score is for new subjects."),
                          source, groupedNumber(std::ranges::max(data.facts.groups) + 1));
    } else if (m_found.kind == Kind::Time) {
        std::vector<int>& times = data.facts.times;
        times = cells ? ranksInTime(*cells) : std::vector<int>();
        for (int next = times.empty() ? 0 : std::ranges::max(times) + 1; std::ssize(times) < data.rowCount(); ++next)
            times.push_back(next);
        sentences << fill(
            test ? tr("The rows follow %1. Every split that is drawn predicts later rows from earlier ones.")
                 : tr("The rows follow %1. Later rows are predicted from earlier ones, so the score is "
                      "for the future."),
            cells ? m_found.column : tr("the order of the file"));
    }
    if (test)
        noteRepeatedTestRows(data, data.facts.groups, prepared);
    if (const int copies = m_asked.kind == Kind::Random ? 0 : keepCopiesTogether(data); copies > 0 && !test)
        sentences << fill(tr("%1 rows are copies of others, and stay on their side of every split."),
                          groupedNumber(copies));
    prepared.splitText = sentences.join(' ');
}

} // namespace cawpe
