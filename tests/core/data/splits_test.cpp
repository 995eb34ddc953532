#include "core/data/sampling.h"
#include "core/data/splitter.h"
#include "core/evaluation/scores.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "core/statistics/intervals.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "tests/support/fixtures.h"

#include <QDate>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

std::vector<int> draws(int size, int below, Rng& rng)
{
    std::vector<int> values(size);
    std::ranges::generate(values, [&] { return rng.below(below); });
    return values;
}

/// Worked out from the facts alone, without mayPredict().
bool leaks(const RowFacts& facts, const std::vector<int>& train, const std::vector<int>& test)
{
    return std::ranges::any_of(train, [&](int a) {
        return std::ranges::any_of(test, [&](int b) {
            return a == b || (!facts.groups.empty() && facts.groups[a] == facts.groups[b]) ||
                   (!facts.times.empty() && facts.times[a] >= facts.times[b]);
        });
    });
}

} // namespace

class SplitsTest : public QObject {
    Q_OBJECT

private slots:
    void rowsWithoutFactsAreDealtClassByClass()
    {
        const Dataset data = blobs();
        QCOMPARE(Folds(Rows(data), 10, Seed{3}).foldOf(), stratifiedFolds(data.labels, 10, Seed{3}));
        const Partition parts = holdOut(data.labels, {}, 0.2, Seed{3});
        QCOMPARE(Rows(data, parts.test).classCounts(), std::vector({6, 6, 6}));
        QCOMPARE(parts.train.size(), 72U);
    }

    void noFoldLeaksAGroupOrTheFuture()
    {
        Rng rng(Seed{1});
        for (int trial = 0; trial < 300; ++trial) {
            const int size = 1 + rng.below(60);
            const std::vector<int> labels = draws(size, 3, rng);
            const RowFacts facts{.groups = draws(trial % 2 == 0 ? size : 0, 1 + rng.below(40), rng),
                                 .times = draws(trial % 4 < 2 ? size : 0, 1 + rng.below(40), rng)};
            const Folds folds(labels, facts, 2 + rng.below(9), Seed{rng.next()});
            std::size_t tested = 0;
            for (int fold = 0; fold < folds.count(); ++fold) {
                QVERIFY(!folds.test(fold).empty());
                QVERIFY(!leaks(facts, folds.train(fold), folds.test(fold)));
                tested += folds.test(fold).size();
            }
            QCOMPARE(tested, facts.times.empty() ? labels.size() : folds.heldOut().size());
            const Partition parts = holdOut(labels, facts, rng.uniform(0.1, 0.9), Seed{rng.next()});
            QVERIFY(!leaks(facts, parts.train, parts.test));
            const std::vector<int> bag = draws(3, size, rng);
            std::vector<int> expected = indices(size);
            std::erase_if(expected, [&](int row) { return leaks(facts, bag, {row}); });
            QCOMPARE(outOfBag(facts, size, bag), expected);
            QCOMPARE(mayPredict(facts, bag[0], bag[1]), !leaks(facts, {bag[0]}, {bag[1]}));
        }
    }

    void groupsAreStratified()
    {
        Dataset data = blobs({.rows = 120, .classes = 2});
        for (int row = 0; row < 120; ++row)
            data.facts.groups.push_back(row % 40);
        const Folds folds(Rows(data), 10, Seed{2});
        for (int fold = 0; fold < 10; ++fold)
            QCOMPARE(Rows(data, folds.test(fold)).classCounts(), std::vector({6, 6}));
        QCOMPARE(Rows(data, holdOut(data.labels, data.facts, 0.25, Seed{2}).test).classCounts(), std::vector({15, 15}));
    }

    void timeIsCutIntoEqualBlocks()
    {
        const std::vector<int> labels(8);
        const RowFacts facts{.times = {7, 6, 5, 4, 3, 2, 1, 0}};
        QCOMPARE(Folds(labels, facts, 3, {}).foldOf(), std::vector({2, 2, 1, 1, 0, 0, -1, -1}));
        QCOMPARE(holdOut(labels, facts, 0.25, {}).test, std::vector({0, 1}));
    }

