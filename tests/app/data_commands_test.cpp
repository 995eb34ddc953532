#include "core/evaluation/new_rows.h"
#include "core/evaluation/options/run_options.h"
#include "core/io/zip.h"
#include "core/learners/registry.h"
#include "core/learners/storage/stored_model.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QFile>
#include <QJsonArray>
#include <QTest>

using namespace cawpe;
using test::runCawpe;

class DataCommandsTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;
    const QString m_project = m_scratch.path("p.cawpe");
    QString m_train;

    test::CommandResult predict(const QByteArray& rows, const QStringList& options = {}) const
    {
        return runCawpe(QStringList{"predict", m_project, m_scratch.write("new.csv", rows)} + options);
    }

private slots:
    void initTestCase()
    {
        QByteArray rows = "row,x,soil,k\n";
        for (int row = 0; row < 30; ++row)
            rows += QString("%1,%2,%3,%4\n")
                        .arg(row + 1)
                        .arg(row + (row < 10 ? 0.5 : 100.5))
                        .arg(row % 2 ? "clay" : "sand", row < 10 ? "=1+1" : "-1")
                        .toUtf8();
        m_train = m_scratch.write("train.csv", rows);
        const auto result = runCawpe({"evaluate", m_train, "--members", "c45,stump", "--save", m_project,
                                      "--predictions", m_scratch.path("held-out.csv")});
        QVERIFY2(result.status == 0, qPrintable(result.err));
    }

    void inspectSaysWhatWasDecided()
    {
        const QJsonObject json = runCawpe({"inspect", m_train, "--json"}).json();
        QVERIFY(json["rows"] == 30 && json["features"] == 2 && json["missing"] == 0 && json["target"] == "k");
        QCOMPARE(json["ignored"], QJsonValue(QJsonArray{"row"}));
        QVERIFY(
            runCawpe({"inspect", m_train}).out.contains("Left out as a row number: row. To change that: --use row"));
        QCOMPARE(runCawpe({"inspect", m_train, "--target", "x"}).status, 0);
        QCOMPARE(runCawpe({"evaluate", m_train, "--target", "x"}).status, 2);
        QCOMPARE(runCawpe({"inspect", m_train, "--ignore", "nope"}).status, 2);
    }

    void commandWordsReproduceTheChoices()
    {
        const QString path = m_scratch.write("odd.txt", "skip\na,b:c\\d:e:f\n1,5:7:1:u\n2,5:7:2:v\n2,5:7:2:v\n");
        const QStringList words = commandWords({.source = {.options = {.separator = ':',
                                                                       .decimal = ',',
                                                                       .encoding = "latin1",
                                                                       .header = true,
                                                                       .firstLine = 2,
                                                                       .dayFirst = false}},
                                                .roles = {.target = "e",
                                                          .ignore = {"a,b", "c\\d"},
                                                          .kinds = {{"f", ColumnKind::Numeric}},
                                                          .dropDuplicates = true}},
                                               RunOption::Reading | RunOption::Columns);
        const QJsonObject json = runCawpe(QStringList{"inspect", path, "--json"} + words).json();
        QVERIFY(json["rows"] == 2 && json["target"] == "e" && json["missing"] == 2);
        QCOMPARE(json["ignored"], QJsonValue(QJsonArray{"a,b", "c\\d"}));
    }

    void heldOutPredictionsFollowTheFile()
    {
        const QList<QByteArray> lines = readWholeFile(m_scratch.path("held-out.csv")).trimmed().split('\n');
        QCOMPARE(lines.size(), 31);
        QCOMPARE(lines[0], "line,split,actual,predicted,-1,'=1+1,row");
        QVERIFY(lines[1].startsWith("2,") && lines[1].endsWith(",'=1+1,'=1+1,0,1,1"));
        QVERIFY(lines[30].startsWith("31,") && lines[30].endsWith(",-1,-1,1,0,30"));
    }

    void predictMatchesColumnsByName()
    {
        const auto result = predict("soil,x\npeat,3\nclay,120\n");
        QCOMPARE(result.out, "predicted,-1,'=1+1\n'=1+1,0,1\n-1,1,0\n");
        QVERIFY(result.err.contains("soil has the unseen value peat in 1 row") && !result.err.contains("Accuracy"));
        QCOMPARE(predict("1,3,clay\n2,120,clay\n").out, result.out);
        const auto lacking = predict("soil,k\nclay,-1\n");
        QVERIFY(lacking.status == 2 && lacking.err.contains("lacks the column x"));
    }

    void predictScoresRowsThatHaveAClass()
    {
        const QByteArray rows = "x,soil,k\n3,clay,=1+1\n120,clay,-1\n121,clay,-1\n4,clay,yew\n5,clay,\n";
        QCOMPARE(predict(rows, {"--json"}).json()["scores"].toObject()["accuracy"].toDouble(), 0.75);
        QVERIFY(predict(rows).err.contains("On the 4 rows with a value for k: Accuracy 75.0%"));
        QVERIFY(predict(readWholeFile(m_train)).err.contains("fitted on 30 of these 30 rows"));
    }

    void aucOnNewRowsIsWeightedByTheTrainingClasses()
    {
        const NewRows rows{.truth = {0, 1, 2}, .classes = {"a", "b", "c"}, .trainCounts = {8, 1, 1}};
        // One against the rest, the three classes have the areas 1, 0 and 0.5.
        const Matrix answers = test::matrixOf({{0.6F, 0.3F, 0.1F}, {0.3F, 0.1F, 0.6F}, {0.3F, 0.4F, 0.3F}});
        QVERIFY(test::near(scoresOn(rows, {answers, decisions(answers)}, {})["auc"], 0.85));
    }

    void outputsNeverReplaceTheData()
    {
        const QByteArray before = readWholeFile(m_train);
        QCOMPARE(runCawpe({"evaluate", m_train, "--predictions", m_train}).status, 2);
        QCOMPARE(runCawpe({"evaluate", m_train, "--save", m_scratch.path("no/such.cawpe")}).status, 2);
        QCOMPARE(readWholeFile(m_train), before);
    }

    void predictionsCanCarryTheirRows()
    {
        const QStringList lines = predict("who,x,soil\n\n=Ann,120,clay\n", {"--with-rows"}).out.split('\n');
        QCOMPARE(lines[0].section(',', 3), "line,who,x,soil");
        QCOMPARE(lines[1].section(',', 3), "3,'=Ann,120,clay");
    }

    void reasonsNameOnlyTheFeatureThatDecides()
    {
        const QString path = m_scratch.path("stump.cawpe");
        QByteArray rows = "x,noise,k\n";
        for (int i = 0; i < 40; ++i)
            rows += fill("%1,%2,%3\n", i % 10, i % 7, i % 10 < 5 ? "low" : "high").toUtf8();
        QCOMPARE(
            runCawpe({"evaluate", m_scratch.write("levels.csv", rows), "--members", "stump", "--save", path}).status,
            0);
        const QString fresh = m_scratch.write("fresh.csv", "x,noise\n1,3\n8,3\n");
        QCOMPARE(runCawpe({"predict", path, fresh, "--reasons", "--with-rows"}).out,
                 "predicted,high,low,reasons,line,x,noise\nlow,0,1,x = 1,2,1,3\nhigh,1,0,x = 8,3,8,3\n");
    }

    void carriedCellsComeOutAsTheyWentIn()
    {
        const QList<QStringList> cells{
            {"1234567890123456004", "+447700910849", "093100", "+44 (20) 7946", "120.50", "clay"},
            {"1234567890123456008", "+447700977277", "120000", "-", "3", "sand"}};
        const QByteArray rows =
            ("order,phone,zip,note,x,soil\n" + cells[0].join(',') + '\n' + cells[1].join(',')).toUtf8();
        const QStringList lines = predict(rows, {"--with-rows"}).out.split('\n');
        QCOMPARE(lines[1].split(',').mid(4), cells[0]);
        QCOMPARE(lines[2].split(',').mid(4), cells[1]);

        const QString path = m_scratch.path("list.xlsx");
        QCOMPARE(predict(rows, {"--out", path}).status, 0);
        QFile book(path);
        openToRead(book);
        const QString sheet = ZipEntry(book, "xl/worksheets/sheet1.xml", {}).readAll();
        for (const QString text : {"1234567890123456004", "+447700910849", "093100", "120000", "=1+1"})
            QVERIFY2(sheet.contains("<t>" + text + "</t>"), qPrintable(text));
        QVERIFY(sheet.contains("<v>120.5</v>") && !sheet.contains("<f>"));
        QCOMPARE(readTable(path)->rowCount(), 2);
        QCOMPARE(predict(rows, {"--out", m_scratch.path("new.csv")}).status, 2);
    }

    void heldOutPredictionsCarryTheIdentifiersOfBothFiles()
    {
        const QString test = m_scratch.write("test.csv", "k,soil,x,row\n-1,clay,130,007\n=1+1,sand,2,008\n");
        const QString path = m_scratch.path("both.csv");
        QCOMPARE(runCawpe({"evaluate", m_train, "--test", test, "--members", "stump", "--predictions", path}).status,
                 0);
        QCOMPARE(readWholeFile(path), "file,line,split,actual,predicted,-1,'=1+1,row\n"
                                      "test,2,1,-1,-1,1,0,007\ntest,3,1,'=1+1,'=1+1,0,1,008\n");
    }

    void predictUsesTheStoredModelAndRefitsWithoutOne()
    {
        const QString path = m_scratch.path("stored.cawpe");
        QCOMPARE(runCawpe({"evaluate", m_train, "--members", "knn:k=1", "--save", path}).status, 0);
        Project project = openProject(path);
        PredictionsPtr& predictions = project.results.predictions.begin()->second;
        const QByteArray saved = predictions->finalModel->stored();
        QVERIFY(!saved.isEmpty());
        const auto predictWith = [&](const QByteArray& model) {
            Predictions changed = *predictions;
            changed.finalModel = std::make_shared<FinalModel>(model);
            predictions = std::make_shared<const Predictions>(changed);
            saveProject(path, project);
            return runCawpe({"predict", path, m_scratch.write("one.csv", "x,soil\n120,clay\n")});
        };
        QVERIFY(predictWith(saved).out.contains("\n-1,"));
        QCOMPARE(predictWith({}).out, predictWith(saved).out);
        // No refit could give the answers of a model that learned the classes the wrong way round.
        Dataset swapped = project.results.plan->data();
        for (int& label : swapped.labels)
            label = 1 - label;
        const ModelPtr contrary = createLearner(Recipe::parse("knn:k=1"))->fit(Rows(swapped), {}, {});
        QVERIFY(predictWith(writeModel(*contrary).value()).out.contains("\n'=1+1,"));
        QCOMPARE(predictWith(saved.chopped(3)).status, 2);
    }

    void aProjectOfTheFirstFormatPredictsByFittingAgain()
    {
        // Its oaks lie at 1 to 6 and 100, and its pines at 11 to 15.
        const auto result = runCawpe({"predict", test::sourcePath("tests/files/format-1.cawpe"),
                                      m_scratch.write("x.csv", "x\n2\n13\n"), "--json"});
        QCOMPARE(result.json()["predicted"], QJsonValue(QJsonArray{"oak", "pine"}));
    }

    void newDatesFollowTheOrderOfTheTrainingFile()
    {
        QByteArray rows = "day,season\n";
        for (int day = 1; day <= 20; ++day)
            rows += QString("1/%1/2024,early\n12/%1/2024,late\n").arg(day).toUtf8();
        const QString train = m_scratch.write("us.csv", rows);
        const QString fresh = m_scratch.write("us-new.csv", "day,season\n1/12/2024,early\n12/1/2024,late\n");
        const QString project = m_scratch.path("us.cawpe");
        QCOMPARE(runCawpe({"evaluate", train, "--members", "stump", "--save", project}).status, 0);
        QVERIFY(runCawpe({"predict", project, fresh}).err.contains("Accuracy 100.0%"));
        const QJsonObject tested =
            runCawpe({"evaluate", train, "--test", fresh, "--members", "stump", "--json"}).json();
        QCOMPARE(tested["members"]["stump"]["accuracy"].toDouble(), 1.0);
    }
};

QTEST_GUILESS_MAIN(DataCommandsTest)
#include "data_commands_test.moc"
