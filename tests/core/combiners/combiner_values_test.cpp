#include "core/combiners/model_tree.h"
#include "core/combiners/tuned_alpha.h"
#include "core/support/error.h"
#include "tests/core/combiners/poll.h"

#include <QTest>

#include <set>

using namespace cawpe;
using namespace cawpe::test;

/// Each combiner against values worked out by hand, with NumPy or with scikit-learn.
class CombinerValuesTest : public QObject {
    Q_OBJECT

    /// A member of two classes, from its probabilities of the first.
    static Matrix binary(const std::vector<float>& first)
    {
        std::vector<std::vector<float>> rows;
        for (const float p : first)
            rows.push_back({p, 1 - p});
        return matrixOf(rows);
    }

    /// The paper's Figure 1: accuracies 0.8, 0.5, 0.75, 0.6 and 0.9, and one case to classify.
    static std::pair<Poll, Poll> figureOne()
    {
        Poll train = pollOf(2, std::vector(20, 0));
        for (const int right : {16, 10, 15, 12, 18}) {
            std::vector<float> first(20, 0);
            std::fill_n(first.begin(), right, 1);
            train.members.push_back(binary(first));
        }
        return {train, pollOf(2, {0}, {binary({0.48}), binary({0.3}), binary({0.3}), binary({0.7}), binary({0.9})})};
    }

    /// Two members of three classes, by a formula that is easy to repeat in another language.
    static Poll patterned(int first, int count)
    {
        Poll poll{blobs({.rows = count})};
        for (int j = 0; j < 2; ++j) {
            Matrix& member = poll.members.emplace_back(count, 3);
            for (int r = first; r < first + count; ++r) {
                for (int c = 0; c < 3; ++c)
                    member(r - first, c) =
                        float(1 + (r * (7 + 2 * j) + c * (5 + 3 * j) + r * c * (j + 1) + r * r / 3) % 11 +
                              (4 - j) * (c == r % 3));
            }
            normaliseRows(member);
        }
        return poll;
    }

    /// Confusion matrices [[3, 1], [1, 1]] and [[2, 2], [0, 2]].
    static Poll confused()
    {
        return pollOf(2, {0, 0, 0, 0, 1, 1}, {binary({1, 1, 1, 0, 1, 0}), binary({1, 1, 0, 0, 0, 0})});
    }

    static ModelTree treeOn(const std::vector<float>& targets)
    {
        Matrix table(int(targets.size()), 2);
        for (int row = 0; row < table.rows(); ++row)
            std::ranges::copy(std::array{float(row), targets[row]}, table.row(row).begin());
        return {table, {indices(table.rows())}, {}};
    }

private slots:
    void fittedWeightsMakeTheTrainingRowsMostLikely()
    {
        // Each member is sure and right on its own rows, three and one. The likelihood w³(1 − w) peaks at 3/4.
        const Poll train = pollOf(2, std::vector(4, 0), {binary({1, 1, 1, 0}), binary({0, 0, 0, 1})});
        QVERIFY(near(combine("cawpe-fit:prior=0", train, train)(0, 0), 0.75, 1e-5));
        // CAWPE's weights are 81 to 1, and count as five rows.
        QVERIFY(near(combine("cawpe-fit", train, train)(0, 0), (3 + 5 * 81.0 / 82) / 9, 1e-5));
    }

    void matchesFigureOne_data()
    {
        QTest::addColumn<double>("expected");
        QTest::newRow("mv") << 0.4;
        QTest::newRow("wmv") << 0.422535;
        QTest::newRow("ewmv") << 0.499109;
        QTest::newRow("mc") << 0.536;
        QTest::newRow("wmc") << 0.560282;
        QTest::newRow("cawpe") << 0.629835;
        QTest::newRow("pick-best") << 0.9;
    }

    void matchesFigureOne()
    {
        QFETCH(double, expected);
        const auto [train, test] = figureOne();
        QVERIFY(near(combine(QTest::currentDataTag(), train, test)(0, 0), expected));
    }

