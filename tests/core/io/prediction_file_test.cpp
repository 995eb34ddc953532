#include "core/evaluation/combining.h"
#include "core/study/imported.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

const QByteArray Header =
    "d,c,TRAIN,0,MILLISECONDS,PREDICTIONS,free, text\n{'a': 1, 'b': 2}\n1.0,2000,500,-1,-1,2,,40,-1\n";

template <typename Work>
QString refusalOf(Work work)
{
    try {
        work();
    } catch (const InputError& error) {
        return error.message();
    }
    return {};
}

void writePair(const Scratch& scratch, const QString& classifier, const QByteArray& train, const QByteArray& test,
               const QString& ending = "Resample0.csv")
{
    const QString folder = predictionFolder(classifier, "d");
    makeFolder(scratch.path(folder));
    scratch.write(folder + "/train" + ending, "d,c,train\n\n1.0\n" + train);
    scratch.write(folder + "/test" + ending, "d,c,test\n\n1.0\n" + test);
}

} // namespace

class PredictionFileTest : public QObject {
    Q_OBJECT

private slots:
    void variantsReadAlike_data()
    {
        QTest::addColumn<QByteArray>("content");
        const QByteArray cases = "0,1,,0.25,0.75\n1,1,,0,1\n";
        QTest::newRow("tsml-eval") << Header + cases;
        QTest::newRow("CRLF and a BOM") << "\xEF\xBB\xBF" + QByteArray(Header + cases).replace('\n', "\r\n");
        QTest::newRow("short header") << "d,c,test\n\n0.5\n" + cases;
        QTest::newRow("times") << Header + "0,1,,0.25,0.75,,5649311,,\n1,1,,0,1,,3,,a, remark\n";
        QTest::newRow("decimal classes") << Header + "0.0,1.0,,2.5E-1,7.5e-1\n1.0,1.0,,0.0,1.0";
        QTest::newRow("rounded") << Header + "0,1,,0.245,0.735\n1,1,,0,0.99\n\n";
    }

    void variantsReadAlike()
    {
        QFETCH(QByteArray, content);
        const PredictionFile file = readPredictionFile(Scratch().write("testResample0.csv", content));
        QCOMPARE(file.labels, (std::vector{0, 1}));
        QVERIFY(file.probabilities.cols() == 2 && near(file.probabilities(0, 0), 0.25) &&
                file.probabilities(1, 1) == 1);
        QVERIFY(file.rows.empty());
    }

    void headerGivesTimesInSeconds()
    {
        const PredictionHeader header = readPredictionFile(Scratch().write("f.csv", Header + "0,1\n")).header;
        QCOMPARE(header.parameters, "{'a': 1, 'b': 2}");
        QCOMPARE(header.fitSeconds, 2.5);
        QCOMPARE(header.estimateSeconds, 0.04);
    }

