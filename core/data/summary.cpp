#include "core/data/summary.h"

#include "core/data/conversion.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

QString separatorsText(char separator)
{
    const QMap<char, QString> names{
        {',', tr("commas")}, {';', tr("semicolons")}, {'\t', tr("tabs")}, {'|', tr("bars")}, {' ', tr("spaces")}};
    return names.value(separator, fill("\"%1\"", QChar(separator)));
}

} // namespace

QString layoutText(const FileLayout& layout)
{
    const QString header = layout.isTransposed ? tr("with samples in columns")
                           : layout.hasHeader  ? tr("with a header")
                                               : tr("with no header");
    switch (layout.format) {
    case FileLayout::Format::Delimited:
        return fill(layout.decimal == ',' ? tr("Text separated by %1, %2 and decimal commas")
                                          : tr("Text separated by %1, %2"),
                    separatorsText(layout.separator), header);
    case FileLayout::Format::Workbook:
        return fill(tr("The sheet %1 of a workbook, %2"), layout.sheet, header);
    case FileLayout::Format::Arff:
        return tr("An ARFF file");
    case FileLayout::Format::Orange:
        return tr("An Orange file");
    case FileLayout::Format::Libsvm:
        return tr("A LIBSVM file");
    case FileLayout::Format::Ts:
        return tr("A .ts file of series");
    case FileLayout::Format::Spss:
        return tr("An SPSS file");
    case FileLayout::Format::Stata:
        return tr("A Stata file");
    case FileLayout::Format::Sas:
        return tr("A SAS file");
    case FileLayout::Format::Generated:
        break;
    }
    return tr("Generated data");
}

QString kindText(const Column& column)
{
    if (column.isCategorical())
        return tr("categorical");
    return column.type().isDate ? tr("date") : column.type().isTime ? tr("time") : tr("numeric");
}

QString roleText(Role role)
{
    return role == Role::Feature ? tr("feature") : role == Role::Target ? tr("target") : tr("left out");
}

QString valuesText(const Column& column)
{
    if (column.isCategorical() && !column.categories().isEmpty()) {
        QStringList shown = column.categories().mid(0, 4);
        std::ranges::transform(shown, shown.begin(), [](const QString& text) {
            return text.size() > 20 ? text.left(19).simplified() + u'…' : text.simplified();
        });
        if (column.categories().size() > shown.size())
            shown << QString(u'…');
        return fill("%1: %2", counted(column.categories().size(), tr("%1 value"), tr("%1 values")), shown.join(", "));
    }
    const auto [low, high, mean, isWhole] = rangeOf(column);
    if (low > high)
        return tr("empty");
    if (low == high)
        return fill(tr("always %1"), column.textOf(low));
    if (column.type().isDate || column.type().isTime)
        return fill(tr("%1 to %2"), column.textOf(low), column.textOf(high));
    return fill(tr("%1 to %2, mean %3"), low, high, mean);
}

QString shapeText(const Prepared& prepared)
{
    const qint64 rows = prepared.dataset ? prepared.dataset->rowCount() : std::ssize(prepared.tableRows);
    QStringList parts{rowsText(rows),
                      counted(prepared.namesWith(Role::Feature).size(), tr("%1 feature"), tr("%1 features"))};
    if (!prepared.classes.isEmpty())
        parts << counted(prepared.classes.size(), tr("%1 class"), tr("%1 classes"));
    return parts.join(", ");
}

QString rowName(const Dataset& data, int row)
{
    const bool inTestFile = data.givenTrainRows > 0 && row >= data.givenTrainRows;
    return fill(inTestFile ? tr("Test file line %1") : tr("Line %1"), data.line(row));
}

} // namespace cawpe
