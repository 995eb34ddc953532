#include "core/metrics/curves.h"
#include "core/metrics/diversity.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class CurvesTest : public QObject {
    Q_OBJECT

private slots:
    void tiedScoresMakeOneStep()
    {
        const Matrix p = matrixOf({{0.9F, 0.1F}, {0.5F, 0.5F}, {0.5F, 0.5F}, {0.1F, 0.9F}});
        const std::vector labels{0, 0, 1, 1};
        const ThresholdSweep sweep({labels, p}, 0);
        QCOMPARE(sweep.roc().x, (std::vector<double>{0, 0, 0.5, 1}));
        QCOMPARE(sweep.roc().y, (std::vector<double>{0, 0.5, 1, 1}));
        QCOMPARE(sweep.precisionRecall().y, (std::vector<double>{1, 2.0 / 3, 0.5}));
        QCOMPARE(sweep.gains().x, (std::vector<double>{0, 0.25, 0.75, 1}));
        QCOMPARE(sweep.gains().y, (std::vector<double>{0, 0.5, 1, 1}));
        QVERIFY(near(sweep.averagePrecision(), 0.5 * 1 + 0.5 * 2 / 3));
    }

    void smallReliabilityBinsAreJoined()
    {
        const Matrix p = matrixOf({{0.55F, 0.45F}, {0.35F, 0.65F}, {0.92F, 0.08F}, {1, 0}});
        const std::vector labels{0, 1, 0, 0};
        const Curve curve = reliability({labels, p}, 0, 10, 2);
        QCOMPARE(curve.y, (std::vector<double>{0.5, 1}));
        QVERIFY(near(curve.x[0], 0.45) && near(curve.x[1], 0.96));
    }

    void disagreementAndEntropy()
    {
        const Votes votes{{0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 2}};
        const Matrix shares = pairwiseDisagreement(votes);
        QCOMPARE(shares, matrixOf({{0, 0.25F, 0.5F}, {0.25F, 0, 0.5F}, {0.5F, 0.5F, 0}}));
        QVERIFY(near(meanDisagreement(shares), 1.25 / 3));
        QVERIFY(near(voteEntropy(votes, 3), (0.918296 + 1.584963) / 4));
    }

    void ambiguityIsTheGapBetweenMembersAndEnsemble()
    {
        const Matrix sure = matrixOf({{1, 0}});
        const Matrix wrong = matrixOf({{0.2F, 0.8F}});
        const std::vector<MatrixView> members{sure, wrong};
        const Ambiguity parts = decomposeAmbiguity(members, std::vector{0.75, 0.25}, std::vector{0});
        QVERIFY(near(parts.members, 0.25 * 2 * 0.64));
        QVERIFY(near(parts.ensemble, 2 * 0.04));
        QVERIFY(near(parts.ambiguity, 0.24));
    }
};

QTEST_GUILESS_MAIN(CurvesTest)
#include "curves_test.moc"
