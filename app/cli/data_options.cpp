#include "app/cli/data_options.h"

#include "core/data/conversion.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

qint64 missingCells(const Prepared& prepared)
{
    qint64 count = 0;
    if (prepared.dataset) {
        for (const ColumnPtr& feature : prepared.dataset->features)
            count += feature->type().datePart == DatePart::None ? missingCount(*feature) : 0;
        return count;
    }
    for (const PreparedColumn& column : prepared.columns)
        count += column.role == Role::Feature ? missingCount(*column.cells->withRows(prepared.tableRows)) : 0;
    return count;
}

} // namespace

QList<QCommandLineOption> commandOptions(int groups)
{
    QList<QCommandLineOption> options;
    for (const RunOption& option : runOptions(groups))
        options.emplaceBack(option.name, option.help, option.valueName);
    return options;
}

RunSpec specFrom(const Arguments& arguments)
{
    OptionValues given;
    for (const RunOption& option : runOptions()) {
        if (arguments.given().contains(option.name))
            given[option.name] = option.valueName.isEmpty() ? valueIf(true) : arguments.texts(option.name);
    }
    return withOptions({}, given);
}

QStringList namesFrom(const Arguments& arguments, const QString& option)
{
    QStringList names;
    for (const QString& list : arguments.texts(option))
        names += splitNames(list);
    return names;
}

Source readSource(const QString& path, const Arguments& arguments, const Table* trained)
{
    const ReadOptions options = specFrom(arguments).source.options;
    try {
        return {QFileInfo(path).absoluteFilePath(), options, readTable(path, following(trained, options))};
    } catch (const RaggedLineError& error) {
        throw InputError(fill(tr("%1 To leave out such lines: --skip-ragged. To split them otherwise: --separator C"),
                              error.message()));
    } catch (const RowWeightsError& error) {
        throw InputError(fill(tr("%1 To count every row once: --ignore-weights"), error.message()));
    }
}

QStringList noticeLines(const Prepared& prepared)
{
    QStringList lines;
    if (!prepared.targetDoubt.isEmpty())
        lines << fill(tr("%1 To choose another: --target COLUMN"), prepared.targetDoubt);
    if (!prepared.splitText.isEmpty())
        lines << fill(tr("%1 To deal every row alone: --split random"), prepared.splitText);
    for (const Notice& notice : prepared.notices) {
        QStringList words = commandWords({.roles = withFix({}, notice)}, RunOption::Columns);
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
