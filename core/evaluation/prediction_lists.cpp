#include "core/evaluation/prediction_lists.h"

#include "core/data/matching.h"

#include <QSet>

namespace cawpe {
namespace {

using Field = List::Field;

/// A spreadsheet would change such text as 093100, +4477 or a long order number if it held it as a number.
bool isCode(const QString& text)
{
    constexpr int MostExactDigits = 15;
    const bool hasLeadingZero = text.size() > 1 && text[0] == '0' && text[1].isDigit();
    return hasLeadingZero || text.startsWith('+') ||
           (text.size() > MostExactDigits &&
            std::all_of(text.begin() + 1, text.end(), [](QChar letter) { return letter.isDigit(); }));
}

bool holdsPlainNumbers(const Table& table, int column)
{
    const Column::Type& type = table.columns[column]->type();
    if (type.kind != ColumnKind::Numeric || type.isDate || type.isTime || !type.unit.isEmpty())
        return false;
    for (int row = 0; row < table.rowCount(); ++row) {
        if (isCode(table.writtenText(column, row)))
            return false;
    }
    return true;
}

Field wholeNumbers(const QString& name, const std::function<int(int)>& value)
{
    return {.name = name, .text = [value](int row) { return QString::number(value(row)); }, .number = value};
}

void addAnswers(List& list, const QStringList& classes, const Matrix& probabilities, const std::vector<int>& decided)
{
    constexpr int Digits = 7;
    list.fields.push_back({.name = "predicted", .text = [&](int row) { return classes[decided[row]]; }});
    for (int label = 0; label < classes.size(); ++label) {
        const auto text = [&, label](int row) { return QString::number(probabilities(row, label), 'g', Digits); };
        list.fields.push_back(
            {.name = classes[label], .text = text, .number = [text](int row) { return text(row).toDouble(); }});
    }
}

Field cellsOf(const Table& table, int column)
{
    Field field{.name = table.columns[column]->name(),
                .text = [&table, column](int row) { return table.writtenText(column, row); }};
    if (holdsPlainNumbers(table, column))
        field.number = [&cells = *table.columns[column]](int row) { return cells[row]; };
    return field;
}

/// The table's cells under this name, by line. They are empty if it has no such column.
std::function<QString(int)> cellsByLine(const Table* table, const QString& name)
{
    const auto column =
        table ? int(std::ranges::find(table->columns, name, &Column::name) - table->columns.begin()) : 0;
    if (!table || column == table->columnCount())
        return [](int) { return QString(); };
    return [table, column](int line) {
        const auto found = std::ranges::lower_bound(table->lines, line);
        const bool isThere = found != table->lines.end() && *found == line;
        return isThere ? table->writtenText(column, int(found - table->lines.begin())) : QString();
    };
}

bool varies(const Column& column)
{
    for (int row = 1; row < column.size(); ++row) {
        if (column[row] != column[0] && !(column.isMissing(row) && column.isMissing(0)))
            return true;
    }
    return false;
}

void addIdentifiers(List& list, const Plan& plan, const Table& source, const Table* test)
{
    const Dataset& data = plan.data();
    if (source.seriesChannels > 0) // Its columns are points, under other names than the features.
        return;
    const QStringList features = featureNames(data);
    const QSet<QString> learnedFrom(features.begin(), features.end());
    for (const ColumnPtr& column : source.columns) {
        const QString& name = column->name();
        if (name == data.target || learnedFrom.contains(name) || !varies(*column))
            continue;
        const auto text = [&, inSource = cellsByLine(&source, name), inTest = cellsByLine(test, name)](int index) {
            const int row = plan.caseRows()[index];
            return (data.givenTrainRows > 0 && row >= data.givenTrainRows ? inTest : inSource)(data.line(row));
        };
        list.fields.push_back({.name = name, .text = text});
    }
}

} // namespace

List newRowsList(const QStringList& classes, const EnsembleAnswers& answers, const Table* rows)
{
    List list{.rows = indices(answers.probabilities.rows())};
    addAnswers(list, classes, answers.probabilities, answers.decided);
    if (!rows)
        return list;
    list.fields.push_back(wholeNumbers("line", [rows](int row) { return rows->lines[row]; }));
    for (int column = 0; column < rows->columnCount(); ++column)
        list.fields.push_back(cellsOf(*rows, column));
    return list;
}

List heldOutList(const Outcome& outcome, const Table* source, const Table* test)
{
    const Plan& plan = outcome.plan();
    const Dataset& data = plan.data();
    const std::vector<int>& rows = plan.caseRows();
    List list{.rows = indices(plan.caseCount())};
    std::ranges::stable_sort(list.rows, {}, [&](int index) { return rows[index]; });
    if (data.givenTrainRows > 0) {
        const auto file = [&](int index) { return QString(rows[index] < data.givenTrainRows ? "train" : "test"); };
        list.fields.push_back({.name = "file", .text = file});
    }
    list.fields.push_back(wholeNumbers("line", [&](int index) { return data.line(rows[index]); }));
    list.fields.push_back(wholeNumbers("split", [&](int index) { return plan.splitOfCase(index) + 1; }));
    list.fields.push_back(
        {.name = "actual", .text = [&](int index) { return data.classes[data.labels[rows[index]]]; }});
    addAnswers(list, data.classes, outcome.cases, outcome.decided);
    if (source)
        addIdentifiers(list, plan, *source, test);
    return list;
}

} // namespace cawpe
