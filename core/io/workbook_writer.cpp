#include "core/io/workbook_writer.h"

#include "core/io/limits.h"
#include "core/io/zip.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QRegularExpression>

#include <cmath>

namespace cawpe {
namespace {

/// The file's parts, less the cells, are in resources/workbook.
QString workbookPart(const QString& name)
{
    return QString::fromUtf8(readWholeFile(":/workbook/" + name));
}

/// A, B, ... Z, AA, AB, ...
QString columnLetters(std::size_t column)
{
    return (column < 26 ? QString() : columnLetters(column / 26 - 1)) + QChar('A' + int(column % 26));
}

/// What XML cannot hold is written as in _x000B_, and so is an underscore that would be read as the start of that.
QString sheetText(const QString& text)
{
    static const QString unfit = R"(\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF})";
    static const QRegularExpression special("[" + unfit + "]|_(?=x[0-9A-Fa-f]{4}[_" + unfit + "])");
    const QString plain = text.toHtmlEscaped();
    QString coded;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : special.globalMatch(plain)) {
        const qsizetype at = match.capturedStart();
        coded += plain.sliced(done, at - done) + QString::asprintf("_x%04X_", plain[at].unicode());
        done = at + 1;
    }
    return coded + plain.sliced(done);
}

QString textCell(const QString& address, const QString& text, bool isBold)
{
    if (text.isEmpty())
        return {};
    if (text.size() > MostLettersInACell)
        throw InputError(fill(tr("A spreadsheet's cell holds at most %1 characters. Save the list as CSV."),
                              groupedNumber(MostLettersInACell)));
    const bool hasOuterSpace = text.front().isSpace() || text.back().isSpace();
    return QStringLiteral(R"(<c r="%1"%2 t="inlineStr"><is><t%3>%4</t></is></c>)")
        .arg(address, QLatin1String(isBold ? R"( s="1")" : ""),
             QLatin1String(hasOuterSpace ? R"( xml:space="preserve")" : ""), sheetText(text));
}

QString fieldCell(const QString& address, const List::Field& field, int row)
{
    const double number = field.number ? field.number(row) : NAN;
    return std::isfinite(number) ? QStringLiteral(R"(<c r="%1"><v>%2</v></c>)").arg(address, exactNumber(number))
                                 : textCell(address, field.text(row), false);
}

/// In letters, from the name and the first cells.
int widthOf(const List::Field& field, const std::vector<int>& rows)
{
    constexpr std::size_t RowsMeasured = 100;
    constexpr qsizetype FilterButton = 4;
    constexpr qsizetype Widest = 40;
    qsizetype width = field.name.size() + FilterButton;
    for (std::size_t place = 0; place < std::min(rows.size(), RowsMeasured); ++place)
        width = std::max(width, field.text(rows[place]).size() + 1);
    return int(std::min(width, Widest)) + 1;
}

void writeSheet(const List& list, const QString& lastColumn, int lastRow, ZipWriter& zip, const Progress& progress)
{
    qint64 written = 0;
    const auto write = [&](const QString& text) {
        const QByteArray bytes = text.toUtf8();
        written += bytes.size();
        if (written > ZipWriter::MostCompressedFile)
            throw InputError(tr("The list is too large for a spreadsheet. Save it as CSV."));
        zip.write(bytes);
    };
    QStringList letters;
    QString widths;
    QString header;
    for (const List::Field& field : list.fields) {
        letters << columnLetters(letters.size());
        widths +=
            fill(R"(<col min="%1" max="%1" width="%2" customWidth="1"/>)", letters.size(), widthOf(field, list.rows));
        header += textCell(letters.back() + '1', field.name, true);
    }
    const QStringList around = fill(workbookPart("sheet.xml"), lastColumn, lastRow, widths).split("<row/>");
    write(around.front() + R"(<row r="1">)" + header + "</row>");
    for (std::size_t place = 0; place < list.rows.size(); ++place) {
        progress.report(double(place) / double(list.rows.size()));
        const QString number = QString::number(place + 2);
        QString cells;
        for (int column = 0; column < letters.size(); ++column)
            cells += fieldCell(letters[column] + number, list.fields[column], list.rows[place]);
        write(R"(<row r=")" + number + R"(">)" + cells + "</row>");
    }
    write(around.back());
}

} // namespace

void writeWorkbook(const List& list, QIODevice& device, const Progress& progress)
{
    if (list.rows.size() >= MostSheetRows || list.fields.size() > MostSheetColumns)
        throw InputError(fill(tr("A spreadsheet holds at most %1 rows and %2 columns. Save the list as CSV."),
                              groupedNumber(MostSheetRows - 1), groupedNumber(MostSheetColumns)));
    const QString lastColumn = columnLetters(std::max<std::size_t>(list.fields.size(), 1) - 1);
    const int lastRow = int(list.rows.size()) + 1;
    ZipWriter zip(device, ZipWriter::Packing::Compressed);
    const auto add = [&zip](const QString& name, const QString& text) {
        zip.start(name);
        zip.write(text.toUtf8());
    };
    add("[Content_Types].xml", workbookPart("content-types.xml"));
    add("_rels/.rels", workbookPart("package.rels"));
    add("xl/workbook.xml", fill(workbookPart("workbook.xml"), lastColumn, lastRow));
    add("xl/_rels/workbook.xml.rels", workbookPart("workbook.rels"));
    add("xl/styles.xml", workbookPart("styles.xml"));
    zip.start("xl/worksheets/sheet1.xml");
    writeSheet(list, lastColumn, lastRow, zip, progress);
    zip.finish();
}

} // namespace cawpe
