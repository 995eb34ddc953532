#include "core/io/list_file.h"

#include "core/io/read_table.h"
#include "core/io/zip.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;

namespace {

List listOf(const QStringList& cells)
{
    return {.fields = {{.name = "<%1>", .text = [cells](int row) { return cells[row]; }}},
            .rows = indices(int(cells.size()))};
}

} // namespace

class ListFileTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;

    QString sheetOf(const List& list) const
    {
        const QString path = m_scratch.path("list.xlsx");
        saveList(path, list);
        QFile book(path);
        return book.open(QIODevice::ReadOnly) ? ZipEntry(book, "xl/worksheets/sheet1.xml", {}).readAll() : "";
    }

private slots:
    void textIsEscapedAsTheStandardSays_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("stored");
        QTest::newRow("markup") << "<b>&%2"
                                << "<t>&lt;b&gt;&amp;%2</t>";
        QTest::newRow("control") << "a\vb\tc\nd"
                                 << "<t>a_x000B_b\tc\nd</t>";
        QTest::newRow("like an escape") << "_x000A_x0041_ a_x1_"
                                        << "<t>_x005F_x000A_x005F_x0041_ a_x1_</t>";
        QTest::newRow("half an escape") << "_x0041\a"
                                        << "<t>_x005F_x0041_x0007_</t>";
        QTest::newRow("outer space") << " a"
                                     << R"(<t xml:space="preserve"> a</t>)";
    }

    void textIsEscapedAsTheStandardSays()
    {
        QFETCH(QString, text);
        QFETCH(QString, stored);
        QVERIFY(sheetOf(listOf({text})).contains(stored));
    }

    void aWideSheetReadsBack()
    {
        List list{.rows = {1, 2, 3}};
        for (int column = 0; column < 703; ++column)
            list.fields.push_back({.name = QString("c%1").arg(column),
                                   .text = [](int) { return QString(); },
                                   .number = [column](int row) { return row == 2 ? NAN : column + 1.0 / row; }});
        list.fields[0].number = [](int row) { return row; };
        const QString path = m_scratch.path("wide.xlsx");
        saveList(path, list);
        const TablePtr table = readTable(path);
        QCOMPARE(table->columns.size(), 703);
        QCOMPARE(table->columns[702]->name(), "c702");
        QVERIFY(table->columns[26]->isMissing(1));
        QCOMPARE((*table->columns[26])[2], 26 + 1.0 / 3);
        QVERIFY(sheetOf(list).contains(R"(<autoFilter ref="A1:AAA4"/>)"));
    }

    void aListPastTheLimitsLeavesTheOldFile()
    {
        const QString path = m_scratch.write("old.xlsx", "old");
        QVERIFY_THROWS_EXCEPTION(InputError, saveList(path, listOf({"a", QString(32768, 'b')})));
        List tall = listOf({"a"});
        tall.rows.resize(1'048'576);
        QVERIFY_THROWS_EXCEPTION(InputError, saveList(path, tall));
        QCOMPARE(readWholeFile(path), "old");
    }
};

QTEST_GUILESS_MAIN(ListFileTest)
#include "list_file_test.moc"
