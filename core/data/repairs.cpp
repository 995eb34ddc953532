#include "core/data/repairs.h"

#include "core/data/conversion.h"
#include "core/data/guesses/column_roles.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"

#include <QDate>
#include <QRegularExpression>

namespace cawpe {
namespace {

double numberFor(const Column& column, const QString& text)
{
    const QDate date = QDate::fromString(text, Qt::ISODate);
    if (column.type().isDate && date.isValid())
        return double(QDate(1970, 1, 1).daysTo(date));
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (!isNumber || column.type().isDate)
        throw InputError(fill(column.type().isDate ? tr("%1 holds dates, and \"%2\" is not one like 2024-12-31.")
                                                   : tr("%1 is compared with numbers, and \"%2\" is not one."),
                              column.name(), text));
    return number;
}

ColumnPtr numbersOf(const ColumnPtr& cells)
{
    ColumnPtr numbers = asNumeric(cells);
    if (missingCount(*numbers) == numbers->size() && missingCount(*cells) < cells->size())
        throw InputError(fill(tr("%1 holds no numbers."), cells->name()));
    return numbers;
}

ColumnPtr cutIntoClasses(const ColumnPtr& cells, std::vector<double> cuts)
{
    std::ranges::sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    QStringList names{fill(tr("below %1"), exactNumber(cuts.front()))};
    for (std::size_t i = 1; i < cuts.size(); ++i)
        names << fill(tr("%1 to below %2"), exactNumber(cuts[i - 1]), exactNumber(cuts[i]));
    names << fill(tr("%1 or more"), exactNumber(cuts.back()));
    return recoded(*numbersOf(cells), {.kind = ColumnKind::Categorical, .categories = names},
                   [&](double value) { return double(std::ranges::upper_bound(cuts, value) - cuts.begin()); });
}

ColumnPtr renamed(const Column& classes, const QMap<QString, QString>& newNames)
{
    QStringList names;
    for (const QString& name : classes.categories())
        names << newNames.value(name, name);
    QStringList distinct = names;
    distinct.removeDuplicates();
    return recoded(classes, {.kind = ColumnKind::Categorical, .categories = distinct},
                   [&](double code) { return double(distinct.indexOf(names[qsizetype(code)])); });
}

} // namespace

Condition Condition::fromText(const QString& text)
{
    static const QRegularExpression form("^(.+?)(!=|<=|>=|==?|<|>)(.*)$");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        throw InputError(fill(tr("A condition is written like age>=18 or site=north, not \"%1\"."), text));
    return {.column = match.captured(1).trimmed(),
            .comparison = match.captured(2).replace("==", "="),
            .value = match.captured(3).trimmed()};
}

std::vector<bool> Condition::holdsFor(const ColumnPtr& cells) const
{
    std::vector<bool> holds(cells->size());
    if (comparison == "=" || comparison == "!=") {
        std::vector<double> wanted;
        bool wantsBlank = false;
        for (const QString& text : cells->categories().contains(value) ? QStringList{value} : value.split('|')) {
            if (text.isEmpty())
                wantsBlank = true;
            else
                wanted.push_back(cells->isCategorical() ? double(cells->categories().indexOf(text))
                                                        : numberFor(*cells, text));
        }
        for (int row = 0; row < cells->size(); ++row) {
            const double cell = cells->type().isDate ? std::floor((*cells)[row]) : (*cells)[row];
            holds[row] =
                (cells->isMissing(row) ? wantsBlank : std::ranges::count(wanted, cell) > 0) == (comparison == "=");
        }
        return holds;
    }
    const ColumnPtr numbers = numbersOf(cells);
    const double bound = numberFor(*numbers, value);
    for (int row = 0; row < cells->size(); ++row) {
        const double cell = numbers->type().isDate ? std::floor((*numbers)[row]) : (*numbers)[row];
        holds[row] =
            (comparison[0] == '<' ? cell < bound : cell > bound) || (comparison.endsWith('=') && cell == bound);
    }
    return holds;
}

ColumnPtr repairedTarget(const ColumnPtr& cells, const Repairs& repairs)
{
    const ColumnPtr classes = repairs.cuts.empty() ? cells : cutIntoClasses(cells, repairs.cuts);
    return repairs.classNames.isEmpty() ? classes : renamed(*asCategorical(classes), repairs.classNames);
}

Table withRepairedTarget(Table table, const QString& target, const Repairs& repairs)
{
    for (ColumnPtr& column : table.columns) {
        if (column->name().compare(target, Qt::CaseInsensitive) != 0)
            continue;
        column = repairedTarget(column, repairs);
        if (!repairs.droppedClasses.isEmpty())
            column = withoutCategories(asCategorical(column),
                                       [&](const QString& name) { return repairs.droppedClasses.contains(name); });
    }
    return table;
}

std::vector<int> keptRows(const Table& table, const QString& target, const Repairs& repairs)
{
    std::vector<int> rows = indices(table.rowCount());
    for (const QString& text : repairs.conditions) {
        const Condition condition = Condition::fromText(text);
        const std::vector<bool> holds = condition.holdsFor(table.columns[columnNamed(table, condition.column)]);
        std::erase_if(rows, [&](int row) { return !holds[row]; });
    }
    if (!repairs.droppedClasses.isEmpty()) {
        const ColumnPtr classes = repairedTarget(table.columns[columnNamed(table, target)], repairs);
        std::erase_if(rows, [&](int row) { return repairs.droppedClasses.contains(classes->text(row)); });
    }
    return rows;
}

std::vector<double> cutsFromText(const QString& text)
{
    std::vector<double> cuts;
    for (const QString& part : text.split(',')) {
        bool isNumber = false;
        cuts.push_back(part.toDouble(&isNumber));
        if (!isNumber || !std::isfinite(cuts.back()))
            throw InputError(fill(tr("The cuts must be numbers with commas between them, not \"%1\"."), text));
    }
    return cuts;
}

QString cutsText(const std::vector<double>& cuts)
{
    QStringList texts;
    std::ranges::transform(cuts, std::back_inserter(texts), exactNumber);
    return texts.join(',');
}

std::vector<double> evenCuts(const Column& cells, int classes)
{
    std::vector<double> cuts;
    const double rows = cells.size() - missingCount(cells);
    double below = 0;
    int made = 1;
    const std::vector<ValueCount> values = *tally(cells);
    for (const auto& [value, count] : values) {
        if (below > 0 && made < classes && below + count / 2.0 > made * rows / classes) {
            cuts.push_back(value);
            made = std::max(made + 1, int((below + count / 2.0) * classes / rows) + 1);
        }
        below += count;
    }
    return cuts;
}

} // namespace cawpe