    void alphaRunsFromTheMeanToPickBest()
    {
        const auto [train, test] = figureOne();
        QVERIFY(combine("cawpe", train, test, 0) == combine("mc", train, test));
        QVERIFY(combine("cawpe", train, test, InfiniteAlpha) == test.members[4]);
        QVERIFY(combine("cawpe", train, test, 1e9) == test.members[4]);
        QVERIFY(combine("wmc", train, test, 9) == combine("cawpe", train, test, 1));
    }

    void weightsSurviveTheEdges()
    {
        using Values = std::vector<double>;
        QCOMPARE(cawpeWeights(Values{0, 0.5}, 0), (Values{0.5, 0.5}));
        QCOMPARE(cawpeWeights(Values{0, 0.5}, 4), (Values{0, 1}));
        QCOMPARE(cawpeWeights(Values{0, 0}, 4), (Values{0.5, 0.5}));
        QCOMPARE(cawpeWeights(Values{0.2, 0.7, 0.7}, InfiniteAlpha), (Values{0, 1, 0}));
        QVERIFY_THROWS_EXCEPTION(InputError, cawpeWeights(Values{0.5}, -1));
        QVERIFY_THROWS_EXCEPTION(InputError, cawpeWeights(Values{0.5}, NAN));
    }

    void recallWeighsEachVote()
    {
        // The votes are for class 0, recalled 3 times in 4, and for class 1, recalled always.
        const Poll test = pollOf(2, {0}, {binary({0.9}), binary({0.4})});
        QVERIFY(near(combine("rc", confused(), test)(0, 0), 0.75 / 1.75));
    }

    void naiveBayesMultipliesByThePrior()
    {
        const Poll test = pollOf(2, {0}, {binary({0.9}), binary({0.4})});
        const double first = 5.0 / 8 * 4 / 6 * 3 / 6;
        const double second = 3.0 / 8 * 2 / 4 * 3 / 4;
        QVERIFY(near(combine("nbc", confused(), test)(0, 0), first / (first + second)));
    }

    void selectionAddsWhileAccuracyRises()
    {
        // A gets 4 rows right, A + B gets 5 and A + A + B all 6. Adding C never helps.
        const Poll train = pollOf(2, std::vector(6, 0),
                                  {binary({0, 0, 0, 0, 0, 0}), binary({0.7, 0.9, 0.9, 0.9, 0.4, 0.4}),
                                   binary({0.2, 0.4, 0.4, 0.9, 0.9, 0.9})});
        const Poll test = pollOf(2, {0}, {binary({0.1}), binary({0.9}), binary({0.3})});
        QVERIFY(near(combine("es:share=1", train, test)(0, 0), (2 * 0.9 + 0.3) / 3));
    }

    void tunedAlphaBreaksTiesBothWays()
    {
        // The last row is right once (3/4)^alpha x 0.5 < 0.1, from 6 on. The first is lost only by the best alone.
        const Poll train = pollOf(2, std::vector(5, 0), {binary({0.499, 1, 1, 0.6, 0.6}), binary({1, 1, 1, 0.45, 0})});
        QCOMPARE(bestAlphas(train.predicted(), {}, {}), (std::vector<double>{6, 7, 8, 9, 10, 11, 12, 13, 14, 15}));
        QVERIFY(combine("cawpe-contie", train, train) == combine("cawpe", train, train, 6));
        std::set<float> drawn;
        for (std::uint64_t seed = 0; seed < 100; ++seed)
            drawn.insert(combine("cawpe-randtie", train, train, 4, seed)(4, 0));
        QCOMPARE(int(drawn.size()), 10);
        QCOMPARE(*drawn.begin(), combine("cawpe", train, train, 6)(4, 0));
    }

