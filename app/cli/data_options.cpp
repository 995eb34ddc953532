#include "app/cli/data_options.h"

#include "core/data/conversion.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

#include <climits>

namespace cawpe {
namespace {

char characterFrom(const Arguments& arguments, const QString& option)
{
    static const QMap<QString, char> named{{"tab", '\t'},      {"\\t", '\t'}, {"space", ' '}, {"comma", ','},
                                           {"semicolon", ';'}, {"bar", '|'},  {"point", '.'}};
    const QString text = arguments.text(option);
    if (!arguments.has(option) || named.contains(text))
        return named.value(text);
    if (text.size() != 1 || text[0].unicode() > 126 || text[0] == '"' || text[0].isLetterOrNumber())
        throw InputError(fill(tr("--%1 must be one punctuation mark, tab or space, not \"%2\"."), option, text));
    return text[0].toLatin1();
}

ReadOptions readOptionsFrom(const Arguments& arguments)
{
    arguments.rejectTogether("header", "no-header");
    ReadOptions options{.separator = characterFrom(arguments, "separator"),
                        .decimal = characterFrom(arguments, "decimal"),
                        .encoding = arguments.text("encoding"),
                        .firstLine = arguments.integer("first-line", 0, 1, INT_MAX),
                        .sheet = arguments.text("sheet")};
    if (options.decimal && options.decimal != '.' && options.decimal != ',')
        throw InputError(tr("--decimal must be a point or a comma."));
    if (arguments.has("header") || arguments.has("no-header"))
        options.header = arguments.has("header");
    if (arguments.has("dates")) {
        options.dayFirst = arguments.text("dates") == "day-first";
        if (!*options.dayFirst && arguments.text("dates") != "month-first")
            throw InputError(tr("--dates must be day-first or month-first."));
    }
    return options;
}

qint64 missingCells(const Prepared& prepared)
{
    qint64 count = 0;
    if (prepared.dataset) {
        for (const ColumnPtr& feature : prepared.dataset->features)
            count += missingCount(*feature);
        return count;
    }
    for (const PreparedColumn& column : prepared.columns)
        count += column.role == Role::Feature ? missingCount(*column.cells->withRows(prepared.tableRows)) : 0;
    return count;
}

} // namespace

QStringList namesFrom(const Arguments& arguments, const QString& option)
{
    QStringList names;
    for (const QString& list : arguments.texts(option)) {
        names.emplaceBack();
        for (int at = 0; at < list.size(); ++at) {
            if (list[at] == ',')
                names.emplaceBack();
            else
                names.last() += list[list[at] == '\\' && at + 1 < list.size() ? ++at : at];
        }
    }
    std::ranges::transform(names, names.begin(), [](const QString& name) { return name.trimmed(); });
    names.removeAll(QString());
    return names;
}

QList<QCommandLineOption> readingOptions()
{
    return {{"separator", tr("What separates the cells: a character, tab or space."), "C"},
            {"decimal", tr("The decimal mark: a point or a comma."), "C"},
            {"encoding", tr("For text that is not Unicode, such as windows-1252."), "NAME"},
            {"header", tr("The first row holds the names of the columns.")},
            {"no-header", tr("The first row is data.")},
            {"first-line", tr("The line on which the table starts."), "N"},
            {"sheet", tr("The sheet of a workbook."), "NAME"},
            {"dates", tr("How to read 01/02/2024: day-first or month-first."), "ORDER"}};
}

QList<QCommandLineOption> dataOptions()
{
    const QList<QCommandLineOption> roles{
        {"target", tr("The column to predict, by name or number."), "COLUMN"},
        {"ignore", tr("Columns to leave out."), "COLUMNS"},
        {"use", tr("Columns to keep that would be left out, such as a row number."), "COLUMNS"},
        {"numeric", tr("Columns to read as numbers."), "COLUMNS"},
        {"categorical", tr("Columns to read as categories."), "COLUMNS"},
        {"merge-case", tr("Columns in which Yes, yes and YES are one value."), "COLUMNS"},
        {"drop-duplicates", tr("Leave out rows that repeat an earlier row.")},
        {"sample", tr("Use a stratified sample of this many rows."), "N"},
        {"series", tr("Each row is a time series.")}};
    return roles + readingOptions();
}

Source readSource(const QString& path, const Arguments& arguments, const Table* trained)
{
    const ReadOptions options = readOptionsFrom(arguments);
    return {QFileInfo(path).absoluteFilePath(), options, readTable(path, following(trained, options))};
}

Roles rolesFrom(const Arguments& arguments)
{
    Roles roles{.target = arguments.text("target"),
                .ignore = namesFrom(arguments, "ignore"),
                .use = namesFrom(arguments, "use"),
                .dropDuplicates = arguments.has("drop-duplicates"),
                .sampleRows = arguments.integer("sample", 0, 2, INT_MAX),
                .series = arguments.has("series"),
                .merge = namesFrom(arguments, "merge-case")};
    for (const QString& name : namesFrom(arguments, "numeric"))
        roles.kinds[name] = ColumnKind::Numeric;
    for (const QString& name : namesFrom(arguments, "categorical"))
        roles.kinds[name] = ColumnKind::Categorical;
    return roles;
}

QStringList noticeLines(const Prepared& prepared)
{
    QStringList lines;
    if (!prepared.targetDoubt.isEmpty())
        lines << fill(tr("%1 To choose another: --target COLUMN"), prepared.targetDoubt);
    for (const Notice& notice : prepared.notices) {
        QStringList words = commandWords({}, withFix({}, notice));
        std::ranges::transform(words, words.begin(), shellQuoted);
        const bool offersFix = !words.isEmpty() && notice.columns.size() <= 6;
        lines << (offersFix ? fill(tr("%1 To change that: %2"), notice.text, words.join(' ')) : notice.text);
    }
    return lines;
}

QJsonObject dataJson(const Prepared& prepared)
{
    QStringList warnings = noticeLines(prepared);
    if (!prepared.dataset)
        warnings << prepared.refusal;
    return {{"rows", prepared.dataset ? prepared.dataset->rowCount() : int(prepared.tableRows.size())},
            {"features", prepared.namesWith(Role::Feature).size()},
            {"missing", missingCells(prepared)},
            {"target", prepared.target},
            {"classes", QJsonArray::fromStringList(prepared.classes)},
            {"ignored", QJsonArray::fromStringList(prepared.namesWith(Role::Ignored))},
            {"series", prepared.dataset && prepared.dataset->isSeries},
            {"warnings", QJsonArray::fromStringList(warnings)}};
}

} // namespace cawpe
