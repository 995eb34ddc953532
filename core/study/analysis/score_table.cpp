#include "core/study/analysis/score_table.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <QSet>

namespace cawpe {
namespace {

/// The first column names the datasets if it is text, or if its heading says so.
const Column* nameColumn(const Table& table)
{
    static const QStringList headings{"dataset", "datasets", "name", "id", "problem"};
    const Column& first = *table.columns.front();
    return first.isCategorical() || headings.contains(first.name(), Qt::CaseInsensitive) ? &first : nullptr;
}

QStringList datasetNames(const Table& table)
{
    const Column* column = nameColumn(table);
    QStringList names;
    QSet<QString> seen;
    for (int row = 0; row < table.rowCount(); ++row) {
        names << (column && !column->isMissing(row) ? column->text(row) : fill(tr("line %1"), table.lines[row]));
        if (seen.contains(names.last()))
            throw InputError(fill(tr("%1, line %2: the dataset \"%3\" is there twice. The tests need one row for each "
                                     "dataset, so average its resamples first."),
                                  table.name, table.lines[row], names.last()));
        seen << names.last();
    }
    return names;
}

/// Every pair is tested, which takes the square of this.
constexpr int MostColumnsToCompare = 500;

std::vector<double> scoresIn(const Table& table, const QString& name)
{
    const auto found = std::ranges::find(table.columns, name, &Column::name);
    if (found == table.columns.end())
        throw InputError(
            fill(tr("%1 has no column \"%2\". It has %3."), table.name, name, listed(scoreColumnNames(table), 12)));
    const Column& column = **found;
    std::vector<double> scores(column.size(), Missing);
    for (int row = 0; row < column.size(); ++row) {
        if (column.isMissing(row))
            continue;
        bool parsed = true;
        scores[row] = column.isCategorical() ? column.text(row).toDouble(&parsed) : column[row];
        if (!parsed)
            throw InputError(fill(tr("%1, line %2: \"%3\" in the column \"%4\" is not a score."), table.name,
                                  table.lines[row], column.text(row), name));
    }
    return scores;
}

} // namespace

QString Measure::text(double score) const
{
    return isShare ? percent(score, 2) : roundedNumber(score);
}

QString Measure::gainText(double gain) const
{
    if (isShare)
        return signedPoints(gain, 2);
    return (gain > 0 ? "+" : gain < 0 ? "−" : "") + roundedNumber(std::abs(gain), 3);
}

Axis Measure::scoreAxis(const QString& title) const
{
    return {.title = title, .format = isShare ? Axis::Percent : Axis::Number, .leastSpan = isShare ? 0.05 : 0};
}

Axis Measure::gainAxis(const QString& title) const
{
    return {.title = isShare ? fill(tr("%1 (points)"), title) : title,
            .format = isShare ? Axis::Points : Axis::Number,
            .leastSpan = isShare ? 0.02 : 0};
}

QStringList ScoreTable::names() const
{
    QStringList names;
    for (const ScoreColumn& column : columns)
        names << column.name;
    return names;
}

ScoreTable ScoreTable::complete() const
{
    ScoreTable kept{title, measure, {}, {}, leftOut};
    for (const ScoreColumn& column : columns)
        kept.columns.push_back({.name = column.name, .ink = column.ink});
    for (int d = 0; d < datasetCount(); ++d) {
        if (std::ranges::any_of(columns, [d](const ScoreColumn& column) { return !std::isfinite(column.scores[d]); })) {
            kept.leftOut << datasets[d];
            continue;
        }
        kept.datasets << datasets[d];
        for (int k = 0; k < columnCount(); ++k) {
            kept.columns[k].scores.push_back(columns[k].scores[d]);
            if (!columns[k].resamples.empty())
                kept.columns[k].resamples.push_back(columns[k].resamples[d]);
        }
    }
    return kept;
}

QString ScoreTable::leftOutText() const
{
    return leftOut.isEmpty() ? QString() : fill(tr("Left out for want of a score: %1."), listed(leftOut));
}

TextTable ScoreTable::toTextTable() const
{
    TextTable table{QStringList{"dataset"} + names()};
    for (int d = 0; d < datasetCount(); ++d) {
        QStringList& row = table.rows.emplace_back(QStringList{datasets[d]});
        for (const ScoreColumn& column : columns)
            row << exactNumber(column.scores[d]);
    }
    return table;
}

QStringList scoreColumnNames(const Table& table)
{
    QStringList names;
    for (const ColumnPtr& column : table.columns) {
        if (column.get() != nameColumn(table))
            names << column->name();
    }
    return names;
}

ScoreTable scoreTableOf(const Table& table, const QStringList& columns, bool higherIsBetter)
{
    if (columns.size() < 2)
        throw InputError(tr("A comparison needs at least two columns of scores."));
    if (columns.size() > MostColumnsToCompare)
        throw InputError(fill(tr("A comparison takes at most %1 columns of scores, not %2. Choose some of them."),
                              MostColumnsToCompare, groupedNumber(columns.size())));
    ScoreTable all{table.name, {tr("Score"), higherIsBetter}, datasetNames(table)};
    for (const QString& name : columns) {
        if (columns.count(name) > 1)
            throw InputError(fill(tr("The column \"%1\" is named twice."), name));
        all.columns.push_back({name, scoresIn(table, name), {}, Ink::member(all.columnCount())});
    }
    ScoreTable complete = all.complete();
    if (complete.datasetCount() < 2)
        throw InputError(fill(tr("A comparison needs at least two datasets with a score in every column. %1 has %2."),
                              table.name, complete.datasetCount()));
    return complete;
}

} // namespace cawpe
