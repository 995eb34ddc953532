#include "core/data/sampling.h"
#include "core/data/splitter.h"
#include "core/support/matrix.h"
#include "tests/support/fixtures.h"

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
};

QTEST_GUILESS_MAIN(SplitsTest)
#include "splits_test.moc"
