#include "core/combiners/combiners.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "core/learners/series/series_set.h"
#include "tests/support/fixtures.h"

#include <QJsonArray>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// `cawpe evaluate`, as a script sees it.
class EvaluateTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const Dataset m_data = blobs({.rows = 60, .separation = 1});
    const QString m_file = m_scratch.writeCsv("blobs.csv", m_data);

    CommandResult run(const QString& options) const
    {
        return runCawpe(QStringList{"evaluate", m_file} + options.split(' ', Qt::SkipEmptyParts));
    }

    QJsonValue json(const QString& options) const { return run(options + " --json").json(); }

private slots:
    void jsonHoldsTheCoresNumbers()
    {
        const QJsonValue out = json("--members naive-bayes,cart,cart:depth=1 --alpha 2 --folds 5 --seed 7");
        const PredictionSet set =
            evaluate(shared(m_data), "naive-bayes,cart,cart:depth=1", {Protocol::Kind::CrossValidation, 5}, 7);
        QCOMPARE(out["data"]["rows"].toInt(), 60);
        QVERIFY(out["seconds"].toDouble() > 0);
        QCOMPARE(out["members"].toObject().keys(), (QStringList{"cart", "cart#2", "naive-bayes"}));
        QCOMPARE(out["combiners"].toObject().keys(), QStringList{"cawpe"});
        const Predictions& stump = *set.members[2].predictions;
        for (const Metric metric : PaperMetrics) {
            QCOMPARE(out["members"]["cart#2"][metricId(metric)].toDouble(), score(*set.plan, metric, stump.test));
            QCOMPARE(out["combiners"]["cawpe"][metricId(metric)].toDouble(),
                     score(*set.plan, metric, blendCases(set, 2)));
        }
        QCOMPARE(out["members"]["cart#2"]["train_accuracy"].toDouble(),
                 stump.assess(*set.plan, {})->meanTrainingScore());
        QCOMPARE(out["members"]["cart#2"]["weight"].toDouble(), meanWeights(set, {.alpha = 2})[2]);
    }

    void everyProtocolHasItsOptions()
    {
        const auto protocol = [&](const QString& options) {
            return json("--members stump " + options)["protocol"].toString();
        };
        QCOMPARE(protocol("--folds 5 --repeats 2"), "5-fold cross-validation, repeated 2 times");
        QCOMPARE(protocol("--holdout 0.2"), "a hold-out of 20%");
        QCOMPARE(protocol("--holdout 0.2 --resamples 3 --split time"), "3 hold-outs of 20% in time order");
        QCOMPARE(protocol("--leave-one-out"), "leave-one-out");
        QCOMPARE(json("--members stump")["split"].toString(), "random");
        for (const char* bad : {"--holdout 1", "--holdout 0.2 --folds 3", "--split group", "--split time --repeats 2",
                                "--where x", "--cut a"})
            QCOMPARE(run(bad).status, 2);
    }

    void aProjectInTimeOrderPredictsAndKeepsItsRepairs()
    {
        const QString project = m_scratch.path("timed.cawpe");
        const QStringList& names = m_data.classes;
        const QJsonValue out =
            json("--members naive-bayes,random-forest:trees=5 --combiners all --split time --drop-lines 2,5-7 "
                 "--rename-classes " +
                 names[0] + ',' + names[1] + ",both --save " + project);
        QCOMPARE(out["split"].toString(), "time");
        QCOMPARE(out["data"]["rows"].toInt(), 56);
        QCOMPARE(out["data"]["classes"].toArray(), (QJsonArray{"both", names[2]}));
        const CommandResult predicted = runCawpe({"predict", project, m_file});
        QCOMPARE(predicted.status, 0);
        QCOMPARE(predicted.out.count('\n'), 61);
        QVERIFY(!predicted.err.contains("cannot be predicted"));
    }

    void repeatedTestRowsAreLeftOutOfASecondScore()
    {
        const Dataset both = blobs({.rows = 90, .separation = 1});
        std::vector<int> rows = indices(90);
        const auto from = [&](const QString& name, int first, int end) {
            return m_scratch.writeCsv(name, both.withRows({rows.begin() + first, rows.begin() + end}));
        };
        const auto tested = [&](const QString& file) {
            return runCawpe({"evaluate", from("train.csv", 0, 60), "--test", file, "--members", "knn:k=1", "--json"})
                .json();
        };
        const QJsonObject overlapping = tested(from("overlapping.csv", 50, 90));
        const QJsonObject fresh = tested(from("fresh.csv", 60, 90));
        QCOMPARE(overlapping["repeated_test_rows"]["count"].toInt(), 10);
        QCOMPARE(overlapping["repeated_test_rows"]["score_without"], fresh["combiners"]["cawpe"]["accuracy"]);
        QVERIFY(!fresh.contains("repeated_test_rows"));
    }

    void everyCombinerIsScoredWhateverTheThreads()
    {
        const QString options = "--members naive-bayes,random-forest:trees=5 --resamples 3 --combiners all --threads ";
        const QJsonValue one = json(options + "1");
        QCOMPARE(one["combiners"].toObject().size(), std::ssize(combinerSpecs()));
        QCOMPARE(json(options + "5")["combiners"], one["combiners"]);
        QVERIFY(json(options + "1 --seed 1")["combiners"] != one["combiners"]);
    }

    void infinityAndUndefinedScoresAreValidJson()
    {
        // With one row a fold, no two rows can be ranked.
        const QString few = m_scratch.writeCsv("few.csv", blobs({.rows = 10, .classes = 2}));
        const QJsonValue out = runCawpe({"evaluate", few, "--members", "cart", "--alpha", "inf", "--json"}).json();
        QCOMPARE(out["alpha"].toString(), "inf");
        QCOMPARE(out["alpha_curve"].toArray().last()["alpha"].toString(), "inf");
        QVERIFY(out["members"]["cart"]["auc"].isNull());
    }

    void aTestFileIsOnlyTestedOn()
    {
        Dataset shifted = blobs({.rows = 30, .separation = 50, .seed = 2});
        for (int& label : shifted.labels)
            label = (label + 1) % 3;
        const QJsonValue out =
            runCawpe({"evaluate", m_scratch.writeCsv("train.csv", blobs({.separation = 50})), "--test",
                      m_scratch.writeCsv("test.csv", shifted), "--members", "naive-bayes", "--json"})
                .json();
        QCOMPARE(out["members"]["naive-bayes"]["train_accuracy"], 1.0);
        QCOMPARE(out["members"]["naive-bayes"]["accuracy"], 0.0);
    }

    void aFailingMemberLeavesTheOthersRunning()
    {
        const QString wide =
            m_scratch.writeCsv("wide.csv", blobs({.rows = 6, .classes = 2, .features = MostSeriesPoints + 1}));
        const CommandResult result =
            runCawpe({"evaluate", wide, "--members", "dtw,naive-bayes", "--folds", "2", "--json"});
        const QJsonValue out = result.json();
        QCOMPARE(result.status, 0);
        QVERIFY(result.err.contains("dtw failed"));
        QVERIFY(out["members"]["dtw"]["error"].toString().contains("points"));
        QCOMPARE(out["members"]["naive-bayes"]["weight"], 1.0);
        QCOMPARE(out["combiners"]["cawpe"]["nll"], out["members"]["naive-bayes"]["nll"]);

        const CommandResult alone = runCawpe({"evaluate", wide, "--members", "dtw", "--json"});
        QCOMPARE(alone.status, 1);
        QCOMPARE(alone.out, "");
    }

    void theTableNamesProtocolAndBaseline()
    {
        const CommandResult result = run("--members cart --combiners mv");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.err, "");
        for (const char* expected : {"10-fold cross-validation", "33.3%", "\ncart ", "\nmv "})
            QVERIFY2(result.out.contains(expected), expected);
    }

    void badUsageExitsWithTwo_data()
    {
        QTest::addColumn<QString>("named");
        for (const auto& [options, named] : {std::pair{"--members nothing", "nothing"},
                                             {"--members ,", "--members"},
                                             {"--members cart:height=3", "height"},
                                             {"--members cart:depth=-2", "depth"},
                                             {"--members bagging:base=nothing", "nothing"},
                                             {"--members cart --preset cawpe-s", "--preset"},
                                             {"--preset nothing", "nothing"},
                                             {"--combiners nothing", "nothing"},
                                             {"--combiners es:bags=0", "bags"},
                                             {"--alpha=-1", "--alpha"},
                                             {"--alpha nan", "--alpha"},
                                             {"--folds 1", "--folds"},
                                             {"--folds 5 --resamples 5", "--resamples"},
                                             {"--resamples 0", "--resamples"},
                                             {"--seed x", "--seed"},
                                             {"--threads 0", "--threads"},
                                             {"--test absent.csv", "absent.csv"},
                                             {"--colour red", "colour"},
                                             {"second.csv", "Usage"}})
            QTest::newRow(options) << named;
    }

    void badUsageExitsWithTwo()
    {
        QFETCH(QString, named);
        const CommandResult result = run(QString(QTest::currentDataTag()) + " --json");
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        QVERIFY2(result.err.contains(named), qPrintable(result.err));
    }
};

QTEST_GUILESS_MAIN(EvaluateTest)
#include "evaluate_test.moc"
