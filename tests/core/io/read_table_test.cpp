#include "core/data/prepare.h"
#include "core/io/read_table.h"
#include "core/io/zip.h"
#include "tests/support/fixtures.h"

#include <QBuffer>
#include <QStringEncoder>
#include <QTest>
#include <QtEndian>

using namespace cawpe;

namespace {

/// "a#,b|1,x|2,y": the names, numeric ones marked, then each row.
QString dump(const Table& table)
{
    QStringList lines;
    for (int row = -1; row < table.rowCount(); ++row) {
        QStringList cells;
        for (const ColumnPtr& column : table.columns)
            cells << (row >= 0 ? column->text(row) : column->name() + (column->isCategorical() ? "" : "#"));
        lines << cells.join(',');
    }
    return lines.join('|');
}

QString noticesOf(const Table& table)
{
    QStringList texts;
    for (const Notice& notice : table.notices)
        texts << notice.text;
    return texts.join('\n');
}

QByteArray gzipped(const QByteArray& bytes)
{
    quint32 crc = ~0U;
    for (const char byte : bytes) {
        crc ^= quint8(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    const std::array trailer{qToLittleEndian(~crc), qToLittleEndian(quint32(bytes.size()))};
    return QByteArray::fromHex("1f8b0800000000000003") + qCompress(bytes).mid(6).chopped(4) +
           QByteArray(reinterpret_cast<const char*>(trailer.data()), 8);
}

/// Starts a table of cases, and returns the function that adds one.
auto declareFiles()
{
    QTest::addColumn<QString>("name");
    QTest::addColumn<QByteArray>("content");
    QTest::addColumn<QString>("expected");
    return [](const char* name, const QByteArray& content, const QString& expected) {
        QTest::newRow(name) << QString(name) << content << expected;
    };
}

QByteArray zipped(const QMap<QString, QByteArray>& parts)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    ZipWriter zip(buffer);
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        zip.start(part.key(), part->size());
        zip.write(*part);
    }
    zip.finish();
    return buffer.data();
}

/// A workbook whose parts have unusual names, with a large empty sheet first. Style 1 has `format`.
QByteArray workbookWith(const QByteArray& rows, const QByteArray& format = "General")
{
    return zipped({{"_rels/.rels", R"(<R><Relationship Type="a/officeDocument" Target="book/Index2.xml"/></R>)"},
                   {"book/index2.xml", R"(<w><sheet name="Form" id="a"/><sheet name="Data" id="b"/></w>)"},
                   {"book/_rels/index2.xml.rels",
                    R"(<R><Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="./x/../b%201.xml"/>)"
                    R"(<Relationship Type="a/styles" Target="/Looks.xml"/></R>)"},
                   {"looks.xml", R"(<s><numFmt numFmtId="164" formatCode=")" + format +
                                     R"("/><cellXfs><xf/><xf numFmtId="164"/></cellXfs></s>)"},
                   {"book/a.xml", "<w>" + QByteArray(R"(<row><c s="1"/></row>)").repeated(2000) + "</w>"},
                   {"book/b 1.xml", "<w>" + rows + "</w>"}});
}

QByteArray workbook()
{
    return zipped(
        {{"xl/workbook.xml",
          R"(<workbook xmlns:r="r"><sheets><sheet name="Notes" r:id="a"/><sheet name="Trees" r:id="b"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels",
          R"(<R><Relationship Id="a" Target="a.xml"/><Relationship Id="b" Target="/xl/b.xml"/></R>)"},
         {"xl/styles.xml",
          R"(<s><numFmts><numFmt numFmtId="164" formatCode="0.0&quot; days&quot;"/></numFmts><cellXfs><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></s>)"},
         {"xl/sharedStrings.xml", "<sst><si><t>size</t></si><si><r><t>ki</t></r><r><rPr/><t>nd</t></r><rPh><t>x</t></"
                                  "rPh></si><si><t>cut</t></si></sst>"},
         {"xl/a.xml", R"(<w><row><c t="inlineStr"><is><t>note</t></is></c></row></w>)"},
         {"xl/b.xml",
          R"(<w><sheetData><row r="1"><c r="B1" t="str"><v>Survey</v></c></row>)"
          R"(<row r="3"><c r="B3" t="s"><v>0</v></c><c t="s"><v>2</v></c><c t="s"><v>1</v></c></row>)"
          R"(<row r="4"><c r="B4"><f>1+0.5</f><v>1.5</v></c><c s="1"><v>45322</v></c><c t="b"><v>1</v></c></row>)"
          R"(<row r="5"><c r="B5" t="e"><v>#DIV/0!</v></c><c r="D5" t="b"><v>0</v></c></row></sheetData></w>)"}});
}

} // namespace

class ReadTableTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;

    TablePtr read(const QByteArray& content, const QString& name = "t.csv", const ReadOptions& options = {}) const
    {
        return readTable(m_scratch.write(name, content), options);
    }

    QString refusalOf(const QByteArray& content, const QString& name = "t.csv") const
    {
        try {
            return "read as " + dump(*read(content, name));
        } catch (const InputError& error) {
            return error.message();
        }
    }

private slots:
    void savedOtherwiseReadsTheSame_data()
    {
        const QByteArray clean = "size,mass,kind\n1.5,1200,oak\n-2,,pine\n3.25,30,oak\n";
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("notice");
        const auto add = [](const char* name, const QByteArray& content, const QString& notice = {}) {
            QTest::newRow(name) << content << notice;
        };
        const auto with = [&](const char* before, const char* after) {
            return QByteArray(clean).replace(before, after);
        };
        add("clean", clean);
        add("crlf", with("\n", "\r\n"));
        add("cr", with("\n", "\r"));
        add("no last line end", clean.chopped(1));
        add("bom", "\xef\xbb\xbf" + clean);
        add("utf-16",
            QStringEncoder(QStringConverter::Utf16BE, QStringConverter::Flag::WriteBom).encode(QString(clean)));
        add("gzip", gzipped(clean));
        add("two gzip members", gzipped(clean.left(20)) + gzipped(clean.mid(20)));
        add("tabs", with(",", "\t"));
        add("bars", with(",", " | "));
        add("spaces", "size  mass kind\n 1.5\t1200 oak\n-2    ?    \"pine\"\n3.25  30   oak \n");
        add("decimal commas", "size;mass;kind\n1,5;1.200;oak\n-2;;pine\n3,25;30;oak\n");
        add("quoted decimal commas", "size,mass,kind\n\"1,5\",1200,oak\n-2,,pine\n\"3,25\",30,oak\n");
        add("thousands", with("1200", "\"1,200\""));
        add("typographic minus", with("-2", "−2"));
        add("accountant's minus", with("-2", "(2)"));
        add("exponent", with("1200", "+1.2E3"));
        add("all quoted",
            "\"size\",\"mass\",\"kind\"\n\"1.5\",\"1200\",\"oak\"\n\"-2\",\"\",\"pine\"\n3.25,30,\" oak\"\n");
        add("empty rows", "\n" + with("pine\n", "pine\n\n  \n,,\n") + ",,\n");
        add("trailing separators", with("\n", ",\n"));
        add("sep line", "sep=;\n" + with(",", ";"));
        add("numpy header", "# " + clean);
        for (const char* gap : {"NA", "n/a", "NaN", "null", "?", "#DIV/0!", "."})
            add(gap, with(",,", ',' + QByteArray(gap) + ','));
        add("infinite", with(",,", ",-inf,"), "1 infinite cell counts as missing, in mass");
        add("titles", "Survey of 2024,,\n,,\n" + clean, "1 title row above the table, which starts on line 3");
        add("comments", "# Exported\n# by hand, twice\n" + clean, "2 title rows");
        add("group names", "Measures,,Truth\n" + clean, "1 title row");
        add("units", with("kind\n", "kind\ncm,g,\n"), "line 2, which looks like a row of units");
        add("qualtrics",
            with("kind\n", "kind\nHow big?,How heavy?,Which?\n"
                           R"("{""ImportId"":""a""}",,)"
                           "\n"),
            "Qualtrics");
        add("totals", clean + "Total,1230,\nSource: the field book\n", "lines 5 and 6");
        add("repeated header", with("pine\n", "pine\nsize,mass,kind\n"), "line 4");
    }

    void savedOtherwiseReadsTheSame()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, notice);
        const TablePtr table = read(content);
        QCOMPARE(dump(*table), "size#,mass#,kind|1.5,1200,oak|-2,,pine|3.25,30,oak");
        QVERIFY2(notice.isEmpty() ? table->notices.empty() : noticesOf(*table).contains(notice),
                 qPrintable(noticesOf(*table)));
    }

    void reads_data()
    {
        const auto add = declareFiles();
        add("numbers.data", "1,2,3\n4,5,6\n", "column 1#,column 2#,column 3#|1,2,3|4,5,6");
        add("words.data", "low a\nhigh a\nlow b\n", "column 1,column 2|low,a|high,a|low,b");
        add("words.csv", "size,kind\nlow,a\nlow,b\n", "size,kind|low,a|low,b");
        add("row-names.txt", "\"x\" \"y\"\n\"1\" 5 \"a\"\n\"2\" 6 \"b\"\n", "column 1#,x#,y|1,5,a|2,6,b");
        add("names.csv", "w,w,w (2),,k\n1,2,3,4,a\n", "w#,w (3)#,w (2)#,column 4#,k|1,2,3,4,a");
        add("lined-up.txt", "name n\n\"a b\"\t\t1\nc  2\n\"d e\"  3\n", "name,n#|a b,1|c,2|d e,3");
        add("loose-quotes.csv", "a,b\n \"x, y\" ,\"p\" q, r\"\n\"\",\"z,\"\n", "a,b|x, y,p\" q, r|,z,");
        add("quotes.csv", "a,b\n\"x, \"\"y\"\"\",\"two\nlines\"\n5\" pipe,z\n", "a,b|x, \"y\",two\nlines|5\" pipe,z");
        add("total-is-a-class.csv", "k,x\ntotal,1\npart,2\ntotal,3\n", "k,x#|total,1|part,2|total,3");
        add("invisible.csv", "x,k\n1,e\u0301\n2,\u00e9\u00a0\n3,TRUE\n4,True\n",
            "x#,k|1,\u00e9|2,\u00e9|3,TRUE|4,TRUE");
        add("dates.csv",
            "a,b,c,d\n2024-01-31T23:30:00-01:00,31/01/2024,1/2/24,1 Feb 2024\n2024/03/01,01/02/2024,1/31/24,\"March 1, "
            "2024\"\n",
            "a#,b#,c#,d#|2024-02-01 "
            "00:30:00,2024-01-31,2024-01-02,2024-02-01|2024-03-01,2024-02-01,2024-01-31,2024-03-01");
        add("quoted.arff",
            "% note\n@RELATION it's\n@attribute 'a b' REAL\n@attribute k{'x, y','it\\'s', \"?\"}\n@attribute d date "
            "'dd MMM yy'\n@data\n1,'it\\'s','05 Mar 99' % c\n?, '?', ?\n",
            "a b#,k,d#|1,it's,1999-03-05|,?,");
        add("sparse.txt",
            "@relation r\n@attribute a numeric\n@attribute b numeric\n@attribute k {n,y}\n@data\n{1 2.5}\n{0 ?, 2 "
            "y}\n{}\n",
            "a#,b#,k|0,2.5,n|,0,y|0,0,n");
        add("libsvm", "+1 qid:3 2:0.5 # c\n-1\n1 1:4 3:7\n", "class#,f1#,f2#,f3#|1,0,0.5,0|-1,0,0,0|1,4,0,7");
        add("zero.svm", "1 0:2\n2 1:3\n", "class#,f0#,f1#|1,2,0|2,0,3");
        add("orange.tab", "a\tb\tk\nc\td\tn very\\ big\n\tmeta\tclass\n1\t2\tvery big\n?\tNA\n",
            "a#,b,k|1,2,very big|,,");
        add("titled.tab", "Survey\na\tk\nc\td\n\n\tclass\n1\t2\n", "a#,k|1,2");
        add("prefixes.tab", "C#a\tcD#k\n1\t2\n", "a#,k|1,2");
        add("two.ts", "#c\n@problemName p\n@classLabel true b a\n@data\n1,2:3,4:a\n5,?,7:8:b\n",
            "class,channel 1 t1#,channel 1 t2#,channel 1 t3#,channel 2 t1#,channel 2 t2#,channel 2 "
            "t3#|a,1,2,,3,4,|b,5,,7,8,,");
        add("times.csv", "a,b,c,d\n15:08:09,3:08 PM,1h 20min,59:30.5\n0:00:01.5,12:00 am,45m,2 days 01:00:00\n",
            "a#,b#,c#,d#|15:08:09,15:08:00,1:20:00,0:59:30.500|0:00:01.500,0:00:00,0:45:00,49:00:00");
        add("race.csv", "t,ratio\n59:30,1:10\n1:02:03,1:20\n", "t#,ratio|0:59:30,1:10|1:02:03,1:20");
        add("sas.csv", "a,b,c\n01JAN2020,01JAN20:10:00:00,\"Fri, 3 Jan 2020\"\n02feb2020,02jan2020 10:01:00,\n",
            "a#,b#,c#|2020-01-01,2020-01-01 10:00:00,2020-01-03|2020-02-02,2020-01-02 10:01:00,");
        add("two-spellings.csv", "a,b\n01-11-21,31/01/2024\n11/29/2018,01-30-2024\n",
            "a#,b#|2021-01-11,2024-01-31|2018-11-29,2024-01-30");
        add("months.csv", "us,uk\n01/01/2015,01/01/2015\n02/01/2015,01/02/2015\n03/01/2015,01/03/2015\n",
            "us#,uk#|2015-01-01,2015-01-01|2015-02-01,2015-02-01|2015-03-01,2015-03-01");
        add("thousands.csv", "a;b\n7.730;12.500\n997;1.250\n", "a#,b#|7730,12500|997,1250");
        add("english.csv", "a;b\n7,730;1\n997;2\n", "a#,b#|7730,1|997,2");
        add("decimals.csv", "a,b,c\n7.730,0.730,7.730\n999,997,1500\n", "a#,b#,c#|7.73,0.73,7.73|999,997,1500");
        add("codes.csv", "id,tel\n1234567890123456004,+447700910849\n1234567890123456008,+447700977277\n",
            "id,tel|1234567890123456004,+447700910849|1234567890123456008,+447700977277");
        add("bands.csv", "age,x\n<18,1\n18,2\n>65,3\n", "age,x#|<18,1|18,2|>65,3");
        add("bare.tsv", "x\tt\tk\n1\t\"Best\ta\n2\tfine\tb\n3\tbroke\"\ta\n4\t\"So\" so\tb\n",
            "x#,t,k|1,\"Best,a|2,fine,b|3,broke\",a|4,\"So\" so,b");
        add("prose.csv", "x,t\n1,\"well,\nthen, go\"\n2,z\n", "x#,t|1,well,\nthen, go|2,z");
        add("backslash.txt", "\"a\" \"b\"\n\"3\\\" pipe\" \"x\"\n\"5\\\"\" \"y\"\n\"q\" \"C:\\\"\n",
            "a,b|3\" pipe,x|5\",y|q,C:\\");
        add("groups.csv", "kind,Before,,After,,\n,a,b,a,b,n\nx,1,2,3,4,5\ny,6,7,8,9,1\n",
            "kind,Before a#,Before b#,After a#,After b#,n#|x,1,2,3,4,5|y,6,7,8,9,1");
        add("types.tab", "a\tb\tk\nn\tcategorical\td\n\t\tclass\n1\t~\tx\n2\ty\tz\n", "a#,b,k|1,,x|2,y,z");
        add("lists.csv", "a,k\nhi lo,elm oak\n,class\nhi,oak\n", "a,k|hi,oak");
        add("weka.arff",
            "@relation r\n@attribute a date MM/dd/yy\n@attribute b date \"yyyyMMdd'T'h:mm a Z\"\n@data "
            "2/29/00,'20240131T1:05 PM +0100',{2}\n"
            "03/01/50,?,{2}\n",
            "a#,b#|2000-02-29,2024-01-31 12:05:00|1950-03-01,");
        add("unlabelled.ts", "@problemName p\n@data\n1,2:\n3,4:\n", "t1#,t2#|1,2|3,4");
        add("Leaf_TRAIN.tsv", "1\t0.5\t0.25\n-1\t2\t3\n", "class#,t1#,t2#|1,0.5,0.25|-1,2,3");
    }

    void reads()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        QCOMPARE(dump(*read(content, name)), expected);
        QCOMPARE(dump(*read(gzipped(content), name + ".gz")), expected);
    }

    void damagedTextIsReadOrRefused_data() { reads_data(); }

    void damagedTextIsReadOrRefused()
    {
        QFETCH(QByteArray, content);
        const QString marks = ",;\t \n\n\"'{}:#%@?-.01e\\";
        Rng rng(Seed{1});
        for (int trial = 0; trial < 300; ++trial) {
            QString text = content;
            for (int edits = 1 + rng.below(4); edits > 0; --edits)
                text.replace(rng.below(int(text.size())), rng.below(4),
                             marks.mid(rng.below(int(marks.size())), rng.below(3)));
            try {
                const TablePtr table = readPastedTable(text);
                for (const ColumnPtr& column : table->columns)
                    QVERIFY2(column->size() == table->rowCount(), qPrintable(text));
                const Prepared prepared = prepare(*table, {}, trial % 2 ? readPastedTable(content).get() : nullptr);
                QVERIFY2(bool(prepared.dataset) == prepared.refusal.isEmpty(), qPrintable(text));
            } catch (const InputError& error) {
                QVERIFY(error.message().startsWith("Pasted cells: "));
            }
        }
    }

    void refuses_data()
    {
        const auto add = declareFiles();
        const QByteArray arff = "@relation r\n@attribute a numeric\n@attribute k {x,y}\n@data\n";
        add("empty.csv", " \n", "it is empty");
        add("short.csv", "a,b,c\n\"1\n\",2,3\n\n4,5\n6,7,8\n", "line 5 has 2 fields where the header has 3");
        add("long.csv", "a,b\n1,2\n3,4,5\n6,7\n", "line 3 has 3 fields");
        add("header.csv", "a,b\n1,2,3,x\n4,5,6,x\n", "line 2 has 4 fields where the header has 2");
        add("quote.csv", "a,b\n1,\"x\ny\n", "line 2 opens a quote");
        add("weights.arff", "@relation r\n@attribute a numeric\n@data\n1\n2,{5}\n",
            "line 5 gives its row another weight");
        add("latin.csv", "a,b\r\n1,2\r\n3,\xe9", "line 3 is not UTF-8");
        add("cut.gz", gzipped("a,b\n1,2\n").chopped(5), "damaged");
        add("cut.xlsx", workbook().chopped(200), "damaged");
        add("old.xls", "\xd0\xcf\x11\xe0", ".xls");
        add("number.arff", arff + "1,x\nten,y\n", "line 6 has \"ten\" where a needs a number");
        add("value.arff", arff + "1,z\n", "line 5 has \"z\" where k needs one of its declared values");
        add("count.arff", arff + "1\n", "line 5 has 1 value where the header declares 2");
        add("index.arff", arff + "{2 1}\n", "line 5 has the index \"2\"");
        add("bag.arff", "@relation r\n@attribute a relational\n", "relational ARFF is not supported");
        add("labels.svm", "1,2 1:1\n", "several labels");
        add("order.svm", "1 2:1 1:1\n", "indices must rise");
        add("stamps.ts", "@problemName p\n@timeStamps true\n", "time stamps");
        add("index.svm", "1 2000000000:1\n", "limit of 100,000 columns");
        add("cells.svm", QByteArray("1 9999:1\n").repeated(26000), "limit of 250,000,000 cells");
        add("columns.csv", QByteArray("1,").repeated(100001), "limit of 100,000 columns");
        add("line.gz", gzipped(QByteArray(1 << 16, 'x')).repeated(300), "line 1 is longer than the limit");
    }

    void refuses()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        QFETCH(QString, expected);
        const QString message = refusalOf(content, name);
        QVERIFY2(message.startsWith(name + ": ") && message.contains(expected), qPrintable(message.left(300)));
    }

    void refusesAHugeFileUnread()
    {
        QFile file(m_scratch.write("huge.csv", "a,b\n"));
        QVERIFY(file.resize(3'000'000'000));
        QVERIFY_THROWS_EXCEPTION(InputError, readTable(file.fileName()));
    }

    void offersEncodings()
    {
        const QByteArray content = "cost_\x80,k\n1,\xe9\n";
        try {
            read(content);
            QFAIL("Windows-1252 was read as UTF-8");
        } catch (const EncodingError& error) {
            QCOMPARE(error.preview("windows-1252"), "cost_€,k\n1,é");
            for (const EncodingChoice& choice : commonEncodings())
                QVERIFY2(!error.preview(choice.name).isEmpty(), qPrintable(choice.name));
        }
        QCOMPARE(dump(*read(content, "t.csv", {.encoding = "windows-1252"})), "cost_€#,k|1,é");
    }

    void saysWhatIsAmbiguousAndFollowsOptions()
    {
        const QByteArray content = "n\td\n1,234\t01/02/2024\n";
        const QString notices = noticesOf(*read(content));
        QVERIFY2(notices.contains("1,234 on line 2") && notices.contains("day or the month first"),
                 qPrintable(notices));
        QCOMPARE(dump(*read(content)), "n#,d#|1234,2024-02-01");
        QCOMPARE(dump(*read(content, "t.csv", {.decimal = ',', .dayFirst = false})), "n#,d#|1.234,2024-01-02");
        QCOMPARE(dump(*read("x\"\na:b\n1:2\n", "t.csv", {.separator = ':', .header = false, .firstLine = 2})),
                 "column 1,column 2|a,b|1,2");
    }

    void tellsNumberedNamesFromARareFirstRow()
    {
        const QByteArray body = QByteArray("3.5,1.5,2.5,a\n2.5,1.5,7.5,b\n").repeated(20);
        QCOMPARE(read("1.5,2.5,4.5,yew\n" + body)->rowCount(), 41);
        QCOMPARE(read("2019,2020,2021,kind\n" + body)->rowCount(), 40);
        QCOMPARE(read("0,1,2,3\n" + body)->rowCount(), 40);
    }

    void readsWorkbooks()
    {
        const TablePtr table = read(workbook(), "t.xlsx");
        QCOMPARE(dump(*table), "size#,cut#,kind|1.5,2024-01-31,TRUE|,,FALSE");
        QCOMPARE(table->lines, (std::vector{4, 5}));
        QCOMPARE(dump(*read(workbook(), "t.xlsx", {.sheet = "Notes"})), "note#");
    }

    void readsNumberFormats_data()
    {
        const auto add = declareFiles();
        add("#,##0.00\\ _D_M", "45000.5", "45000.5");
        add("General", "2.4300000000000002", "2.43");
        add("yyyy-mm-dd", "0", "1899-12-30");
        add("d/m/yy", "-1673", "1895-06-01");
        add("mmm", "1", "1900-01-01");
        add("[$-F400]h:mm", "0.75", "18:00:00");
        add("[h]:mm", "1.5", "36:00:00");
        add("00000", "7361", "07361");
    }

    void readsNumberFormats()
    {
        QFETCH(QString, name);
        QFETCH(QByteArray, content);
        const QByteArray rows =
            R"(<row><c t="str"><v>a_x005F_x0020__x00E9_</v></c></row><row><c s="1"><v>)" + content + "</v></c></row>";
        const TablePtr table = read(workbookWith(rows, name.toUtf8()), "t.xlsx");
        QCOMPARE(table->columns[0]->name(), "a_x0020_é");
        QVERIFY(!table->columns[0]->isCategorical());
        QTEST(table->writtenText(0, 0), "expected");
    }

    void leavesOutANoteBesideASheetsTable()
    {
        const QByteArray rows =
            R"(<row><c t="str"><v>x</v></c><c t="str"><v>k</v></c></row>)" +
            QByteArray("<row><c><v>1</v></c><c><v>0</v></c></row><row><c><v>2</v></c><c><v>1</v></c></row>")
                .repeated(70) +
            R"(<row><c><v>3</v></c><c><v>0</v></c><c r="E1" t="str"><v>check</v></c></row>)";
        const Prepared prepared = prepare(*read(workbookWith(rows), "t.xlsx"));
        QCOMPARE(prepared.target, "k");
        QCOMPARE(prepared.namesWith(Role::Feature), QStringList{"x"});
        QCOMPARE(prepared.dataset->rowCount(), 141);
    }

    void skipsRaggedLinesWhenAsked()
    {
        const QByteArray content = "a,b\n1,2\n3\n,\n4,5,6\n7,8\nTotal,10\n";
        QVERIFY_THROWS_EXCEPTION(RaggedLineError, read(content));
        const TablePtr table = read(content, "t.csv", {.skipsRaggedLines = true});
        QCOMPARE(dump(*table), "a#,b#|1,2|7,8");
        QCOMPARE(table->skippedRows, 4);
        QVERIFY(noticesOf(*table).contains("fields, on lines 3 and 5"));
    }

    void transposesSamplesInColumns()
    {
        const QByteArray header = "gene,s1,s2,s3,s4,s5,s6,s7,s8\n";
        const QByteArray classes = "class,ill,well,ill,well,ill,well,ill,well\n";
        QByteArray genes;
        for (int gene = 0; gene < 150; ++gene)
            genes += 'g' + QByteArray::number(gene) + ",1,2,3,4,5,6,7," + QByteArray::number(gene) + '\n';
        for (const QByteArray& content :
             {QByteArray(header + classes + genes), QByteArray(header + genes + classes + "Source: the lab\n")}) {
            const TablePtr table = read(content);
            const DatasetPtr data = prepare(*table).dataset;
            QCOMPARE(data->labels, (std::vector{0, 1, 0, 1, 0, 1, 0, 1}));
            QCOMPARE(data->features.back()->name() + '=' + data->features.back()->text(7), "g149=149");
            QVERIFY(read(content, "t.csv", {.transposed = false})->rowCount() >= 150);
            QCOMPARE(read(header + genes, "t.csv", following(table.get(), {}))->rowCount(), 8);
        }
        QCOMPARE(read(header + "unit,mg,g,mg,g,mg,g,mg,g\n" + genes)->rowCount(), 150);
    }

    /// Long enough for each column to be stored as numbers, if it can be.
    void keepsWhatSpellingsShow()
    {
        QByteArray content = "income;zip;dose;when\n";
        const auto cellsOf = [](int row) {
            return QStringList{row == 900   ? "5"
                               : row == 901 ? "997"
                                            : QString::number(1 + row / 100.0, 'f', 3),
                               QString::number(row == 800 ? 731 : 10000 + row).rightJustified(5, '0'),
                               row % 300 == 7 ? "<5" : QString::number(1000 + row), "1 Feb 24"};
        };
        for (int row = 0; row < 1000; ++row)
            content += cellsOf(row).join(';').toUtf8() + '\n';
        for (const bool keepsSpellings : {false, true}) {
            const TablePtr table = read(content, "t.csv", {.keepsSpellings = keepsSpellings});
            for (int row = 0; row < 1000; ++row) {
                QCOMPARE((*table->columns[0])[row], row == 900 ? 5 : row == 901 ? 997 : 1000 + 10 * row);
                QCOMPARE((*table->columns[2])[row], row % 300 == 7 ? 5 : 1000 + row);
                for (const int column : keepsSpellings ? std::vector{0, 1, 2, 3} : std::vector{1, 2})
                    QCOMPARE(table->writtenText(column, row), cellsOf(row)[column]);
            }
        }
    }

    void readsNewRowsAsTheTrainingFileWasRead()
    {
        const TablePtr trained = read("n;d;t\n7.730;12/31/2023;45:10\n997;01/02/2024;1:02:03\n");
        const ReadOptions options = following(trained.get(), {});
        QCOMPARE(dump(*read("n;d;t\n8.500;01/02/2024;12:30\n", "t.csv", options)), "n#,d#,t#|8500,2024-01-02,0:12:30");
        QCOMPARE(dump(*read("n;d\n<3;\n", "t.csv", options)), "n#,d|3,");
        QCOMPARE(dump(*read("n;x\n8.500;0.5\n", "t.csv", options)), "n#,x#|8.5,0.5");

        Table format1 = *read("n;d\n7.730;a\n997;b\n", "t.csv", {.decimal = '.'});
        format1.marks.clear();
        QCOMPARE(dump(*read("n;d\n7.730;a\n997;b\n", "t.csv", following(&format1, {}))), "n#,d|7.73,a|997,b");
    }

    /// Long enough to cross many buffers, and to change how each column is stored on the way.
    void longColumnsKeepEveryCell()
    {
        constexpr int Rows = 70000;
        QByteArray content = "real,small,name,late,price\r\n";
        const auto late = [](int row) {
            return row < 500 ? QString::number(100000 + row) : "é" + QString::number(row % 7);
        };
        for (int row = 0; row < Rows; ++row)
            content += QString("%1,%2,n%3,%4,$%2\r\n")
                           .arg(row == 60000 ? "about 3" : QString::number(row + 0.5, 'f'))
                           .arg(row % 300)
                           .arg(row)
                           .arg(late(row))
                           .toUtf8();
        const TablePtr table = read(content);
        QCOMPARE(table->rowCount(), Rows);
        for (int row = 0; row < Rows; ++row) {
            const auto& columns = table->columns;
            QVERIFY(row == 60000 ? columns[0]->isMissing(row) : (*columns[0])[row] == row + 0.5);
            QVERIFY((*columns[1])[row] == row % 300 && (*columns[4])[row] == row % 300 && table->lines[row] == row + 2);
            QVERIFY(columns[2]->text(row) == 'n' + QString::number(row) && columns[3]->text(row) == late(row));
        }
        QVERIFY(noticesOf(*table).contains("\"about 3\" on line 60002"));
        Progress stopped;
        stopped.requestStop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readTable(m_scratch.path("t.csv"), {}, stopped));
    }

    void findsTheMatchingTestFile()
    {
        const QString train = m_scratch.write("Oak_TRAIN.tsv", "1\t2\t3\n");
        QCOMPARE(matchingTestFile(train), "");
        const QString test = m_scratch.write("Oak_TEST.tsv", "1\t2\t3\n");
        QCOMPARE(matchingTestFile(train), test);
    }
};

QTEST_GUILESS_MAIN(ReadTableTest)
#include "read_table_test.moc"
