#include "core/learners/description.h"
#include "core/learners/trees/distinct_ranks.h"
#include "core/learners/trees/regression_tree.h"
#include "tests/support/fixtures.h"
#include "tests/support/one_feature.h"

#include <QTest>

#include <set>

using namespace cawpe;
using namespace cawpe::test;

namespace {

double gini(const std::vector<double>& weights)
{
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    return total == 0 ? 0 : total - std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0) / total;
}

/// The least Gini cost of any threshold or category, with the missing cells on either side, by trying them all.
double leastCost(const Dataset& data)
{
    const Column& column = *data.features.front();
    double least = data.rowCount();
    for (int pivot = 0; pivot < data.rowCount(); ++pivot) {
        for (const bool missingGoLeft : {false, true}) {
            std::vector sides(2, std::vector<double>(data.classCount()));
            for (int row = 0; row < data.rowCount(); ++row) {
                const bool fits = column.isCategorical() ? column[row] == column[pivot] : column[row] <= column[pivot];
                ++sides[column.isMissing(row) ? missingGoLeft : fits][data.labels[row]];
            }
            least = std::min(least, gini(sides[0]) + gini(sides[1]));
        }
    }
    return least;
}

} // namespace

class TreesTest : public QObject {
    Q_OBJECT

    static void addSplitters()
    {
        QTest::addColumn<QString>("recipe");
        for (const char* recipe : {"c45", "cart", "rep-tree", "random-forest:trees=20", "extra-trees:trees=20",
                                   "adaboost", "logitboost", "gradient-boosting", "xgboost:rounds=50"})
            QTest::newRow(recipe) << QString(recipe);
    }

private slots:
    void stumpFindsTheBestSplit()
    {
        Rng rng(Seed{1});
        for (int trial = 0; trial < 60; ++trial) {
            Dataset data = blobs({.rows = 150, .classes = 2 + trial % 5});
            const int distinct = trial % 3 == 0 ? 6 : 400;
            std::vector<double> values(150);
            for (double& value : values)
                value = rng.below(10) < trial % 4 ? Missing : rng.below(distinct);
            data.features = {trial % 6 == 0 ? Column::categorical("x", {"a", "b", "c", "d", "e", "f"}, values)
                                            : Column::numeric("x", values)};
            // Over its own rows, a tree's Gini cost is the probability that it gives to wrong classes.
            const Matrix p = predict(fit("stump", data), data);
            double cost = 0;
            for (int row = 0; row < 150; ++row)
                cost += 1 - p(row, data.labels[row]);
            QVERIFY(near(cost, leastCost(data), 1e-4));
        }
    }

    void distinctRanksAreSortedAtAnyDensity()
    {
        Rng rng(Seed{1});
        DistinctRanks distinct;
        for (const int limit : {0, 63, 64, 700, 4095, 4096, 300000}) {
            for (const int count : {1, 5, 90, 2000}) {
                std::vector<int> ranks(count, limit);
                std::generate(ranks.begin() + 1, ranks.end(), [&] { return rng.below(limit + 1); });
                QVERIFY(std::ranges::equal(distinct.of(ranks, limit), std::set(ranks.begin(), ranks.end())));
            }
        }
    }

    void splitsEnormousAndTinyValues_data() { addSplitters(); }
    void splitsEnormousAndTinyValues()
    {
        QFETCH(QString, recipe);
        for (const std::vector<double>& values :
             {std::vector{-1.7e308, 1.6e308, 1.7e308}, {1e-300, 2e-300, 3e-300}, {1e15, 1e15 + 0.125, 1e15 + 0.25}}) {
            const Dataset data = numbers(repeated(values, 20), repeated<int>({0, 1, 2}, 20));
            QCOMPARE(accuracyOn(*fit(recipe, data), data), 1.0);
        }
    }

    void splitsCategories_data() { addSplitters(); }
    void splitsCategories()
    {
        QFETCH(QString, recipe);
        const auto colours = [](std::vector<double> codes) {
            return Column::categorical("colour", {"red", "unseen", "green", "blue"}, std::move(codes));
        };
        const Dataset data =
            oneColumn(colours(repeated<double>({0, 2, 3, 0, 3}, 20)), repeated<int>({0, 1, 0, 0, 0}, 20));
        const ModelPtr model = fit(recipe, data);
        QCOMPARE(accuracyOn(*model, data), 1.0);
        QCOMPARE(accuracyOn(*model, oneColumn(colours({1}), {0})), 1.0);
    }

    void learnsFromMissingness_data() { addSplitters(); }
    void learnsFromMissingness()
    {
        QFETCH(QString, recipe);
        const Dataset data = numbers(repeated<double>({1, 2, 2, 2, Missing}, 20), repeated<int>({0, 1, 1, 1, 0}, 20));
        QCOMPARE(accuracyOn(*fit(recipe, data), data), 1.0);
        for (const ColumnPtr& column : {Column::numeric("x", repeated<double>({1, 1, Missing}, 30)),
                                        Column::categorical("x", {"x"}, repeated<double>({0, 0, Missing}, 30)),
                                        Column::categorical("x", {"x", "y"}, repeated<double>({0, 1, Missing}, 30))}) {
            const Dataset ticked = oneColumn(column, repeated<int>({0, 0, 1}, 30));
            QCOMPARE(accuracyOn(*fit(recipe, ticked), ticked), 1.0);
        }
    }

