#include "core/io/workbook_writer.h"

#include "core/support/files.h"
#include "core/support/text.h"

#include <QFile>
#include <QScopeGuard>
#include <QTemporaryDir>

#include <clocale>
#include <cmath>
#include <xlsxwriter.h>

namespace cawpe {
namespace {

constexpr int MostLettersInACell = 32767;

Error failure(const QString& cause)
{
    return Error(fill(tr("The spreadsheet could not be made: %1"), cause));
}

void check(lxw_error status)
{
    if (status == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        throw InputError(fill(tr("A spreadsheet's cell holds at most %1 characters. Save the list as CSV."),
                              groupedNumber(MostLettersInACell)));
    if (status != LXW_NO_ERROR)
        throw failure(lxw_strerror(status));
}

/// In letters, from the name and the first cells.
double widthOf(const List::Field& field, const std::vector<int>& rows)
{
    constexpr std::size_t RowsMeasured = 100;
    constexpr qsizetype FilterButton = 4;
    constexpr qsizetype Widest = 40;
    qsizetype width = field.name.size() + FilterButton;
    for (std::size_t place = 0; place < std::min(rows.size(), RowsMeasured); ++place)
        width = std::max(width, field.text(rows[place]).size() + 1);
    return double(std::min(width, Widest));
}

void writeHeader(lxw_workbook* book, lxw_worksheet* sheet, const List& list)
{
    lxw_format* bold = workbook_add_format(book);
    format_set_bold(bold);
    lxw_col_t column = 0;
    for (const List::Field& field : list.fields) {
        check(worksheet_set_column(sheet, column, column, widthOf(field, list.rows), nullptr));
        check(worksheet_write_string(sheet, 0, column++, qUtf8Printable(field.name), bold));
    }
    worksheet_freeze_panes(sheet, 1, 0);
    check(worksheet_autofilter(sheet, 0, 0, lxw_row_t(list.rows.size()), column - 1));
}

void writeRows(lxw_worksheet* sheet, const List& list, const Progress& progress)
{
    lxw_row_t place = 0;
    for (const int row : list.rows) {
        progress.report(double(place++) / double(list.rows.size()));
        lxw_col_t column = 0;
        for (const List::Field& field : list.fields) {
            const double number = field.number ? field.number(row) : NAN;
            check(std::isfinite(number)
                      ? worksheet_write_number(sheet, place, column, number, nullptr)
                      : worksheet_write_string(sheet, place, column, qUtf8Printable(field.text(row)), nullptr));
            ++column;
        }
    }
}

} // namespace

QByteArray workbookOf(const List& list, const Progress& progress)
{
    if (list.rows.size() >= LXW_ROW_MAX || list.fields.size() > LXW_COL_MAX)
        throw InputError(fill(tr("A spreadsheet holds at most %1 rows and %2 columns. Save the list as CSV."),
                              groupedNumber(LXW_ROW_MAX - 1), groupedNumber(LXW_COL_MAX)));
    // The library prints numbers in the thread's locale, where the decimal mark may be a comma.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const auto restoreLocale = qScopeGuard([before = uselocale(plain)] { uselocale(before); });

    // It writes only to a named file.
    const QTemporaryDir folder;
    if (!folder.isValid())
        throw failure(folder.errorString());
    const QString path = folder.filePath("list.xlsx");
    QByteArray folderName = QFile::encodeName(folder.path());
    lxw_workbook_options options{.constant_memory = LXW_TRUE, .tmpdir = folderName.data()};
    std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> book(
        workbook_new_opt(QFile::encodeName(path).constData(), &options), workbook_close);
    lxw_worksheet* sheet = book ? workbook_add_worksheet(book.get(), nullptr) : nullptr;
    if (!sheet)
        throw failure(lxw_strerror(LXW_ERROR_CREATING_TMPFILE));
    writeHeader(book.get(), sheet, list);
    writeRows(sheet, list, progress);
    check(workbook_close(book.release()));
    return readWholeFile(path);
}

} // namespace cawpe
