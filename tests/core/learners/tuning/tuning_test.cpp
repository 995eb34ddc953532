#include "core/learners/registry.h"
#include "core/learners/tuning/contest.h"
#include "core/learners/tuning/search.h"
#include "core/learners/tuning/tuned_learners.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"

#include <QTest>

#include <set>

using namespace cawpe;
using namespace cawpe::test;

class TuningTest : public QObject {
    Q_OBJECT

    /// A 4 x 4 chequerboard, which needs a far narrower kernel than the first guess.
    static Dataset chequerboard(int rows, std::uint64_t seed)
    {
        Dataset data = blobs({.rows = rows, .classes = 2, .features = 0});
        Rng rng(Seed{seed});
        std::vector<double> x;
        std::vector<double> y;
        for (int& label : data.labels) {
            x.push_back(rng.uniform(0, 4));
            y.push_back(rng.uniform(0, 4));
            label = (int(x.back()) + int(y.back())) % 2;
        }
        data.features = {Column::numeric("x", x), Column::numeric("y", y)};
        return data;
    }

    static double testAccuracy(const Recipe& recipe, const Dataset& train, const Dataset& test)
    {
        return accuracy(test.labels,
                        decisions(createLearner(recipe)->fit(Rows(train), {}, {})->predict(Rows(test), {})));
    }

private slots:
    void gridsAreThePublishedOnes()
    {
        const Shape shape{100, 60, 60, 3};
        QCOMPARE(svmGrid(shape).pointCount(), 1089);
        QCOMPARE(perceptronGrid(shape).pointCount(), 1024);
        QCOMPARE(xgboostGrid(shape).pointCount(), 1000);
        QCOMPARE(perceptronGrid(shape).axes[1].values.join(' '), "3 31 60 63");
        QCOMPARE(forestGrid(shape).axes[1].values.join(' '), "6 7 12 18 24 30 36 42 48");
        QCOMPARE(forestGrid(shape).axes[2].values.join(' '), "6 12 18 24 30 36 42 48 54 0");
    }

    void everyPointIsAValidLearner()
    {
        for (const Shape shape : {Shape{10, 1, 1, 2}, Shape{10, 50000, 50000, 100}}) {
            for (const auto makeGrid : {svmGrid, forestGrid, perceptronGrid, xgboostGrid}) {
                const Grid grid = makeGrid(shape);
                std::set<QString> recipes;
                for (const GridPoint& point : grid.points())
                    recipes.insert(shortestRecipe(grid.at(point)).toText());
                QCOMPARE(double(recipes.size()), grid.pointCount());
            }
        }
    }

    void declaredGridLeavesGivenSettingsAlone()
    {
        const Grid grid = declaredGrid(Recipe::parse("c45:leaf=2:raise=on"));
        QCOMPARE(grid.axes.size(), learnerSpec("c45").params.size() - 2);
        QCOMPARE(grid.axes[0].values.join(' '), "0.001 0.002 0.005 0.01 0.02 0.05 0.1 0.2 0.25 0.5");
        QCOMPARE(shortestRecipe(grid.at(grid.start())).toText(), "c45");
    }

    void badRequestsAreRefusedAtOnce()
    {
        for (const char* recipe : {"tuned:base=nothing", "tuned:base.depth=-1", "tuned:base=mlp1:search=full"})
            QVERIFY_THROWS_EXCEPTION(InputError, createLearner(Recipe::parse(recipe)));
    }

    void aFullSearchIsCostedByAllItsPoints()
    {
        const Shape shape{1000, 10, 10, 2};
        const Grid grid{{"random-forest"}, {{"trees", {"10", "1000"}}}};
        const double large = createLearner(Recipe::parse("random-forest:trees=1000"))->cost(shape).seconds;
        QVERIFY(near(fullSearchSeconds(grid, shape) / large, FoldsOfFullSearch, 0.5));
    }

    void combinationsThatALearnerRefusesAreSkipped()
    {
        const Recipe recipe = Recipe::parse("tuned:search=full:base=bagging:base.size=3:base.share=1");
        QVERIFY(testAccuracy(recipe, blobs(), blobs({.seed = 2})) > 0.9);
    }

    void fullSearchPicksTheMostAccurateAndDrawsAmongTies()
    {
        // One cut cannot part three classes, and any deeper tree parts them without fault.
        const Dataset data = blobs({.separation = 50});
        const Grid grid{{"cart"}, {GridAxis::of("depth", {1, 2, 3}, 1)}};
        std::set<QString> winners;
        for (std::uint64_t seed = 0; seed < 12; ++seed)
            winners.insert(searchFully(grid, Rows(data), Seed{seed}, {}).winner.toText());
        QCOMPARE(winners, (std::set<QString>{"cart:depth=2", "cart:depth=3"}));
    }