    void faultsAreNamed_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "three header lines";
        QTest::newRow("no header") << QByteArray("0,1,,0.5,0.5\n").repeated(5) << "three header lines";
        QTest::newRow("no cases") << Header << "no predictions";
        QTest::newRow("cut short") << Header + "0,1,,0.25,0.75\n1,1,,0.2"
                                   << "line 5: there should be 2";
        QTest::newRow("no gap") << Header + "0,1,0.25,0.75\n"
                                << "an empty field";
        QTest::newRow("NaN") << Header + "0,1,,nan,1\n"
                             << "\"nan\" is not a probability";
        QTest::newRow("scores") << Header + "0,1,,0.9,0.9\n"
                                << "sum to 1.8";
        QTest::newRow("class from 1") << Header + "2,1,,0,1\n"
                                      << "from 0 to 1, not \"2\"";
        QTest::newRow("class by name") << Header + "cat,1,,0,1\n"
                                       << "not \"cat\"";
    }

    void faultsAreNamed()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        const QString message = refusalOf([&] { readPredictionFile(Scratch().write("f.csv", content)); });
        QVERIFY2(message.contains(cause), qPrintable(message));
    }

    void writtenFilesReadBackExactly()
    {
        PredictionFile file{
            {"a,b\nc", "knn", Part::Train, 7, "k=1, more", 1.5, 0.25}, {}, Matrix(200, 7), indices(200)};
        Rng rng(Seed{1});
        for (float& p : file.probabilities.values())
            p = float(std::pow(rng.uniform(), 20));
        normaliseRows(file.probabilities);
        file.labels = decisions(file.probabilities);
        file.labels[0] = (file.labels[0] + 1) % 7;
        const Scratch scratch;
        const QString path = scratch.path("f.csv");
        writePredictionFile(path, file);
        const PredictionFile back = readPredictionFile(path);
        QVERIFY(back.probabilities == file.probabilities && back.labels == file.labels && back.rows == file.rows);
        const QByteArray bytes = readWholeFile(path);
        QVERIFY(bytes.startsWith("a b c,knn,TRAIN,7,MICROSECONDS,PREDICTIONS,"));
        QCOMPARE(bytes.split('\n')[2], "0.995,1500000,-1,-1,-1,7,,250000,1750000");

        QCOMPARE(glanceAtPredictionFile(path).kind, PredictionGlance::Kind::Whole);
        QCOMPARE(glanceAtPredictionFile(scratch.write("f.csv", bytes.chopped(1))).kind,
                 PredictionGlance::Kind::Unusable);
        QCOMPARE(glanceAtPredictionFile(scratch.write("f.csv", Header)).kind, PredictionGlance::Kind::Foreign);
    }

    void importedMembersAreWeightedByTheirTrainingFiles()
    {
        const Scratch scratch;
        writePair(scratch, "soft", "0,0,,1,0,0\n1,1,,0,1,0\n", "0,0,,0.6,0.3,0.1\n");
        writePair(scratch, "votes", "0,0\n1,0\n", "0,1\n", "Fold0.csv");
        writePair(scratch, "votes", "0,0\n1,0\n", "0,1\n", "Fold1.csv");
        const Imported imported = importPredictions(scratch.path(""), "d", {"soft", "votes"});
        const Matrix cases = blendCases(imported.set, 4);
        QVERIFY(cases.rows() == 1 && near(cases(0, 0), 0.6 * 16 / 17) && near(cases(0, 1), (0.3 * 16 + 1) / 17));
        QVERIFY(imported.set.members[0].recipe.id.isEmpty());
        QCOMPARE(imported.warnings, QStringList{"Resamples that some member lacks are left out: 1."});
    }

    void otherRowsAreRefused_data()
    {
        QTest::addColumn<QByteArray>("test");
        QTest::addColumn<QString>("cause");
        QTest::newRow("fewer") << QByteArray("0,0,,0.6,0.4\n") << "1 cases, not 2";
        QTest::newRow("order") << QByteArray("1,0,,0.6,0.4\n0,0,,0.6,0.4\n") << "case 1 has the true class 1, not 0";
        QTest::newRow("classes") << QByteArray("0,0,,0.6,0.4,0\n1,0,,0.6,0.4,0\n") << "2 classes, not 3";
        QTest::newRow("rows") << QByteArray("0,0,,1,0,,-1,,row 1\n1,0,,1,0,,-1,,row 3\n") << "row 3, not row 2";
    }

    void otherRowsAreRefused()
    {
        QFETCH(QByteArray, test);
        QFETCH(QString, cause);
        const Scratch scratch;
        writePair(scratch, "a", "0,0,,1,0\n", "0,0,,0.6,0.4,,-1,,row 1\n1,0,,0.6,0.4,,-1,,row 2\n");
        writePair(scratch, "b", "0,0,,1,0\n", test);
        const QString message = refusalOf([&] { importPredictions(scratch.path(""), "d", {"a", "b"}); });
        QVERIFY2(message.contains(cause), qPrintable(message));
    }

    void whatIsMissingIsNamed()
    {
        const Scratch scratch;
        writePair(scratch, "a", "0,0\n", "0,0\n");
        const auto refusal = [&](const QString& dataset, const QStringList& members) {
            return refusalOf([&] { importPredictions(scratch.path(""), dataset, members); });
        };
        QVERIFY(refusal("d", {"a", "z"}).contains("The folder holds a."));
        QVERIFY(refusal("e", {"a"}).contains("Its datasets are d."));
        QVERIFY(refusal("d", {"a", "a"}).contains("twice"));
        QFile::remove(scratch.path("a/Predictions/d/trainResample0.csv"));
        QVERIFY(refusal("d", {"a"}).contains("trainResample0.csv is missing"));
    }
};

QTEST_GUILESS_MAIN(PredictionFileTest)
#include "prediction_file_test.moc"