    /// The linear stackers' values come from solving afresh by pseudo-inverse at every drop.
    void stackersMatchReference_data()
    {
        QTest::addColumn<Matrix>("expected");
        QTest::newRow("smlr") << matrixOf(
            {{0.48913, 0.38735, 0.12352}, {0.26724, 0.67868, 0.05408}, {0.43188, 0, 0.56812}});
        QTest::newRow("smlre") << matrixOf(
            {{0.53566, 0.38713, 0.07721}, {0.20795, 0.73892, 0.05313}, {0.35275, 0, 0.64725}});
        QTest::newRow("stack-logistic") << matrixOf(
            {{0.42479, 0.35173, 0.22348}, {0.30141, 0.48249, 0.2161}, {0.37585, 0.16456, 0.45959}});
        QTest::newRow("stack-logistic:inputs=labels")
            << matrixOf({{0.46261, 0.40369, 0.13371}, {0.13576, 0.8068, 0.05745}, {0.15211, 0.07603, 0.77186}});
    }

    void stackersMatchReference()
    {
        QFETCH(Matrix, expected);
        QVERIFY(largestGap(combine(QTest::currentDataTag(), patterned(0, 60), patterned(60, 3)), expected) < 1e-3);
    }

    void featuresPassThroughEveryLayer()
    {
        const Poll train{blobs(), {Matrix(90, 3, 1.0F / 3)}};
        const Poll test{blobs({.seed = 2}), train.members};
        QVERIFY(largestGap(combine("stack-logistic", train, test), train.members.front()) < 1e-3);
        for (const char* recipe : {"stack-logistic:features=on", "stack-logistic:features=on:layers=2"})
            QCOMPARE(decisions(combine(recipe, train, test)), test.data.labels);
    }

    void laterLayersLearnFromHeldOutAnswers()
    {
        // Ten folds of ten rows are leave-one-out, so scikit-learn's cross_val_predict gives the same answers.
        const Matrix expected =
            matrixOf({{0.51554, 0.35741, 0.12704}, {0.563, 0.30994, 0.12706}, {0.33853, 0.25974, 0.40173}});
        QVERIFY(largestGap(combine("stack-logistic:layers=2:penalty=0.05", patterned(0, 10), patterned(60, 3)),
                           expected) < 0.01);
    }

    void modelTreeSmoothsAStep()
    {
        // Two pure leaves of 5 rows. The root's line is 0.5 + (x - 4.5) 12.5 / 82.5.
        const ModelTree tree = treeOn({0, 0, 0, 0, 0, 1, 1, 1, 1, 1});
        const auto line = [](double x) { return 0.5 + (x - 4.5) * 12.5 / 82.5; };
        QVERIFY(near(tree.predict(std::array{4.5F}), (5 * 0 + 15 * line(4.5)) / 20, 1e-5));
        QVERIFY(near(tree.predict(std::array{7.0F}), (5 * 1 + 15 * line(7)) / 20, 1e-5));
    }

    void modelTreePrunesNoise()
    {
        const ModelTree tree = treeOn({0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1});
        QCOMPARE(tree.predict(std::array{0.0F}), 0.5);
        QCOMPARE(tree.predict(std::array{11.0F}), 0.5);
    }

    void modelTreesLearnWhatNoLineCan()
    {
        // The member is right when it is sure and wrong when it is not.
        std::vector<float> first;
        std::vector<int> labels;
        for (int row = 0; row < 400; ++row) {
            first.push_back(float(row) / 400);
            labels.push_back((row / 100 + 1) % 2);
        }
        const Poll train = pollOf(2, labels, {binary(first)});
        const Poll test = pollOf(2, {1, 0, 1, 0}, {binary({0.1, 0.4, 0.6, 0.9})});
        QCOMPARE(decisions(combine("smm5", train, test)), test.data.labels);
        QCOMPARE(decisions(combine("smlr", train, test)), (std::vector{1, 1, 0, 0}));
    }
};

QTEST_GUILESS_MAIN(CombinerValuesTest)
#include "combiner_values_test.moc"
