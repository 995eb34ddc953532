#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/study/analysis/ranked_sets.h"
#include "core/study/figures/study_charts.h"
#include "core/study/figures/study_report.h"
#include "core/study/running/cluster_plan.h"
#include "core/study/running/study_run.h"
#include "core/support/files.h"
#include "core/support/job_pool.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QTest>

#include <filesystem>

using namespace cawpe;
using namespace cawpe::test;

class StudyTest : public QObject {
    Q_OBJECT
    JobPool m_pool{2};
    std::unique_ptr<Scratch> m_scratch;
    Study m_study;

    QString addDataset(const QString& name, std::uint64_t seed) const
    {
        return m_scratch->writeCsv("data/" + name, blobs({.rows = 48, .separation = 1.5, .seed = seed}));
    }

    QString resultPath(const QString& member, const QString& file) const
    {
        return predictionFolder(m_study.results + '/' + member, "a") + '/' + file;
    }

    StudyStatus status() { return statusOf(m_study, m_pool); }

    StudyStatus run()
    {
        const StudyStatus before = status();
        StudyRun run(before, before.outstanding());
        run.run(m_pool, {});
        return run.snapshot();
    }

    QString refusalOf(const QByteArray& json)
    {
        try {
            statusOf(loadStudy(m_scratch->write("s.study", json)), m_pool);
        } catch (const InputError& error) {
            return error.message();
        }
        return {};
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        makeFolder(m_scratch->path("data"));
        addDataset("a.csv", 1);
        addDataset("b.csv", 2);
        m_study = {.title = "t",
                   .datasets = {{m_scratch->path("data")}},
                   .members = {"c45", "knn", "logistic"},
                   .resamples = 3,
                   .seed = 5,
                   .results = m_scratch->path("results")};
    }

    void fileRoundTripsAndMovesWithItsData()
    {
        m_study.datasets.push_back({"/far/away/x.csv",
                                    m_scratch->path("t.csv"),
                                    "x",
                                    {{"target", {"y"}}, {"ignore", {"id", "a,b"}}, {"series", {}}}});
        m_study.options = {{"goal", {"f1"}}, {"series", {QString()}}, {"first-line", {"3"}}};
        m_study.ensembles = {{"Two", {"knn:k=3", "c45"}}};
        m_study.imported = QStringList{m_scratch->path("other/STC")};
        m_study.except = QStringList{"b"};
        m_study.alpha = InfiniteAlpha;
        saveStudy(m_study, m_scratch->path("s.study"));
        QVERIFY(loadStudy(m_scratch->path("s.study")) == m_study);
        QVERIFY(!readWholeFile(m_scratch->path("s.study")).contains(m_scratch->path("").toUtf8()));
    }

