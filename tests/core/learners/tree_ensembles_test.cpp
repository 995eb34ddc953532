#include "core/learners/description.h"
#include "core/learners/ensembles/adaboost.h"
#include "core/learners/ensembles/committee.h"
#include "core/learners/ensembles/rotation.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "tests/support/fixtures.h"
#include "tests/support/one_feature.h"

#include <QTest>

#include <set>
#include <thread>

using namespace cawpe;
using namespace cawpe::test;

namespace {

std::shared_ptr<const Committee> fitCommittee(const QString& recipe, const Dataset& data)
{
    return std::dynamic_pointer_cast<const Committee>(fit(recipe, data));
}

bool areClose(const Matrix& a, const Matrix& b)
{
    return std::ranges::equal(a.values(), b.values(), [](float x, float y) { return near(x, y, 1e-5); });
}

} // namespace

class TreeEnsemblesTest : public QObject {
    Q_OBJECT

private slots:
    void committeesDescribeTheirLossAndParts()
    {
        const Dataset data = blobs({.separation = 1});
        const Dataset test = blobs({.separation = 1, .seed = 2});
        const ModelPtr forest = fit("random-forest:trees=5", data);
        const ModelDescription description =
            describeModel(*forest, {.train = Rows(data), .heldOut = Rows(test), .part = 2});
        QCOMPARE(description.parts, 5);
        QCOMPARE(description.trainLossByRound.size(), 5U);
        const Matrix probabilities = predict(forest, test);
        double bits = 0;
        for (int row = 0; row < test.rowCount(); ++row)
            bits -= std::log2(std::max<double>(probabilities(row, test.labels[row]), NllFloor)) / test.rowCount();
        QVERIFY(near(description.heldOutLossByRound.back(), bits, 1e-5));
        const std::vector<double>& counts = description.tree.front().counts;
        QCOMPARE(std::accumulate(counts.begin(), counts.end(), 0.0), double(data.rowCount()));
    }

    void stagesEqualSmallerEnsembles_data()
    {
        QTest::addColumn<QString>("pattern");
        for (const char* pattern :
             {"random-forest:trees=%1", "bagging:base=knn:size=%1", "random-subspace:size=%1", "adaboost:rounds=%1",
              "logitboost:rounds=%1", "gradient-boosting:rows=0.5:rounds=%1"})
            QTest::newRow(pattern) << QString(pattern);
    }
    void stagesEqualSmallerEnsembles()
    {
        QFETCH(QString, pattern);
        const Dataset data = blobs({.separation = 1});
        int agreed = 0;
        const auto compare = [&](int count, const Matrix& p) {
            agreed += p == predict(fit(pattern.arg(count), data), data);
        };
        dynamic_cast<const StagedModel&>(*fit(pattern.arg(6), data)).predictStages(Rows(data), compare, {});
        QCOMPARE(agreed, 6);
    }

    void committeeAveragesMembersFittedToTheirDrawnRows()
    {
        const Dataset data = blobs({.rows = 400, .separation = 0});
        const auto bag = fitCommittee("bagging:base=cart:size=20", data);
        Matrix mean(400, 3);
        std::size_t distinct = 0;
        for (int member = 0; member < 20; ++member) {
            const Matrix p = predict(bag->members()[member], data);
            const std::vector<int> drawn = bag->drawnRows(member);
            QCOMPARE(drawn.size(), 400U);
            QVERIFY(std::ranges::all_of(drawn, [&](int row) { return p(row, data.labels[row]) == 1; }));
            distinct += std::set(drawn.begin(), drawn.end()).size();
            std::ranges::transform(mean.values(), p.values(), mean.data(),
                                   [](float sum, float x) { return sum + x / 20; });
        }
        QVERIFY(areClose(predict(bag, data), mean));
        QVERIFY(near(double(distinct) / 8000, 0.632, 0.015));
    }

    void samplesWithoutReplacementHaveNoRepeats()
    {
        const Dataset data = blobs();
        const std::vector<int> drawn = fitCommittee("bagging:replace=off:share=0.5", data)->drawnRows(3);
        QCOMPARE(drawn.size(), 45U);
        QCOMPARE(std::set(drawn.begin(), drawn.end()).size(), 45U);

        const auto dagging = fitCommittee("dagging", data);
        std::vector<int> all;
        for (int member = 0; member < 10; ++member) {
            QCOMPARE(Rows(data, dagging->drawnRows(member)).classCounts(), (std::vector{3, 3, 3}));
            std::ranges::copy(dagging->drawnRows(member), std::back_inserter(all));
        }
        QVERIFY(std::ranges::is_permutation(all, indices(90)));
    }

