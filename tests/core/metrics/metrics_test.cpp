#include "core/metrics/metrics.h"
#include "core/statistics/intervals.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// Values that are not plain arithmetic come from scikit-learn's metrics and from scipy.stats.
class MetricsTest : public QObject {
    Q_OBJECT

    const std::vector<int> m_labels{0, 0, 0, 0, 1, 1, 1, 2, 2, 0};
    const Matrix m_probabilities = matrixOf({{0.7, 0.2, 0.1},
                                             {0.5, 0.25, 0.25},
                                             {0.25, 0.5, 0.25},
                                             {0.4, 0.4, 0.2},
                                             {0.25, 0.5, 0.25},
                                             {0.5, 0.25, 0.25},
                                             {0.1, 0.8, 0.1},
                                             {0.2, 0.2, 0.6},
                                             {0.5, 0.5, 0},
                                             {0.6, 0.1, 0.3}});

    double scoreOfFirst(int rows, Metric metric, const std::vector<int>& trainCounts = {2, 3, 5}) const
    {
        return pooledScore(metric, {{std::span(m_labels).first(rows), m_probabilities.view().slice(0, rows)}},
                           trainCounts);
    }

    static bool spans(Interval interval, double low, double high)
    {
        return near(interval.low, low) && near(interval.high, high);
    }

private slots:
    void scoresMatchReference()
    {
        QCOMPARE(scoreOfFirst(10, Metric::Accuracy), 0.7);
        QVERIFY(near(scoreOfFirst(10, Metric::BalancedAccuracy), 0.6555556));
        QVERIFY(near(scoreOfFirst(10, Metric::Auc), 0.6417143));
        QVERIFY(near(scoreOfFirst(10, Metric::Nll), 1.6276217));
        QCOMPARE(confusionCounts(m_labels, decisions(m_probabilities), 3),
                 (std::vector<std::vector<int>>{{4, 1, 0}, {1, 2, 0}, {1, 0, 1}}));
    }

    void countedScoresMatchReference()
    {
        const auto scoreOf = [&](Metric metric, const Goal& goal) {
            return pooledScore(metric, {{m_labels, m_probabilities}}, {}, goal);
        };
        QVERIFY(near(scoreOf(Metric::F1, {}), 0.6868687));
        QVERIFY(near(scoreOf(Metric::Mcc, {}), 0.5011933));
        QCOMPARE(scoreOf(Metric::Sensitivity, {.positive = 0}), 4.0 / 5);
        QCOMPARE(scoreOf(Metric::Specificity, {.positive = 0}), 3.0 / 5);
        QCOMPARE(scoreOf(Metric::Precision, {.positive = 0}), 4.0 / 6);
        QCOMPARE(scoreOf(Metric::Cost, {.costs = {1, 10, 100}}), 11.1);
    }

    /// The jackknife works the same influences out by leaving each row out.
    void influencesMatchTheJackknife()
    {
        constexpr int Count = 600;
        Rng rng(Seed{3});
        std::vector<int> labels;
        Matrix p(Count, 2);
        for (int row = 0; row < Count; ++row) {
            labels.push_back(rng.below(3) == 0);
            p(row, 1) = float(rng.below(12) + 5 * labels.back()) / 17;
            p(row, 0) = 1 - p(row, 1);
        }
        const std::vector counts{2, 1};
        for (const Metric metric : EveryMetric) {
            const std::vector<double> influences = rowInfluences(metric, {{labels, p}}, counts);
            const double whole = pooledScore(metric, {{labels, p}}, counts);
            for (int first = 0; first < 20; ++first) {
                std::vector<int> kept = indices(Count);
                kept.erase(kept.begin() + first);
                std::vector<int> others = labels;
                others.erase(others.begin() + first);
                const double change = whole - pooledScore(metric, {{others, pickRows(p, kept)}}, counts);
                QVERIFY2(near(influences[first], change, 1e-5 + 0.02 * std::abs(change)), qPrintable(metricId(metric)));
            }
        }
    }