    void quinlanSharesABlankAmongTheBranches()
    {
        const Dataset data = numbers(repeated<double>({1, 2, 2, 2, Missing}, 20), repeated<int>({0, 1, 1, 1, 0}, 20));
        // The heavier branch outvotes the truth.
        QCOMPARE(accuracyOn(*fit("c45:blanks=off", data), data), 0.8);
    }

    void treesDescribeTheirTestsAndCounts()
    {
        const Dataset data = numbers(repeated<double>({1, 3, 3, Missing}, 20), repeated<int>({0, 1, 1, 2}, 20));
        const DescriptionRequest request{.train = Rows(data), .heldOut = Rows(data, {3})};
        const auto leavesOf = [&](const char* recipe) {
            QStringList leaves;
            for (const ModelDescription::TreeNode& node : describeModel(*fit(recipe, data), request).tree) {
                if (std::ranges::count(node.counts, 0.0) == 2)
                    leaves << node.condition +
                                  QString(node.isOnPath ? ": *%1" : ": %1").arg(std::ranges::max(node.counts));
            }
            leaves.sort();
            return leaves;
        };
        QCOMPARE(leavesOf("c45"), QStringList({"x > 1: 40", "x is blank: *20", "x ≤ 1: 20"}));
        for (const char* recipe : {"cart", "random-subspace:base=cart:size=2"})
            QCOMPARE(leavesOf(recipe), QStringList({"x > 2: 40", "x is blank: *20", "x is not blank: 20"}));
    }

    void sortedAndGeneralSearchesGrowOneTree()
    {
        Rng rng(Seed{1});
        for (int trial = 0; trial < 30; ++trial) {
            Dataset data =
                blobs({.rows = 300, .classes = 2 + trial % 4, .features = 3, .separation = 1, .seed = rng.next()});
            std::vector<double> sparse;
            std::vector<double> coarse;
            std::vector<double> codes;
            for (const int label : data.labels) {
                sparse.push_back(rng.below(3) == 0 ? rng.below(30 + 20 * label) : 0);
                coarse.push_back(rng.below(4 + label));
                codes.push_back((label + rng.below(3)) % 4);
            }
            data.features.insert(data.features.end(),
                                 {Column::numeric("sparse", sparse), Column::numeric("coarse", coarse),
                                  Column::categorical("kind", {"a", "b", "c", "d"}, codes)});
            const Matrix sorted = predict(fit("c45:prune=off", data), data);
            // A blank anywhere calls for the general search, and an empty column is never tested.
            data.features.push_back(Column::numeric("empty", std::vector(300, Missing)));
            QVERIFY(predict(fit("c45:prune=off", data), data) == sorted);
        }
    }

    void cutsMidway()
    {
        const Dataset data = numbers(repeated<double>({0, 10}, 20), repeated<int>({0, 1}, 20));
        for (const char* recipe : {"cart", "gradient-boosting", "xgboost"})
            QCOMPARE(accuracyOn(*fit(recipe, data), numbers({-5, 4.9, 5.1, 15}, {0, 0, 1, 1})), 1.0);
    }

    void growsAChainOfThousandsOfNodes()
    {
        std::vector<double> values(6000);
        std::iota(values.begin(), values.end(), 0);
        const Dataset data = numbers(values, repeated<int>({0, 1}, 3000));
        QCOMPARE(accuracyOn(*fit("cart", data), data), 1.0);
    }

    void pruningRemovesNoise()
    {
        const Dataset train = blobs({.rows = 600, .classes = 2, .separation = 1});
        const Dataset test = blobs({.rows = 4000, .classes = 2, .separation = 1, .seed = 2});
        QVERIFY(accuracyOn(*fit("rep-tree", train), test) >
                accuracyOn(*fit("cart:criterion=entropy:leaf=2", train), test) + 0.02);
    }

    void regressionTreeGivesLeafMeans()
    {
        const Dataset data = numbers({1, 2, 3, 4, 5, 6}, std::vector(6, 0));
        const std::vector<double> targets{1, 1, 4, 10, 12, 12};
        const auto fitted = [&](int depth) {
            std::vector<double> values;
            fitRegressionTree(Rows(data), targets, {.depth = depth}, {}).predict(Rows(data), [&](int, double value) {
                values.push_back(std::round(value * 100) / 100);
            });
            return values;
        };
        QCOMPARE(fitted(1), (std::vector{2.0, 2.0, 2.0, 11.33, 11.33, 11.33}));
        QCOMPARE(fitted(2), targets);
    }

    void binsHoldEqualRowsAroundACommonValue()
    {
        std::vector<double> values(100, 0);
        std::iota(values.begin() + 70, values.end(), 1);
        const Dataset data = numbers(values, std::vector(100, 0));
        QCOMPARE(binned(RankedRows(Rows(data), {}).columns.front(), 4).firstRanks, (std::vector{0, 1, 11, 21, 31}));
    }
};

QTEST_GUILESS_MAIN(TreesTest)
#include "trees_test.moc"
