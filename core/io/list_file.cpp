#include "core/io/list_file.h"

#include "core/io/workbook_writer.h"
#include "core/support/files.h"
#include "core/support/text_table.h"

#include <QIODevice>

#include <utility>

namespace cawpe {

void writeCsv(const List& list, const std::function<void(const QString&)>& sink, const Progress& progress)
{
    constexpr int LettersInAPiece = 1 << 16;
    QStringList cells(std::ssize(list.fields));
    std::ranges::transform(list.fields, cells.begin(), &List::Field::name);
    QString text = csvLine(cells);
    for (std::size_t place = 0; place < list.rows.size(); ++place) {
        std::ranges::transform(list.fields, cells.begin(),
                               [&](const List::Field& field) { return field.text(list.rows[place]); });
        text += csvLine(cells);
        if (text.size() > LettersInAPiece) {
            progress.report(double(place) / double(list.rows.size()));
            sink(std::exchange(text, {}));
        }
    }
    sink(text);
}

void saveList(const QString& path, const List& list, const Progress& progress)
{
    saveAtomically(path, [&](QIODevice& device) {
        if (path.endsWith(".xlsx", Qt::CaseInsensitive))
            return writeWorkbook(list, device, progress);
        const auto sink = [&](const QString& text) { device.write(text.toUtf8()); };
        writeCsv(list, sink, progress);
    });
}

} // namespace cawpe