    void aShareWithErrorsNeverReadsAsWhole()
    {
        QCOMPARE(formatShare(0.9999, 0), "99%");
        QCOMPARE(formatShare(0.99999), "99.9%");
        QCOMPARE(formatShare(0.0001), "0.1%");
        QCOMPARE(formatShare(1, 0), "100%");
    }

    void classesAbsentFromTheTestRowsAreLeftOut()
    {
        QVERIFY(near(scoreOfFirst(7, Metric::BalancedAccuracy), (3.0 / 4 + 2.0 / 3) / 2));
        QVERIFY(near(scoreOfFirst(7, Metric::Auc), (2 * 9.0 / 12 + 3 * 9.0 / 12) / 5));
        QVERIFY(std::isnan(scoreOfFirst(4, Metric::Auc)));
    }

    void tiedScoresEarnHalfCredit()
    {
        const Matrix p = matrixOf({{0.1, 0.9}, {0.5, 0.5}, {0.5, 0.5}, {0.9, 0.1}});
        const std::vector labels{1, 1, 0, 0};
        QCOMPARE(pooledScore(Metric::Auc, {{labels, p}}, std::vector{5, 3}), 0.875);
        QCOMPARE(pooledScore(Metric::Auc, {{labels, p}}, std::vector{3, 5}), 0.875);
        QCOMPARE(pooledScore(Metric::Auc, {{labels, Matrix(4, 2, 0.5)}}, std::vector{3, 5}), 0.5);
    }

    void aucRanksOnlyWithinAPart()
    {
        const Matrix low = matrixOf({{0.9, 0.1}, {0.8, 0.2}});
        const Matrix high = matrixOf({{0.2, 0.8}, {0.1, 0.9}});
        const std::vector labels{0, 1};
        QCOMPARE(pooledScore(Metric::Auc, {{labels, low}, {labels, high}}, std::vector{2, 2}), 1.0);
    }

    void nllIsCappedForTinyProbabilitiesToo()
    {
        const std::vector labels{0, 0};
        QVERIFY(near(pooledScore(Metric::Nll, {{labels, matrixOf({{0, 1}, {1e-20, 1}})}}, {}), 6.643856));
    }

    void wilsonMatchesReference()
    {
        QVERIFY(spans(wilsonInterval(0.81, 100), 0.7222115, 0.8748525));
        QVERIFY(spans(wilsonInterval(0, 10), 0, 0.2775328));
        QVERIFY(spans(wilsonInterval(1, 10), 1 - 0.2775328, 1));
    }

    void mcNemarMatchesReference()
    {
        QVERIFY(near(mcNemarP(12, 3), 0.03515625));
        QVERIFY(near(mcNemarP(480, 550), 0.0315085));
        QCOMPARE(mcNemarP(0, 0), 1.0);
        QCOMPARE(mcNemarP(0, 1), 1.0);
    }

    void pairedDifferenceMatchesReference()
    {
        std::vector<double> differences(100);
        QCOMPARE(pairedDifference(differences).p, 1.0);
        std::fill_n(differences.begin(), 12, 1);
        std::fill_n(differences.rbegin(), 3, -1);
        QVERIFY(spans(pairedDifference(differences).interval, 0.0157970, 0.1642030));
        QVERIFY(near(pairedDifference(differences).p, 0.0174438));
    }

    void tTestsMatchReference()
    {
        const std::vector values{0.02, -0.01, 0.03, 0.04, 0.01};
        QVERIFY(spans(correctedT(values, 0).interval, -0.0058839, 0.0418839));
        QVERIFY(near(correctedT(values, 0).p, 0.1045400));
        QVERIFY(spans(correctedT(values, 1).interval, -0.0405033, 0.0765033));
        QVERIFY(near(correctedT(values, 1).p, 0.4411128));
    }

    void tTestsSurviveNoSpread()
    {
        QCOMPARE(correctedT(std::vector{0.0, 0.0}, 1).p, 1.0);
        QCOMPARE(correctedT(std::vector{0.5, 0.5}, 1).p, 0.0);
        QVERIFY(std::isnan(correctedT(std::vector{0.5}, 1).interval.low));
        QVERIFY(std::isnan(correctedT({}, 1).interval.value));
    }
};

QTEST_GUILESS_MAIN(MetricsTest)
#include "metrics_test.moc"
