#include "core/io/read_table.h"

#include "core/support/files.h"

#include <QFileInfo>

namespace cawpe {

TablePtr readTable(const QString& path, const ReadOptions&, const Progress&)
{
    const QList<QByteArray> lines = readWholeFile(path).trimmed().split('\n');
    const QList<QByteArray> names = lines.first().trimmed().split(',');
    Table table{QFileInfo(path).fileName()};
    std::vector<std::vector<double>> values(names.size());
    std::vector<QStringList> categories(names.size());
    for (int line = 1; line < lines.size(); ++line) {
        const QList<QByteArray> cells = lines[line].trimmed().split(',');
        table.lines.push_back(line + 1);
        for (int c = 0; c < names.size(); ++c) {
            const QByteArray cell = cells.value(c);
            bool isNumber = false;
            const double number = cell.toDouble(&isNumber);
            if (!isNumber && !cell.isEmpty() && !categories[c].contains(cell))
                categories[c] << cell;
            values[c].push_back(cell.isEmpty() ? Missing : isNumber ? number : double(categories[c].indexOf(cell)));
        }
    }
    for (int c = 0; c < names.size(); ++c)
        table.columns.push_back(categories[c].isEmpty() ? Column::numeric(names[c], values[c])
                                                        : Column::categorical(names[c], categories[c], values[c]));
    return std::make_shared<const Table>(std::move(table));
}

} // namespace cawpe
