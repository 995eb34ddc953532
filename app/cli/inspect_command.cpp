#include "app/cli/data_commands.h"

#include "app/cli/data_options.h"
#include "core/data/conversion.h"
#include "core/data/summary.h"
#include "core/support/text.h"
#include "core/support/text_table.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

constexpr int MostListedColumns = 60;

QString columnsText(const Prepared& prepared)
{
    TextTable table{{"", tr("Column"), tr("Type"), tr("Role"), tr("Missing"), tr("Values")}};
    for (int number = 1; const PreparedColumn& column : prepared.columns) {
        if (number <= MostListedColumns || column.role != Role::Feature)
            table.rows.push_back({QString::number(number), column.cells->name(), kindText(*column.cells),
                                  roleText(column.role), groupedNumber(missingCount(*column.cells)),
                                  valuesText(*column.cells)});
        ++number;
    }
    const qint64 unlisted = std::ssize(prepared.columns) - std::ssize(table.rows);
    return table.toPlainText() +
           (unlisted > 0 ? counted(unlisted, tr("and %1 more feature\n"), tr("and %1 more features\n")) : QString());
}

QString classesText(const Dataset& data)
{
    const std::vector<int> counts = Rows(data).classCounts();
    QStringList classes;
    for (int label = 0; label < data.classCount(); ++label)
        classes << fill("%1 (%2)", data.classes[label], groupedNumber(counts[label]));
    return fill(tr("The target is %1: %2.\n"), data.target, listed(classes, 20));
}

void inspect(const Arguments& arguments)
{
    const Roles roles = specFrom(arguments).roles;
    const TablePtr table = readSource(arguments.positionals(1).first(), arguments).table;
    checkRoles(*table, roles);
    const Prepared prepared = prepare(*table, roles);
    if (arguments.has("json")) {
        QJsonArray columns;
        for (const PreparedColumn& column : prepared.columns)
            columns << QJsonObject{{"name", column.cells->name()}, {"type", kindText(*column.cells)}};
        QJsonObject json = dataJson(prepared);
        json["columns"] = columns;
        return print(json);
    }
    QString text = fill("%1: %2.\n%3.\n", table->name, shapeText(prepared), layoutText(table->layout));
    text += prepared.dataset ? classesText(*prepared.dataset) : prepared.refusal + '\n';
    text += '\n' + columnsText(prepared);
    if (const QStringList notices = noticeLines(prepared); !notices.isEmpty())
        text += "\n- " + notices.join("\n- ") + '\n';
    print(text);
}

} // namespace

Command inspectCommand()
{
    const QCommandLineOption json{"json", tr("Print one JSON object.")};
    return {"inspect", "FILE", tr("Say how a file is read: its columns, its target and what to watch for."),
            commandOptions(RunOption::Columns | RunOption::Reading) << json, inspect};
}

} // namespace cawpe