    void aRaceDropsAHopelessEntrantAfterOneFold()
    {
        const Dataset data = blobs({.separation = 50});
        Contest contest(Rows(data), 5, Contest::Rules::Race, {}, {});
        QCOMPARE(contest.enter(*createLearner({"cart"})).fits, 5);
        const Contest::Result stump = contest.enter(*createLearner({"stump"}));
        QVERIFY(!stump.leads && stump.fits == 1);
        QCOMPARE(decisions(contest.heldOut()), data.labels);
    }

    /// Remembering wins if a subject's rows, or a moment's, lie on both sides of a fold.
    void searchRespectsSubjectsAndTimes()
    {
        Dataset data = visits({.rows = 80, .classes = 2, .separation = 1}, 4);
        const Grid grid{{"knn"}, {GridAxis::of("k", {1, 41}, 1)}};
        const auto winner = [&] { return searchWithin(10, grid, Rows(data), {}, {}).winner.toText(); };
        QCOMPARE(winner(), "knn:k=41");
        data.facts.times = std::exchange(data.facts.groups, {});
        QCOMPARE(winner(), "knn:k=41");
        data.facts = {};
        QCOMPARE(winner(), "knn:k=1");
    }

    void aBudgetSkipsWhatItCannotAfford()
    {
        const Dataset data = chequerboard(200, 1);
        const Grid grid{{"random-forest"}, {GridAxis::of("trees", {1, 50}, 1)}};
        QCOMPARE(searchWithin(100, grid, Rows(data), {}, {}).winner.toText(), "random-forest:trees=1");
        QCOMPARE(searchWithin(200, grid, Rows(data), {}, {}).winner.toText(), "random-forest:trees=50");
    }

    void ownEstimateFollowsAClearWinner()
    {
        const Dataset train = chequerboard(300, 1);
        const ModelPtr model = createLearner({"tuned-svm-rbf"})->fit(Rows(train), {}, {});
        QVERIFY(accuracy(train.labels, decisions(model->heldOut())) > 0.8);
    }

    void searchImprovesOnItsFirstGuess()
    {
        const Dataset train = chequerboard(300, 1);
        const Dataset test = chequerboard(1000, 2);
        QVERIFY(testAccuracy(Recipe::parse("tuned-svm-rbf:budget=1"), train, test) < 0.7);
        QVERIFY(testAccuracy({"tuned-svm-rbf"}, train, test) > 0.85);
    }

    void searchOnASampleStillFitsAndEstimatesEveryRow()
    {
        const Dataset train = chequerboard(1500, 1);
        const Dataset test = chequerboard(1000, 2);
        const ModelPtr model =
            createLearner(Recipe::parse("tuned:base=knn:base.k=1:rows=50"))->fit(Rows(train), {}, {});
        QCOMPARE(decisions(model->predict(Rows(train), {})), train.labels);
        QVERIFY(near(accuracy(train.labels, decisions(model->heldOut())),
                     accuracy(test.labels, decisions(model->predict(Rows(test), {}))), 0.04));
    }

    void ownEstimateIsNearTestAccuracy_data()
    {
        QTest::addColumn<double>("separation");
        QTest::newRow("random labels") << 0.0;
        QTest::newRow("weak signal") << 0.6;
    }

    /// Small noisy sets are where picking a winner flatters it most. The luck of a sample moves any estimate by points,
    /// so the sharper check is against the first guess, which nothing picked, on the same rows and folds.
    void ownEstimateIsNearTestAccuracy()
    {
        QFETCH(double, separation);
        constexpr int Repeats = 20;
        constexpr double MostGap = 0.05;
        constexpr double MostFlattery = 0.015;
        for (const QString id :
             {"tuned-svm-rbf", "tuned-random-forest", "tuned-mlp:budget=8", "tuned-xgboost:budget=4", "tuned"}) {
            const auto optimismOf = [&](const Recipe& recipe) {
                double gap = 0;
                for (std::uint64_t seed = 0; seed < Repeats; ++seed) {
                    const Dataset train = blobs({.rows = 60, .classes = 2, .separation = separation, .seed = seed});
                    const Dataset test =
                        blobs({.rows = 400, .classes = 2, .separation = separation, .seed = 99 + seed});
                    const ModelPtr model = createLearner(recipe)->fit(Rows(train), Seed{seed}, {});
                    gap += accuracy(train.labels, decisions(model->heldOut())) -
                           accuracy(test.labels, decisions(model->predict(Rows(test), {})));
                }
                return gap / Repeats;
            };
            Recipe recipe = Recipe::parse(id);
            const double tuned = optimismOf(recipe);
            recipe.settings["budget"] = "1";
            const double untuned = optimismOf(recipe);
            QVERIFY2(std::abs(tuned) < MostGap && tuned - untuned < MostFlattery,
                     qPrintable(QString("%1: %2 against %3").arg(id).arg(tuned).arg(untuned)));
        }
    }
};

QTEST_GUILESS_MAIN(TuningTest)
#include "tuning_test.moc"