    void badStudiesAreRefused_data()
    {
        QTest::addColumn<QByteArray>("json");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* json, const char* cause) { QTest::newRow(cause) << QByteArray(json) << cause; };
        row("{\n\"seed\": 1,\n}", "line 3");
        row(R"({"resample": 3})", "no setting \"resample\"");
        row(R"({"resamples": 2.5})", "whole number from 1");
        row(R"({"alpha": -1})", "from 0 up");
        row(R"({"goal": "speed"})", "\"goal\" must be one of");
        row(R"({"no_header": "yes"})", "true or false");
        row(R"({"folds": 5})", "no setting \"folds\"");
        row(R"({"version": 2})", "newer version");
        row(R"({"members": [3]})", "list of texts");
        row(R"({"datasets": "data"})", "no members");
        row(R"({"datasets": "data", "ensembles": [{"name": "Bare", "members": []}]})", "Bare");
        row(R"({"members": "knn"})", "no datasets");
        row(R"({"datasets": "data", "members": "knm"})", "no learner \"knm\"");
        row(R"({"datasets": "data", "members": "knn", "combiners": "x"})", "no combiner");
        row(R"({"datasets": "dat", "members": "knn"})", "does not exist");
        row(R"({"datasets": ["data", "data/a.csv"], "members": "knn"})", "both called");
        row(R"({"datasets": {"path": "data/a.csv", "name": "../up"}, "members": "knn"})", "cannot name a dataset");
    }

    void badStudiesAreRefused()
    {
        QFETCH(QByteArray, json);
        QFETCH(QString, cause);
        QVERIFY2(refusalOf(json).contains(cause), qPrintable(refusalOf(json)));
    }

    void bundledStudiesNameRealClassifiers()
    {
        QVERIFY(bundledStudyNames().contains("quick"));
        for (const QString& name : bundledStudyNames())
            QVERIFY(!classifiersOf(bundledStudy(name, m_scratch->path(""))).ensembles.empty());
    }

    void archiveFoldersKeepTheirSplit()
    {
        makeFolder(m_scratch->path("data/Wave"));
        m_scratch->write("data/Wave/Wave_TRAIN.tsv",
                         "1\t0.1\t0.2\t0.1\n2\t0.9\t0.8\t0.7\n1\t0.2\t0.3\t0.2\n2\t0.7\t0.6\t0.9\n");
        m_scratch->write("data/Wave/Wave_TEST.tsv", "2\t0.8\t0.8\t0.6\n1\t0.1\t0.3\t0.3\n");
        m_study.except = QStringList{"a", "b"};
        QCOMPARE(run().counts().done, 9);
        const FilePair pair = readFilePair(m_study.results + "/knn", "Wave", 0);
        QCOMPARE(pair.train.labels, (std::vector{0, 1, 0, 1}));
        QCOMPARE(pair.test.rows, (std::vector{4, 5}));
    }

    void scoresEqualThoseOfOneEvaluation()
    {
        m_study.combiners << "es"
                          << "cawpe-randtie";
        const Analysis analysis = analyse(run(), m_pool);
        const DatasetPtr data = loadDataset({m_scratch->path("data/a.csv")}, {}).data;
        const PredictionSet set = evaluate(data, "c45,knn,logistic", {Protocol::Kind::Resamples, 3}, 5);
        QVERIFY(readFilePair(m_study.results + "/knn", "a", 2).train.probabilities ==
                set.members[1].predictions->train[2]);
        for (const QString& combiner : std::as_const(m_study.combiners)) {
            for (const Metric metric : PaperMetrics)
                QCOMPARE(analysis.table({analysis.ensembles[0].byCombiner[combiner]}, metric).columns[0].scores[0],
                         score(*set.plan, metric, Outcome::of(set, {{combiner}, 4}).cases));
        }
        QVERIFY(analysis.leftOut.isEmpty());
        QCOMPARE(analysis.subsets.size(), 3U);
    }

    void aDatasetsOptionsStandInPlaceOfTheStudys()
    {
        m_scratch->write("data/c.csv", "\"a,b\",c,d,e\n1.5,2.5,x,u\n2.5,1.5,y,u\n3.5,0.5,x,v\n0.5,4.5,y,v\n");
        const Study study = loadStudy(m_scratch->write(
            "s.study",
            "{\"target\": \"d\", \"ignore\": \"a,b\", \"datasets\": "
            "[\"data/c.csv\", {\"path\": \"data/c.csv\", \"name\": \"own\", \"target\": 4, \"ignore\": []}]}"));
        const std::vector<DatasetEntry> entries = findDatasets(study);
        const DatasetPtr first = loadDataset(entries[0], {}).data;
        const DatasetPtr second = loadDataset(entries[1], {}).data;
        QVERIFY(first->target == "d" && first->features.front()->name() == "c");
        QVERIFY(second->target == "e" && second->features.front()->name() == "a,b");
    }

    void aGoalChangesTheAnswersAndRunsNothing()
    {
        m_study.datasets = {{m_scratch->path("data/a.csv")}};
        const Analysis plain = analyse(run(), m_pool);
        const DatasetPtr data = loadDataset(m_study.datasets.front(), {}).data;
        m_study.options = {{"cost", {data->classes[0] + "=1000000000"}}};
        QVERIFY(status().outstanding().empty());
        const Analysis costly = analyse(status(), m_pool);
        QVERIFY(plain.metrics.front() == Metric::Accuracy && costly.metrics.front() == Metric::Cost);
        const int logistic = classifierNamed(costly, "logistic");
        QVERIFY(costly.table({logistic}, Metric::Accuracy).columns[0].scores[0] <
                plain.table({logistic}, Metric::Accuracy).columns[0].scores[0]);
        QCOMPARE(costly.table({logistic}, Metric::Nll).columns[0].scores,
                 plain.table({logistic}, Metric::Nll).columns[0].scores);
        m_study.options = {{"cost", {"absent=2"}}};
        QVERIFY_THROWS_EXCEPTION(InputError, analyse(status(), m_pool));
    }

    void rowsInTimeOrderAreAnalysedAsInOneEvaluation()
    {
        m_study.datasets = {{.path = m_scratch->path("data/a.csv"), .options = {{"split", {"time"}}}}};
        const Analysis analysis = analyse(run(), m_pool);
        QVERIFY2(analysis.leftOut.isEmpty(), qPrintable(analysis.leftOut.join(' ')));
        const FilePair pair = status().read({0, 0, 0});
        QVERIFY(pair.train.rows.front() > 0 && pair.train.rows.back() < pair.test.rows.front());
        const PredictionSet set = evaluate(loadDataset(m_study.datasets.front(), {}).data, "c45,knn,logistic",
                                           {Protocol::Kind::Resamples, 3}, 5);
        QCOMPARE(analysis.table({analysis.ensembles[0].headline}, Metric::Nll).columns[0].scores[0],
                 score(*set.plan, Metric::Nll, Outcome::of(set, {}).cases));
    }

    void onlyNewWorkIsOutstanding()
    {
        QCOMPARE(run().counts().done, 18);
        QVERIFY(status().outstanding().empty());
        QCOMPARE(status().secondsLeft(), 0.0);
        m_study.members << "knn:k=3";
        QCOMPARE(status().outstanding().size(), 6U);
        addDataset("c.csv", 3);
        QCOMPARE(status().outstanding().size(), 18U);
    }

    void otherDataOrSettingsAreNotCurrent()
    {
        run();
        const QString path = resultPath("knn", "trainResample1.csv");
        writeFile(path, readWholeFile(path).chopped(30));
        QFile::remove(resultPath("c45", "testResample0.csv"));
        QFile::copy(resultPath("c45", "testResample1.csv"), resultPath("c45", "testResample0.csv"));
        QCOMPARE(status().outstanding(), (std::vector<Job>{{0, 0, 0}, {0, 1, 1}}));
        const StudyStatus stale = run();
        addDataset("b.csv", 9);
        QCOMPARE(status().counts().done, 9);
        QCOMPARE(analyse(stale, m_pool).datasets.size(), 1U);
        m_study.seed = 6;
        QCOMPARE(status().counts().done, 0);
    }

    void resultsOfAnotherSeedOrOtherDataAreKept()
    {
        const auto scores = [this] {
            return analyse(status(), m_pool).table({0, 1, 2}, Metric::Nll).toTextTable().rows;
        };
        run();
        const auto first = scores();
        m_study.seed = 6;
        QVERIFY(status().provenanceNotes().join(' ').startsWith("18 jobs have results from another seed"));
        run();
        const auto second = scores();
        QVERIFY(first != second);
        addDataset("b.csv", 9);
        QCOMPARE(status().outstanding().size(), 9U);
        run();
        addDataset("b.csv", 2);
        QCOMPARE(scores(), second);
        m_study.seed = 5;
        QVERIFY(status().outstanding().empty() && status().provenanceNotes().isEmpty());
        QCOMPARE(scores(), first);
    }

    /// The folder holds what version 0.1.0 wrote. The scores are those that it printed.
    void releasedResultsKeepTheirNumbers_data()
    {
        QTest::addColumn<bool>("readsDifferently");
        QTest::newRow("the same data") << false;
        QTest::newRow("other data") << true;
    }

    void releasedResultsKeepTheirNumbers()
    {
        QFETCH(bool, readsDifferently);
        std::filesystem::copy(sourcePath("tests/files/study-0.1.0").toStdString(), m_scratch->path("old").toStdString(),
                              std::filesystem::copy_options::recursive);
        m_study = loadStudy(m_scratch->path("old/small.study"));
        if (readsDifferently)
            m_scratch->write("old/flowers.csv", readWholeFile(m_scratch->path("old/flowers.csv")) + "3.1,2.2,tall\n");
        const QString test = m_study.results + "/knn/Predictions/flowers/testResample0.csv";
        const QByteArray released = readWholeFile(test);
        QCOMPARE(run().counts().done, 6);
        QCOMPARE(readWholeFile(test), released);
        const Analysis analysis = analyse(status(), m_pool);
        QCOMPARE(analysis.notes.join(' ').contains("made from other data"), readsDifferently);
        const QMap<QString, double> nll{{"cawpe", 0.9136509},
                                        {"cawpe-contie", 0.9068497},
                                        {"cawpe-randtie", 0.9821881},
                                        {"es", 0.9445492},
                                        {"smlr", 0.9605268}};
        for (const auto& [combiner, expected] : nll.asKeyValueRange()) {
            const ScoreTable table = analysis.table({analysis.ensembles[0].byCombiner[combiner]}, Metric::Nll);
            QVERIFY2(near(table.columns[0].scores[0], expected), qPrintable(combiner));
        }

        m_study.members << "stump";
        QCOMPARE(run().counts().done, readsDifferently ? 6 : 8);
        const StudyStatus again = status().forRerun();
        StudyRun(again, again.outstanding()).run(m_pool, {});
        QVERIFY(status().counts().done == 8 && !status().hasEarlierResults());
        if (readsDifferently)
            QCOMPARE(status().filesOf({0, 1, 0}).results().size(), 2U);
    }

    void resultsOfAnotherVersionAreMarkedAndRerunOnlyOnRequest()
    {
        run();
        for (const char* name : {"trainResample1.csv", "testResample1.csv"}) {
            const QString path = resultPath("knn", name);
            writeFile(path, readWholeFile(path).replace("version=" + version().toUtf8(), "version=0.0.7"));
        }
        QVERIFY(status().outstanding().empty());
        const Analysis analysis = analyse(status(), m_pool);
        QVERIFY(analysis.leftOut.isEmpty());
        QVERIFY(analysis.notes.first().startsWith("Version 0.0.7 of CAWPE Workbench made 1 of the 18 results"));
        const StudyStatus again = status().forRerun();
        QCOMPARE(again.outstanding(), (std::vector<Job>{{0, 1, 1}}));
        StudyRun(again, again.outstanding()).run(m_pool, {});
        QVERIFY(!status().hasEarlierResults());
        QCOMPARE(status().filesOf({0, 1, 1}).results().size(), 2U);
    }

    void stopAndAFailedWriteBothResume()
    {
        std::stop_source source;
        source.request_stop();
        StudyRun stopped(status(), status().outstanding());
        QVERIFY_THROWS_EXCEPTION(Cancelled, stopped.run(m_pool, source.get_token()));
        makeFolder(resultPath("knn", "testResample1.csv"));
        QVERIFY_THROWS_EXCEPTION(Error, run());
        QVERIFY(status().counts().done >= 3 && status().counts().failed == 0);
        QDir().rmdir(resultPath("knn", "testResample1.csv"));
        QCOMPARE(run().counts().done, 18);
    }

    void failuresAreListedAndTheRestGoOn()
    {
        m_scratch->write("data/broken.csv", "x,y\n1,same\n2,same\n");
        makeFolder(resultPath("knn", ""));
        const QByteArray theirs = "a,knn,TEST\n\n1.0\n0,0,,1,0,0\n";
        writeFile(resultPath("knn", "testResample2.csv"), theirs);
        const StudyStatus after = run();
        QVERIFY(after.counts().done == 17 && after.counts().failed == 10);
        QCOMPARE(after.failures().rows.front().mid(0, 3), (QStringList{"a", "knn", "2"}));
        QCOMPARE(readWholeFile(resultPath("knn", "testResample2.csv")), theirs);

        m_study.members << "stump";
        m_study.ensembles = {{"Whole", {"c45", "knn"}}, {"Lacking", {"c45", "stump"}}};
        const Analysis analysis = analyse(status(), m_pool);
        QCOMPARE(analysis.resampleCount(classifierNamed(analysis, "Whole")), 5);
        QCOMPARE(analysis.resampleCount(classifierNamed(analysis, "c45")), 6);
        for (const char* words : {"Lacking is left out", "Left out: broken", "Only 2 of 3 resamples: a"})
            QVERIFY2(analysis.leftOut.join(' ').contains(words), words);
    }

    void aRecordedFailureHoldsOnlyForItsSettings()
    {
        const StudyMember member = classifiersOf(m_study).members.front();
        const JobFiles files(member, "a", 0);
        files.writeFailure({.data = "print"}, "No memory.");
        QCOMPARE(files.failure({.data = "print"}).cause, "No memory.");
        QCOMPARE(files.failure({.data = "other"}).state, JobState::Waiting);
    }

    void importedMembersMustShowTheStudysRows()
    {
        run();
        QDir().rename(m_study.results + "/knn", m_study.results + "/Theirs");
        m_study.members.removeOne("knn");
        m_study.imported = QStringList{m_study.results + "/Theirs"};
        QCOMPARE(analyse(status(), m_pool).scope(), "2 datasets, 3 resamples each");
        const QString path = resultPath("Theirs", "testResample0.csv");
        writeFile(path, readWholeFile(path).replace(",,row ", ",,"));
        QVERIFY(analyse(status(), m_pool).leftOut.join(' ').contains("another tool draws other resamples"));

        m_study = {.imported = {m_study.results + "/Theirs", m_study.results + "/c45"}, .resamples = 3};
        const Analysis alone = analyse(status(), m_pool);
        QVERIFY(alone.resampleCount(0) == 5 && alone.resampleCount(1) == 6);
        const Imported combined = importPredictions(m_scratch->path("results"), "a", {"Theirs", "c45"});
        QVERIFY(combined.set.plan->splitCount() == 2 && combined.warnings.first().contains("left out: 0."));
    }

    void aRivalNeedsNoTrainingFilesAndMayOrderItsClassesOtherwise()
    {
        run();
        for (const char* dataset : {"a", "b"}) {
            for (int resample = 0; resample < m_study.resamples; ++resample) {
                PredictionFile file = readFilePair(m_study.results + "/knn", dataset, resample).test;
                for (int i = 0; i < file.probabilities.rows(); ++i) {
                    file.labels[i] = (file.labels[i] + 2) % 3;
                    const std::span<float> row = file.probabilities.row(i);
                    std::rotate(row.begin(), row.begin() + 1, row.end());
                }
                const QString folder = predictionFolder(m_scratch->path("Theirs"), dataset);
                makeFolder(folder);
                writePredictionFile(folder + '/' + predictionFileName(Part::Test, resample), file);
            }
        }
        m_study.imported = QStringList{m_scratch->path("Theirs")};
        const Analysis analysis = analyse(status(), m_pool);
        const ScoreTable both = chosenSet(analysis, {"Theirs", "knn"}).table(analysis, Metric::Nll);
        QVERIFY(both.datasetCount() == 2 && both.columns[0].scores == both.columns[1].scores);
        QVERIFY(analysis.leftOut.join(' ').startsWith("Ensemble is left out"));

        m_study = {.imported = m_study.imported, .resamples = 3};
        QCOMPARE(analyse(status(), m_pool).table({0}, Metric::Nll).columns[0].scores, both.columns[0].scores);
    }

    void anUnfinishedRivalChangesNoOtherComparison()
    {
        m_study.ensembles = {{"Trio", std::exchange(m_study.members, {})}};
        const auto trio = [this] {
            const Analysis analysis = analyse(status(), m_pool);
            return chosenSet(analysis, {"Trio", "c45", "knn"}).table(analysis, Metric::Nll);
        };
        run();
        const ScoreTable before = trio();
        m_study.ensembles.insert(m_study.ensembles.begin(), {"Pair", {"stump", "knn"}});
        StudyRun(status(), {status().outstanding().front()}).run(m_pool, {});
        QCOMPARE(trio().toTextTable().rows, before.toTextTable().rows);
        QVERIFY(trio().columns[1].ink == before.columns[1].ink && trio().columns[2].ink == before.columns[2].ink);
        const Analysis analysis = analyse(status(), m_pool);
        const ScoreTable paired = chosenSet(analysis, {"Trio", "stump"}).table(analysis, Metric::Nll);
        QVERIFY(paired.datasetCount() == 1 && paired.columns[0].resamples[0].size() == 1);
        QCOMPARE(summaryTable(analysis).rows.front().last(), "1 of 6");
        QVERIFY(!studyReport(analysis, m_study, {.metrics = {Metric::Accuracy}}).blocks.empty());
    }

    void anEnsembleWithAnUntimedMemberStaysOnTheCostChart()
    {
        run();
        QDir().rename(m_study.results + "/knn", m_scratch->path("Theirs"));
        for (QDirIterator file(m_scratch->path("Theirs"), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            const QString path = file.next();
            writeFile(path, readWholeFile(path).replace("MICROSECONDS", ""));
        }
        m_study.members.removeOne("knn");
        m_study.imported = QStringList{m_scratch->path("Theirs")};
        const Chart chart = scoreAgainstTimeChart(analyse(status(), m_pool), Metric::Accuracy);
        QCOMPARE(std::get<Note>(chart.panels[0].marks[1]).text, "Ensemble (at least)");
        QVERIFY(chart.subtitle.endsWith("No time is recorded for Theirs"));
    }

    void anEditedPresetLosesItsName()
    {
        QCOMPARE(nameAfterEditing({"CAWPE-S", spelledOut("cawpe-s")}), "CAWPE-S");
        QCOMPARE(nameAfterEditing({"CAWPE-S", spelledOut("cawpe-s") << "qda"}), "CAWPE-S (edited)");
        QCOMPARE(nameAfterEditing({"Mine", {"knn", "qda"}}), "Mine");
    }

    void warningsAboutTheDataOpenTheReport()
    {
        QString text = "x,tell,kind\n";
        for (int row = 0; row < 80; ++row)
            text += fill("%1,%2,%3\n", row * 37 % 101 / 10.0, row % 2 ? "sent" : "kept", row % 2 ? "up" : "down");
        m_study.datasets = {{.path = m_scratch->write("leak.csv", text.toUtf8()), .options = {{"target", {"kind"}}}}};
        const QString warning = run().dataWarnings().value(0);
        QVERIFY2(warning.startsWith("leak: ") && warning.contains("tell"), qPrintable(warning));
        const Report report = studyReport(analyse(status(), m_pool), m_study, {.metrics = {Metric::Accuracy}});
        QCOMPARE(std::get<Report::Heading>(report.blocks.front()).text, "Findings");
        QCOMPARE(std::ranges::count(report.all<Report::Paragraph>(), warning, &Report::Paragraph::text), 1);
    }

    void batchesCoverEachOutstandingJobOnce()
    {
        const StudyStatus waiting = status();
        for (const int count : {1, 4, 50}) {
            const std::vector<Batch> batches = batchJobs(waiting, count);
            QVERIFY(std::ssize(batches) <= count && std::ssize(batches) >= std::min(count, 4));
            std::vector<Job> jobs;
            for (const Batch& batch : batches)
                std::ranges::copy(jobsInRanges(waiting, batch.ranges), std::back_inserter(jobs));
            QVERIFY(std::ranges::is_permutation(jobs, waiting.outstanding()));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, jobsInRanges(waiting, {"a/knn/0-3"}));
    }

    void everyFigureIsDrawnAndNamedOnce()
    {
        m_study.combiners << "mv";
        const Analysis analysis = analyse(run(), m_pool);
        QStringList ids;
        for (const Report::Figure& figure :
             studyReport(analysis, m_study, {.metrics = {Metric::Auc, Metric::Nll}}).all<Report::Figure>()) {
            QVERIFY2(!figure.chart.panels.empty(), qPrintable(figure.id));
            ids << figure.id;
        }
        QCOMPARE(ids.removeDuplicates(), 0);
        QVERIFY(ids.contains("nll-combiners-1-ranks") && ids.contains("auc-ensemble-1-ablation"));

        const AnalysedEnsemble& ensemble = analysis.ensembles.front();
        const ScoreTable ends = analysis.table({ensemble.byAlpha.front(), ensemble.byCombiner["mc"],
                                                ensemble.byAlpha.back(), ensemble.byCombiner["pick-best"]},
                                               Metric::Nll);
        QVERIFY(ends.columns[0].scores == ends.columns[1].scores && ends.columns[2].scores == ends.columns[3].scores);
    }
};

QTEST_GUILESS_MAIN(StudyTest)
#include "study_test.moc"
