#include "core/io/prediction_file.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QProcess>
#include <QStandardPaths>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

const QString Awkward = "it's \"a\" $(touch hit) {} %1";

/// Each prediction file's lines, less the third, which holds times.
QMap<QString, QByteArrayList> predictionsIn(const QString& folder)
{
    QMap<QString, QByteArrayList> files;
    for (QDirIterator file(folder, {"*Resample*.csv"}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        QByteArrayList lines = readWholeFile(file.next()).split('\n');
        lines.removeAt(2);
        files[file.filePath().sliced(folder.size())] = lines;
    }
    return files;
}

} // namespace

class StudyCommandsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;
    QString m_study;
    QString m_local;

    /// Returns the results folder.
    QString planInto(const QString& name, int batches)
    {
        const QString results = m_scratch.path(Awkward + '/' + name);
        runCawpe({"study", "plan", m_study, "--results", results, "--batches", QString::number(batches)});
        return results;
    }

    int execute(const QString& program, const QStringList& words, const QString& input = QProcess::nullDevice())
    {
        QProcess process;
        process.setWorkingDirectory(m_scratch.path(""));
        process.setStandardInputFile(input);
        process.start(program, words);
        return process.waitForFinished(-1) ? process.exitCode() : -1;
    }

private slots:
    void initTestCase()
    {
        makeFolder(m_scratch.path(Awkward + "/data"));
        m_scratch.writeCsv(Awkward + "/data/-" + Awkward + ".csv", blobs({.rows = 48, .separation = 1.5}));
        m_scratch.writeCsv(Awkward + "/data/plain.csv", blobs({.rows = 60, .separation = 1, .seed = 2}));
        m_study = m_scratch.write(Awkward + "/s.study",
                                  R"({"datasets": "data", "members": ["c45", "knn:k=3", "logistic"], "resamples": 4})");
        m_local = m_scratch.path(Awkward + "/s-results");
        QCOMPARE(runCawpe({"study", "status", m_study, "--json"}).json()["waiting"], 24);
        QCOMPARE(runCawpe({"study", "run", m_study}).status, 0);
        QCOMPARE(predictionsIn(m_local).size(), 48);
        QVERIFY(runCawpe({"study", "run", m_study}).out.startsWith("Ran 0 jobs"));
    }

    void parallelMatchesALocalRunWithEveryJobListedTwice()
    {
        if (QStandardPaths::findExecutable("parallel").isEmpty())
            QSKIP("GNU parallel is not installed.");
        const QString results = planInto("parallel", 4);
        QByteArray twice;
        for (const QByteArray& line : readWholeFile(results + "/plan/commands.txt").trimmed().split('\n'))
            twice += (line + '\n').repeated(2);
        QCOMPARE(
            execute("env", {"PARALLEL_HOME=" + m_scratch.path(""), "parallel", "-j2"}, m_scratch.write("twice", twice)),
            0);
        QVERIFY(predictionsIn(results) == predictionsIn(m_local));
        QVERIFY(!QFile::exists(m_scratch.path("hit")));
    }

    void slurmScriptRunsEachBatch()
    {
        const QString results = planInto("slurm", 3);
        const QByteArray script = readWholeFile(results + "/plan/slurm.sh");
        QVERIFY(script.contains("#SBATCH --array=1-3\n") && script.contains("#SBATCH --time=30\n"));
        QVERIFY(script.contains("\\\"a\\\" $(touch hit) {} %%1/slurm/plan/logs\"/%A_%a.log\n"));
        QVERIFY(QFileInfo(results + "/plan/logs").isDir());
        for (const QString task : {"3", "1", "2"})
            QCOMPARE(execute("env", {"SLURM_ARRAY_TASK_ID=" + task, "sh", results + "/plan/slurm.sh"}), 0);
        QVERIFY(predictionsIn(results) == predictionsIn(m_local));
        QVERIFY(readWholeFile(planInto("slurm", 3) + "/plan/commands.txt").isEmpty());
    }

    void aKilledRunResumes()
    {
        const QString results = m_scratch.path("killed");
        const QStringList words{"study", "run", m_study, "--results", results, "--threads", "1", "--resamples"};
        QProcess process;
        process.start(programPath(), words + QStringList{"1000"});
        QTRY_VERIFY_WITH_TIMEOUT(predictionsIn(results).size() > 2, 60000);
        process.kill();
        process.waitForFinished();
        QCOMPARE(runCawpe(words + QStringList{"4"}).status, 0);
        const auto resumed = predictionsIn(results);
        const auto local = predictionsIn(m_local);
        for (auto file = local.begin(); file != local.end(); ++file)
            QCOMPARE(resumed[file.key()], file.value());
    }

    void aFailureGivesStatusOneAndIsListed()
    {
        const QStringList words{m_study, "--datasets", m_scratch.write("one.csv", "x,y\n1,a\n2,a\n")};
        QCOMPARE(runCawpe(QStringList{"study", "run"} + words).status, 1);
        const QJsonObject status = runCawpe(QStringList{"study", "status", "--json"} + words).json();
        QCOMPARE(status["failures"][0]["dataset"], "one");
        QCOMPARE(runCawpe({"study", "run", "nowhere"}).status, 2);
    }

    void combineMatchesEvaluate()
    {
        const QJsonObject combined =
            runCawpe({"combine", m_local, "--dataset", "plain", "--members", "c45,knn_k=3", "--alpha", "2", "--json"})
                .json();
        const QJsonObject direct = runCawpe({"evaluate", m_scratch.path(Awkward + "/data/plain.csv"), "--members",
                                             "c45,knn:k=3", "--resamples", "4", "--alpha", "2", "--json"})
                                       .json();
        QVERIFY(direct["combiners"]["cawpe"]["accuracy"].toDouble() > 0.4);
        // Prediction files number their classes, and their members are named after folders.
        const auto scoresOf = [](const QJsonObject& output) {
            QJsonObject scores = output["combiners"]["cawpe"].toObject();
            for (const char* key : {"classes", "weights"})
                scores[key] = QJsonArray::fromVariantList(scores[key].toObject().toVariantMap().values());
            return scores;
        };
        QCOMPARE(scoresOf(combined), scoresOf(direct));
        QCOMPARE(combined["alpha_curve"], direct["alpha_curve"]);
        QCOMPARE(runCawpe({"combine", m_local, "--dataset", "other", "--members", "c45"}).status, 2);
    }

    void reportWritesFiguresAndScoresThatCompareReads()
    {
        const QString out = m_scratch.path("report");
        QCOMPARE(runCawpe({"study", "report", m_study, "--out", out, "--metrics", "nll"}).status, 0);
        QVERIFY(readWholeFile(out + "/report.pdf").startsWith("%PDF"));
        QVERIFY(readWholeFile(out + "/figures/nll-ensemble-1-ablation.svg").contains("Majority vote"));
        QVERIFY(readWholeFile(out + "/tables/summary.tex").contains("\\toprule"));
        const CommandResult compared =
            runCawpe({"compare", out + "/tables/nll-scores.csv", "--columns", "Ensemble,C4.5", "--lower-is-better",
                      "--json", "--out", m_scratch.path("compared")});
        QCOMPARE(compared.json().value("ranks")["Ensemble"], 1);
        QVERIFY(QFile::exists(m_scratch.path("compared/figures/ranks.svg")));
        QCOMPARE(runCawpe({"study", "report", m_study, "--metrics", "f1"}).status, 2);
    }

    void aPythonModelJoinsAStudyInThreeSteps()
    {
        if (execute("python3", {"-c", "import sklearn"}) != 0)
            QSKIP("scikit-learn is not installed.");
        const QString splits = m_scratch.path("splits");
        QCOMPARE(runCawpe({"study", "splits", m_study, "--out", splits}).status, 0);
        m_scratch.write(
            "mine.py",
            "from sklearn import neighbors, pipeline, preprocessing\n"
            "def near(k):\n"
            "    return pipeline.make_pipeline(preprocessing.MinMaxScaler(), neighbors.KNeighborsClassifier(k))\n");
        const QStringList script{splits + "/run_sklearn.py", "mine.near", "--name", "Near"};
        QCOMPARE(execute("python3", script + QStringList{"k=3"}), 0);
        QCOMPARE(execute("python3", script + QStringList{"k=5"}), 1);
        const CommandResult report =
            runCawpe({"study", "report", m_study, "--imported", splits + "/Near", "--metrics", "accuracy", "--control",
                      "Near", "--out", m_scratch.path("with-python")});
        QVERIFY2(report.status == 0 && !report.err.contains("left out", Qt::CaseInsensitive), qPrintable(report.err));
        QVERIFY(readWholeFile(m_scratch.path("with-python/tables/accuracy-control.csv")).contains("Ensemble,Near,"));
        // Three neighbours vote alike in both tools, if they had the same folds.
        for (const Part part : {Part::Train, Part::Test}) {
            const auto decisionsOf = [part](const QString& folder) {
                const Matrix votes =
                    readPredictionFile(predictionFolder(folder, "plain") + '/' + predictionFileName(part, 3))
                        .probabilities;
                std::vector<bool> majorities;
                std::ranges::transform(votes.values(), std::back_inserter(majorities), [](float p) { return p > 0.5; });
                return majorities;
            };
            QVERIFY(decisionsOf(splits + "/Near") == decisionsOf(m_local + "/knn_k=3"));
        }
    }

    void compareRanksATable()
    {
        const QString table = m_scratch.write(
            "scores.csv", "dataset,A,B,C\nu,9,1,5\nv,8,2,\nw,7,1,3\nx,9,5,6\ny,6,1,2\nz,9,2,8\nq,4,1,3\n");
        const CommandResult all = runCawpe({"compare", table, "--json"});
        QCOMPARE(all.json()["ranks"], QJsonObject({{"A", 1}, {"B", 3}, {"C", 2}}));
        QVERIFY(near(all.json()["friedman_p"].toDouble(), std::exp(-6)));
        QVERIFY(all.err.contains("v"));
        const QJsonObject two = runCawpe({"compare", table, "--columns", "B,A", "--lower-is-better", "--json"}).json();
        QCOMPARE(two["ranks"]["B"], 1);
        QCOMPARE(two["pairs"][0]["p"], 2.0 / 128);
        QCOMPARE(two["cliques"], QJsonArray());
        const QJsonObject wide = runCawpe({"compare", table, "--control", "C", "--rope", "10", "--json"}).json();
        QCOMPARE(wide["pairs"].toArray().size(), 2);
        QCOMPARE(wide["pairs"][0]["a"], "A");
        QCOMPARE(wide["pairs"][0]["p_equivalent"], 1);
        QCOMPARE(runCawpe({"compare", table, "--rope", "-1"}).status, 2);
        QCOMPARE(runCawpe({"compare", table, "--control", "D"}).status, 2);
    }

    void compareRefusesWhatItCannotRank_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* table, const char* cause) {
            QTest::newRow(cause) << QByteArray(table) << cause;
        };
        row("dataset,A\nu,1\nv,2\n", "two columns");
        row("dataset,A,B\nu,1,2\nv,2,\n", "two datasets");
        row("dataset,A,B\nu,1,2\nu,2,3\n", "there twice");
        row("dataset,A,B\nu,1,2\nv,good,3\n", "is not a score");
    }

    void compareRefusesWhatItCannotRank()
    {
        QFETCH(QByteArray, table);
        QFETCH(QString, cause);
        const CommandResult result = runCawpe({"compare", m_scratch.write("bad.csv", table)});
        QCOMPARE(result.status, 2);
        QVERIFY2(result.err.contains(cause), qPrintable(result.err));
    }
};

QTEST_GUILESS_MAIN(StudyCommandsTest)
#include "study_commands_test.moc"