    void subspaceMembersSeeHalfOfTheFeatures()
    {
        const Dataset data = blobs({.features = 6, .separation = 0});
        const auto committee = fitCommittee("random-subspace:base=logistic:size=5", data);
        for (const ModelPtr& member : committee->members()) {
            int used = 0;
            for (int feature = 0; feature < 6; ++feature) {
                Dataset blanked = data;
                blanked.features[feature] = Column::numeric("blank", std::vector(90, 9.0));
                used += predict(member, blanked) != predict(member, data);
            }
            QCOMPARE(used, 3);
        }
    }

    void outOfBagEstimateMatchesTestAccuracy()
    {
        for (const double separation : {0.0, 2.0}) {
            const Dataset train = blobs({.rows = 900, .separation = separation});
            const auto forest = fitCommittee("random-forest:trees=60:oob=on", train);
            const double estimate = accuracy(train.labels, decisions(forest->heldOut()));
            QCOMPARE(forest->outOfBagAccuracies(Rows(train), {}).back(), estimate);
            QVERIFY(
                near(estimate, accuracyOn(*forest, blobs({.rows = 3000, .separation = separation, .seed = 2})), 0.05));
        }
    }

    void copiesWithinAGroupFoolNeitherBagsNorPruning()
    {
        Dataset subjects = blobs({.rows = 100, .classes = 2, .separation = 0});
        const Dataset leaky = subjects.withRows(repeated(indices(100), 6));
        subjects.facts.groups = indices(100);
        const Dataset grouped = subjects.withRows(repeated(indices(100), 6));
        const auto estimate = [](const Dataset& data) {
            return accuracy(data.labels, decisions(fit("random-forest:trees=60:oob=on", data)->heldOut()));
        };
        QVERIFY(estimate(leaky) > 0.95);
        QVERIFY(estimate(grouped) < 0.62);
        QVERIFY(accuracyOn(*fit("rep-tree", leaky), leaky) > 0.95);
        QVERIFY(accuracyOn(*fit("rep-tree", grouped), grouped) < 0.85);
    }

    void outOfBagEstimateNeedsUndrawnRows()
    {
        QVERIFY_THROWS_EXCEPTION(InputError, createLearner(Recipe::parse("extra-trees:oob=on")));
        const Dataset data = blobs();
        QVERIFY(std::isnan(fitCommittee("random-committee", data)->outOfBagAccuracies(Rows(data), {}).back()));
    }

    void fewBagsLeaveTheEstimateToInnerFolds()
    {
        // 0.632^5 is a tenth of the rows in every bag.
        QVERIFY(!createLearner(Recipe::parse("random-forest:trees=5:oob=on"))->estimatesItself());
        QVERIFY(!createLearner(Recipe::parse("bagging:replace=off:share=0.99:oob=on"))->estimatesItself());
        QVERIFY(createLearner(Recipe::parse("random-forest:trees=20:oob=on"))->estimatesItself());
    }

    void copiesOfARowDoNotMisleadABaseThatTunesItself()
    {
        // Where classes overlap this much, one neighbour scores about 60% and the best rule 69%.
        const auto bag = fitCommittee("bagging:base=knn:size=1",
                                      blobs({.rows = 1000, .classes = 2, .features = 1, .separation = 1}));
        QVERIFY(accuracyOn(*bag, blobs({.rows = 4000, .classes = 2, .features = 1, .separation = 1, .seed = 2})) >
                0.655);
    }

    void importanceFindsTheFeatureThatDecides()
    {
        Dataset data = blobs({.rows = 400, .classes = 2, .separation = 0});
        data.features[2] = Column::numeric("label", {data.labels.begin(), data.labels.end()});
        const std::vector<double> rises =
            fitCommittee("bagging:size=30", data)->permutationImportance(Rows(data), Seed{1}, {});
        // Shuffling two equal classes leaves half of the rows right.
        QVERIFY(near(rises[2], 0.5, 0.03));
        QCOMPARE(std::ranges::count(rises, 0.0), 3);
    }

