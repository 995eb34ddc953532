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
        for (const Metric metric : AllMetrics) {
            QCOMPARE(out["members"]["cart#2"][metricId(metric)].toDouble(), score(*set.plan, metric, stump.test));
            QCOMPARE(out["combiners"]["cawpe"][metricId(metric)].toDouble(),
                     score(*set.plan, metric, blendCases(set, 2)));
        }
        QCOMPARE(out["members"]["cart#2"]["train_accuracy"].toDouble(),
                 stump.assess(*set.plan, {})->meanTrainingScore());
        QCOMPARE(out["members"]["cart#2"]["weight"].toDouble(), meanWeights(set, {.alpha = 2})[2]);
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
