#include "core/io/read_table.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <readstat.h>

using namespace cawpe;

namespace {

using Begin = readstat_error_t (*)(readstat_writer_t*, void*, long);

/// How one program writes a file.
struct Program {
    Begin begin;
    const char* dateFormat;
    /// 1 January 2020, as the program counts.
    double newYear;
    double day;
};

const QMap<QString, Program> Programs{{"sav", {readstat_begin_writing_sav, "DATE11", 13797216000, 86400}},
                                      {"por", {readstat_begin_writing_por, "DATE11", 13797216000, 86400}},
                                      {"dta", {readstat_begin_writing_dta, "%td", 21915, 1}},
                                      {"sas7bdat", {readstat_begin_writing_sas7bdat, "DATE", 21915, 1}},
                                      {"xpt", {readstat_begin_writing_xport, "DATE9.", 21915, 1}}};

/// A ReadStat writer that fills `bytes`, with the labels of two trees in `trees`.
struct Writer {
    QByteArray bytes;
    readstat_writer_t* it = readstat_writer_init();
    readstat_label_set_t* trees;

    explicit Writer(readstat_type_t type = READSTAT_TYPE_DOUBLE) : trees(readstat_add_label_set(it, type, "TREES"))
    {
        readstat_set_data_writer(it, [](const void* data, size_t size, void* bytes) {
            static_cast<QByteArray*>(bytes)->append(static_cast<const char*>(data), qsizetype(size));
            return ssize_t(size);
        });
        for (const auto& [value, name] : {std::pair{1, "pine"}, {2, "oak"}}) {
            if (type == READSTAT_TYPE_DOUBLE)
                readstat_label_double_value(trees, value, name);
            else
                readstat_label_int32_value(trees, value, name);
        }
    }
    ~Writer() { readstat_writer_free(it); }
};

/// Three rows. The size in the second is missing, in the program's own way.
QByteArray treesFor(const QString& suffix, bool isWeighted = false)
{
    const Program program = Programs[suffix];
    const bool isSpss = program.day > 1;
    Writer writer(suffix == "dta" ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE);
    readstat_writer_t* const it = writer.it;
    auto* const size = readstat_add_variable(it, "SIZE", READSTAT_TYPE_DOUBLE, 8);
    auto* const seen = readstat_add_variable(it, "SEEN", READSTAT_TYPE_DOUBLE, 8);
    auto* const soil = readstat_add_variable(it, "SOIL", READSTAT_TYPE_STRING, 8);
    auto* const kind = readstat_add_variable(it, "KIND", READSTAT_TYPE_DOUBLE, 8);
    readstat_variable_set_format(seen, program.dateFormat);
    readstat_variable_set_label_set(kind, writer.trees);
    if (suffix == "sas7bdat")
        readstat_variable_set_format(kind, "TREES");
    if (isSpss)
        readstat_variable_add_missing_double_value(size, 77);
    if (isWeighted)
        readstat_writer_set_fweight_variable(it, size);
    program.begin(it, &writer.bytes, 3);
    for (int row = 0; row < 3; ++row) {
        readstat_begin_row(it);
        if (row == 1 && !isSpss)
            readstat_insert_tagged_missing_value(it, size, suffix == "dta" ? 'a' : 'A');
        else
            readstat_insert_double_value(it, size, row == 1 ? 77 : row + 0.5);
        readstat_insert_double_value(it, seen, program.newYear + row * program.day);
        readstat_insert_string_value(it, soil, row == 0 ? "clay" : "sand");
        readstat_insert_double_value(it, kind, 2 - row % 2);
        readstat_end_row(it);
    }
    readstat_end_writing(it);
    return writer.bytes;
}

QString cellsOf(const Table& table, int column)
{
    QStringList cells;
    for (int row = 0; row < table.rowCount(); ++row)
        cells << table.writtenText(column, row);
    return cells.join(',');
}

} // namespace

class StatisticsFilesTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;

private slots:
    void readsLabelsDatesAndMissingCodes_data()
    {
        QTest::addColumn<QString>("kinds");
        for (const QString& suffix : Programs.keys())
            QTest::newRow(qPrintable(suffix)) << (suffix == "xpt" ? "2,1,2" : "oak,pine,oak");
    }

    void readsLabelsDatesAndMissingCodes()
    {
        const QString suffix = QTest::currentDataTag();
        Writer catalogue;
        readstat_begin_writing_sas7bcat(catalogue.it, &catalogue.bytes);
        readstat_end_writing(catalogue.it);
        m_scratch.write("formats.sas7bcat", catalogue.bytes);
        const QString path = m_scratch.write("trees." + suffix, treesFor(suffix));
        const TablePtr table = readTable(path, {.keepsSpellings = true});
        QCOMPARE(table->columnCount(), 4);
        QCOMPARE(cellsOf(*table, 0), "0.5,,2.5");
        QCOMPARE(cellsOf(*table, 1), "2020-01-01,2020-01-02,2020-01-03");
        QCOMPARE(cellsOf(*table, 2), "clay,sand,sand");
        QTEST(cellsOf(*table, 3), "kinds");
        QVERIFY(suffix == "xpt" || table->columns[3]->categories() == QStringList({"pine", "oak"}));
        QVERIFY_THROWS_EXCEPTION(InputError, readTable(m_scratch.write("cut." + suffix, treesFor(suffix).left(200))));
    }

    void refusesWeightedRowsByName()
    {
        const QString path = m_scratch.write("weighted.sav", treesFor("sav", true));
        QVERIFY_THROWS_EXCEPTION(RowWeightsError, readTable(path));
        QVERIFY(readTable(path, {.ignoresWeights = true})->marks[0].isIgnored);
    }
};

QTEST_GUILESS_MAIN(StatisticsFilesTest)
#include "statistics_files_test.moc"