    void adaBoostReweightsTwoMistakesInThirteen()
    {
        const Dataset data =
            numbers({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, {0, 1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 0, 1});
        std::vector<BoostRound> rounds;
        std::vector<double> last;
        adaBoost(*createLearner({"stump"}), Rows(data), {.rounds = 2}, Seed{1}, {},
                 [&](const BoostRound& round, std::span<const double> weights) {
                     rounds.push_back(round);
                     last.assign(weights.begin(), weights.end());
                 });
        QVERIFY(near(rounds.front().error, 2.0 / 13));
        QVERIFY(near(rounds.front().say, 0.852374));
        for (int row = 0; row < 13; ++row)
            QVERIFY(near(last[row], row == 1 || row == 11 ? 1.0 / 4 : 1.0 / 22));
    }

    void onlyM1GivesUpOnManyClasses()
    {
        const Dataset data = blobs({.rows = 300, .classes = 6});
        const auto rounds = [&](const char* recipe) {
            return dynamic_cast<const StagedModel&>(*fit(recipe, data)).stageCount();
        };
        QCOMPARE(rounds("adaboost:base=stump:variant=m1"), 1);
        QCOMPARE(rounds("adaboost:base=stump"), 100);
    }

    void defaultAdaBoostLearnsManyClasses()
    {
        const ModelPtr model = fit("adaboost", blobs({.rows = 400, .classes = 20}));
        QVERIFY(accuracyOn(*model, blobs({.rows = 400, .classes = 20, .seed = 2})) > 0.9);
    }

    void adaBoostResamplesForOtherLearners()
    {
        // No one cut parts the middle class from the two ends.
        const Dataset data = numbers(repeated<double>({0, 1, 2}, 30), repeated<int>({0, 1, 0}, 30));
        QVERIFY(accuracyOn(*fit("bagging:base=stump:size=1", data), data) < 0.7);
        QCOMPARE(accuracyOn(*fit("adaboost:base=bagging:base.base=stump:base.size=1", data), data), 1.0);
    }

    void multiBoostRestartsEachSubcommittee()
    {
        const Dataset data = blobs({.classes = 2, .separation = 1});
        std::vector<std::size_t> distinctWeights;
        adaBoost(*createLearner({"stump"}), Rows(data), {.rounds = 6, .subcommittees = 3}, Seed{1}, {},
                 [&](const BoostRound&, std::span<const double> weights) {
                     distinctWeights.push_back(std::set(weights.begin(), weights.end()).size());
                 });
        QCOMPARE(distinctWeights, (std::vector<std::size_t>{1, 2, 90, 90, 90, 90}));
    }

    void penaltyShrinksALeaf()
    {
        // Each leaf holds ten rows with gradient 1/2 and curvature 1/4, so its step is 5 / (2.5 + 2.5).
        const Dataset data = numbers(repeated<double>({0, 1}, 10), repeated<int>({0, 1}, 10));
        const Matrix p = predict(fit("gradient-boosting:rounds=1:rate=1:penalty=2.5:split=newton", data), data);
        QVERIFY(near(p(1, 1), 1 / (1 + std::exp(-1.0))));
    }

    void rotationFindsTheDiagonal()
    {
        // Two inputs that move together have their components along and across the diagonal.
        const Matrix inputs = matrixOf({{0, 0}, {1, 2}, {2, 1}});
        const Rotation rotation(inputs, {{0, 1, 2}}, Seed{1}, {});
        QCOMPARE(rotation.axisCount(), 2);
        QVERIFY(near(std::abs(rotation.along(0, inputs.row(0))), std::sqrt(3.0)));
        QVERIFY(near(rotation.along(1, inputs.row(0)), 0));
        QVERIFY(near(std::abs(rotation.along(1, inputs.row(1))), std::sqrt(0.75)));
    }

    void xgboostFollowsItsSeedOnAnyThread()
    {
        const Dataset data = blobs({.separation = 1});
        const auto run = [&](std::uint64_t seed) { return predict(fit("xgboost:rounds=30", data, seed), data); };
        Matrix elsewhere;
        std::jthread other([&] { elsewhere = run(1); });
        const Matrix here = run(1);
        other.join();
        QVERIFY(here == elsewhere);
        QVERIFY(here != run(2));
    }

    void xgboostStopsInMidFit()
    {
        const Dataset data = blobs({.rows = 3000, .classes = 10, .separation = 0});
        std::stop_source source;
        const std::jthread stopper([&] {
            QTest::qSleep(50);
            source.request_stop();
        });
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            createLearner(Recipe::parse("xgboost:rounds=10000"))->fit(Rows(data), Seed{1}, source.get_token()));
    }
};

QTEST_GUILESS_MAIN(TreeEnsemblesTest)
#include "tree_ensembles_test.moc"