    void leavingOneOutKeepsTheBaselineAtChance()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 30})), {.kind = Protocol::Kind::LeaveOneOut}, 0);
        QCOMPARE(plan->splitCount(), 30);
        QVERIFY(near(Scorer(*plan, {}).baseline(Metric::Accuracy), 1.0 / 3));
    }

    void everyProtocolRespectsTheFacts()
    {
        using enum Protocol::Kind;
        Rng rng(Seed{10});
        for (int shape = 0; shape < 4; ++shape) {
            Dataset data = blobs({.rows = 120});
            const bool isOrdered = shape % 2 == 1;
            (isOrdered ? data.facts.times : data.facts.groups) = draws(120, 30, rng);
            data.givenTrainRows = shape < 2 ? 0 : 80;
            std::vector<Protocol> protocols{
                {}, {.count = 3}, {.kind = Resamples, .count = 4}, {.kind = Resamples, .count = 2, .testShare = 0.2}};
            if (isOrdered)
                QVERIFY_THROWS_EXCEPTION(InputError, Plan::make(shared(data), {.repeats = 2}, 0));
            else
                protocols.insert(protocols.end(), {{.repeats = 3}, {.kind = LeaveOneOut}});
            for (const Protocol protocol : protocols) {
                const PlanPtr plan = Plan::make(shared(data), protocol, 1);
                for (int index = 0; index < plan->splitCount(); ++index) {
                    const Split& split = plan->splits()[index];
                    const bool isGiven = data.givenTrainRows > 0 && split.train == indices(80);
                    QVERIFY(isGiven || !leaks(data.facts, split.train, split.test));
                    const Folds inner = plan->innerFolds(index);
                    for (int fold = 0; fold < inner.count(); ++fold)
                        QVERIFY(!leaks(data.facts.withRows(split.train), inner.train(fold), inner.test(fold)));
                }
            }
        }
    }

    void innerPredictionsComeFromTheInnerFolds()
    {
        Dataset timed = blobs({.separation = 1});
        timed.facts.times = indices(timed.rowCount());
        for (const PredictionSet& set :
             {evaluate(shared(blobs({.separation = 1})), "naive-bayes", {.count = 5, .repeats = 2}),
              evaluate(shared(timed), "naive-bayes", {.count = 3})}) {
            const int split = set.plan->splitCount() - 2;
            const Rows train = set.plan->trainRows(split);
            const Folds inner = set.plan->innerFolds(split);
            const MemberProbabilities predicted = set.trainProbabilities(split);
            QCOMPARE(predicted.rows.indices(), train.subset(inner.heldOut()).indices());
            for (int i = 0; const int position : inner.heldOut()) {
                const ModelPtr model =
                    createLearner({"naive-bayes"})->fit(train.subset(inner.train(inner.foldOf()[position])), {}, {});
                QVERIFY(near(predicted.members[0].row(i++)[0],
                             model->predict(train.subset(std::array{position}), {})(0, 0)));
            }
        }
    }

    void intervalsOverSubjectsCoverTheTruth()
    {
        Rng rng(Seed{11});
        const int trials = 1000;
        for (const int subjects : {8, 20, 60}) {
            for (const double truth : {0.6, 0.9}) {
                int covered = 0;
                int coveredByRows = 0;
                for (int trial = 0; trial < trials; ++trial) {
                    std::vector<double> hits;
                    std::vector<int> clusters;
                    for (int subject = 0; subject < subjects; ++subject) {
                        const bool usual = rng.uniform() < truth;
                        for (int row = 2 + rng.below(12); row > 0; --row) {
                            hits.push_back(rng.uniform() < 0.8 ? usual : rng.uniform() < truth);
                            clusters.push_back(subject);
                        }
                    }
                    const auto covers = [&](Interval interval) {
                        return interval.low <= truth && truth <= interval.high;
                    };
                    std::vector<double> influences = hits;
                    for (const double share = mean(hits); double& influence : influences)
                        influence = (influence - share) / double(hits.size());
                    covered += covers(Spread::of(influences, clusters).aroundShare(mean(hits), int(hits.size())));
                    coveredByRows += covers(wilsonInterval(mean(hits), double(hits.size())));
                }
                QVERIFY(covered > 0.92 * trials && coveredByRows < 0.7 * trials);
            }
        }
    }

    void intervalsOverTimeCoverTheTruth()
    {
        Dataset data = blobs({.rows = 550, .classes = 2});
        data.facts.times = indices(data.rowCount());
        const PlanPtr plan = Plan::make(shared(data), {}, 0);
        const Matrix unused(plan->caseCount(), 2, 0.5F);
        const double truth = 0.75;
        const int trials = 400;
        Rng rng(Seed{14});
        int covered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<int> decided;
            bool isRight = false;
            for (const int label : plan->caseLabels()) {
                if (decided.empty() || rng.below(10) == 0)
                    isRight = rng.uniform() < truth;
                decided.push_back(isRight ? label : 1 - label);
            }
            const Interval interval = Scorer(*plan, {}).interval(Metric::Accuracy, {unused, decided});
            covered += interval.low <= truth && truth <= interval.high;
        }
        QVERIFY2(covered > 0.92 * trials, qPrintable(QString::number(covered)));
    }
};

QTEST_GUILESS_MAIN(SplitsTest)
#include "splits_test.moc"
