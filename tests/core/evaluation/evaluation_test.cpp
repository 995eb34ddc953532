#include "core/combiners/alpha.h"
#include "core/combiners/combiners.h"
#include "core/data/sampling.h"
#include "core/evaluation/alpha_curve.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/evaluate.h"
#include "core/evaluation/fitted_ensemble.h"
#include "core/evaluation/member_run.h"
#include "core/evaluation/options/run_options.h"
#include "core/evaluation/run_spec.h"
#include "core/learners/registry.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class EvaluationTest : public QObject {
    Q_OBJECT

    static constexpr Protocol folds(int count) { return {Protocol::Kind::CrossValidation, count}; }
    static constexpr Protocol resamples(int count) { return {Protocol::Kind::Resamples, count}; }

    /// Classes of 31, 15 and 1 rows.
    static Dataset uneven()
    {
        Dataset data = blobs({.rows = 47});
        for (int row = 0; row < 47; ++row)
            data.labels[row] = row == 45 ? 2 : int(row % 3 == 2);
        return data;
    }

    static bool partitionsTheRows(const Split& split, int rows)
    {
        std::vector<int> all;
        std::ranges::merge(split.train, split.test, std::back_inserter(all));
        return all == indices(rows);
    }

    static void addProtocols()
    {
        QTest::addColumn<Protocol>("protocol");
        QTest::addColumn<int>("givenTrainRows");
        QTest::newRow("shared folds") << folds(5) << 0;
        QTest::newRow("plain inner folds") << folds(3) << 0;
        QTest::newRow("resamples") << resamples(2) << 0;
        QTest::newRow("test file") << resamples(1) << 30;
    }

    static PredictionSet runOn(const PlanPtr& plan, const QString& members, int threads)
    {
        PredictionSet set{plan, nameMembers(Recipe::parseList(members))};
        std::vector<MemberRunPtr> runs;
        for (const Member& member : set.members)
            runs.push_back(std::make_shared<MemberRun>(plan, member.recipe));
        JobPool pool(threads);
        startRuns(pool, runs, threads > 1 ? RunOrder::SlowestFirst : RunOrder::QuickestFirst);
        for (int j = 0; j < set.memberCount(); ++j) {
            runs[j]->wait(600);
            set.members[j].predictions = runs[j]->status().predictions;
        }
        return set;
    }

    /// Certain answers, right except on the given cases.
    static Matrix wrongOn(const Plan& plan, const std::vector<int>& cases)
    {
        Matrix answers(plan.caseCount(), 2);
        for (int i = 0; i < plan.caseCount(); ++i)
            answers(i, plan.caseLabels()[i] ^ int(std::ranges::count(cases, i))) = 1;
        return answers;
    }

private slots:
    void foldsAreStratifiedAndHoldEachRowOutOnce()
    {
        const PlanPtr plan = Plan::make(shared(uneven()), {}, 0);
        std::vector<int> heldOut = plan->caseRows();
        std::ranges::sort(heldOut);
        QCOMPARE(heldOut, indices(47));
        for (int split = 0; split < 10; ++split) {
            QVERIFY(partitionsTheRows(plan->splits()[split], 47));
            const std::vector<int> counts = plan->testRows(split).classCounts();
            QVERIFY(near(plan->caseCount(split), 4.7, 0.99) && near(counts[0], 3.1, 0.99) && near(counts[1], 1.5, 0.5));
            QCOMPARE(plan->splitOfCase(plan->firstCase(split) + plan->caseCount(split) - 1), split);
        }
        QVERIFY(Plan::make(shared(uneven()), {}, 0)->caseRows() == plan->caseRows());
        QVERIFY(Plan::make(shared(uneven()), {}, 1)->caseRows() != plan->caseRows());
    }

    void resamplesHalveEachClass()
    {
        const PlanPtr plan = Plan::make(shared(uneven()), resamples(3), 5);
        for (int split = 0; split < 3; ++split) {
            QVERIFY(partitionsTheRows(plan->splits()[split], 47));
            QCOMPARE(plan->trainRows(split).classCounts(), (std::vector{15, 7, 0}));
            QCOMPARE(std::ranges::max(plan->splits()[split].innerFold), 9);
            QCOMPARE(plan->splits()[split].train, resample(plan->data(), split, 5).train);
        }
        QVERIFY(plan->splits()[0].train != plan->splits()[1].train);
    }

    void aTestFileIsResampleZero()
    {
        Dataset data = uneven();
        data.givenTrainRows = 12;
        QVERIFY(defaultProtocol(data) == resamples(1));
        const PlanPtr plan = Plan::make(shared(data), resamples(2), 0);
        QCOMPARE(plan->splits()[0].train, indices(12));
        QVERIFY(plan->splits()[1].train != indices(12));
        QCOMPARE(plan->trainRows(1).classCounts(), (std::vector{8, 4, 0}));
    }

    void largeDataDefaultsToOneResample()
    {
        QVERIFY(defaultProtocol(blobs({.rows = 20000, .features = 0})) == folds(10));
        QVERIFY(defaultProtocol(blobs({.rows = 20001, .features = 0})) == resamples(1));
    }

    void tinyDataRunsOrIsRefused()
    {
        for (const int rows : {2, 3, 6}) {
            const PredictionSet set = evaluate(shared(blobs({.rows = rows, .classes = 2})), "cart,naive-bayes");
            QCOMPARE(set.plan->splitCount(), rows);
            for (const CombinerSpec& spec : combinerSpecs())
                QVERIFY(std::isfinite(score(*set.plan, Metric::Nll, Outcome::of(set, {{spec.id}, 4}).cases)));
        }
        QVERIFY_THROWS_EXCEPTION(InputError, Plan::make(shared(blobs({.rows = 3})), resamples(1), 0));
    }

    void sharedFitsEqualAPlainNestedRun()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 50, .separation = 1})), {}, 0);
        QCOMPARE(MemberRun(plan, {"naive-bayes"}).fitCount(), 45 + 10);
        const PredictionsPtr predictions = runMember(plan, {"naive-bayes"});
        const auto fitAndPredict = [&](const Rows& train, const Rows& test) {
            return createLearner({"naive-bayes"})->fit(train, {}, {})->predict(test, {});
        };
        for (int outer = 0; outer < 10; ++outer) {
            const Rows train = plan->trainRows(outer);
            const Matrix test = fitAndPredict(train, plan->testRows(outer));
            QVERIFY(std::ranges::equal(
                test.values(), predictions->test.values().subspan(3 * plan->firstCase(outer), 3 * test.rows())));
            int right = 0;
            for (int inner = 0; inner < 10; ++inner) {
                std::vector<int> inside;
                std::vector<int> outside;
                for (int i = 0; i < train.size(); ++i)
                    (std::ranges::count(plan->splits()[inner].test, train.indices()[i]) ? inside : outside)
                        .push_back(i);
                const Matrix expected = fitAndPredict(train.subset(outside), train.subset(inside));
                QVERIFY(pickRows(predictions->train[outer], inside) == expected);
                for (int i = 0; i < expected.rows(); ++i)
                    right += argMax(expected.row(i)) == train.label(inside[i]);
            }
            QCOMPARE(predictions->assess(*plan, {})->training[outer].score, double(right) / train.size());
        }
    }

    void randomLabelsScoreAtChance_data() { addProtocols(); }
    void randomLabelsScoreAtChance()
    {
        QFETCH(Protocol, protocol);
        QFETCH(int, givenTrainRows);
        Dataset noise = blobs({.rows = 800, .classes = 2, .separation = 0});
        noise.givenTrainRows = 10 * givenTrainRows;
        // Both members learn their training rows by heart, so any leak shows.
        const PredictionSet set = evaluate(shared(noise), "cart,knn:k=1", protocol);
        for (const Member& member : set.members)
            QVERIFY(near(member.predictions->assess(*set.plan, {})->meanTrainingScore(), 0.5, 0.08));
        for (const CombinerSpec& spec : combinerSpecs())
            QVERIFY2(near(score(*set.plan, Metric::Accuracy, Outcome::of(set, {{spec.id}, 4}).cases), 0.5, 0.07),
                     qPrintable(spec.id));
    }

    void heldOutLabelsNeverReachTheirPredictions_data() { addProtocols(); }
    void heldOutLabelsNeverReachTheirPredictions()
    {
        QFETCH(Protocol, protocol);
        QFETCH(int, givenTrainRows);
        Dataset data = blobs({.rows = 60, .separation = 1});
        data.givenTrainRows = givenTrainRows;
        const PlanPtr plan = Plan::make(shared(data), protocol, 0);
        const int split = plan->splitCount() - 1;
        for (const int row : plan->splits()[split].test)
            data.labels[row] = (data.labels[row] + 1) % 3;
        const QString members = "cart,knn,naive-bayes";
        const PredictionSet before = runOn(plan, members, 1);
        const PredictionSet after = runOn(std::make_shared<Plan>(shared(data), protocol, plan->splits()), members, 1);
        for (const CombinerSpec& spec : combinerSpecs()) {
            for (const Metric metric : {Metric::Accuracy, Metric::BalancedAccuracy, Metric::F1}) {
                const auto answers = [&](PredictionSet set) {
                    set.goal.metric = metric;
                    const FittedCombiner combiner = Outcome::of(set, {{spec.id}}).combiners[split];
                    const Matrix combined = combiner.combine(set.testProbabilities(split));
                    return std::pair(combined, combiner.rule.preferences(combined));
                };
                QVERIFY2(answers(before) == answers(after), qPrintable(spec.id));
            }
        }
    }

    void threadsAndNeighboursDoNotChangeABit_data() { addProtocols(); }
    void threadsAndNeighboursDoNotChangeABit()
    {
        QFETCH(Protocol, protocol);
        QFETCH(int, givenTrainRows);
        Dataset data = blobs({.rows = 60, .separation = 1});
        data.givenTrainRows = givenTrainRows;
        const PlanPtr plan = Plan::make(shared(data), protocol, 3);
        const PredictionSet one = runOn(plan, "random-forest:trees=5", 1);
        const PredictionSet many = runOn(plan, "cart,random-forest:trees=5", 6);
        QVERIFY(one.members[0].predictions->test == many.members[1].predictions->test);
        QVERIFY(one.members[0].predictions->train == many.members[1].predictions->train);
        const Matrix again = refit(*plan, one.members[0].recipe, 0, {})->predict(plan->testRows(0), {});
        QVERIFY(again == pickRows(one.members[0].predictions->test, indices(plan->caseCount(0))));
    }

    void testAccuracyComesEarlyAndAStoppedRunKeepsNothing()
    {
        MemberRun run(Plan::make(shared(blobs({.separation = 50})), {}, 0), {"naive-bayes"});
        for (int fit = 0; fit < run.outerFitCount(); ++fit)
            run.runFit(fit);
        QVERIFY(run.status().testAccuracy == 1.0 && !run.wait(0));
        run.stop();
        for (int fit = run.outerFitCount(); fit < run.fitCount(); ++fit)
            run.runFit(fit);
        QVERIFY(run.wait(0) && run.status().stopped && !run.status().predictions && run.status().error.isEmpty());
    }

    void distinctCasesGetWilsonAndMcNemar()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 100, .classes = 2})), {}, 0);
        const Matrix a = wrongOn(*plan, indices(19));
        std::vector<int> others = indices(31);
        others.erase(others.begin(), others.begin() + 3);
        QCOMPARE(score(*plan, Metric::Accuracy, a), 0.81);
        QVERIFY(near(Scorer(*plan, {}).interval(Metric::Accuracy, {a}).low, 0.7222115));
        const Difference lead = Scorer(*plan, {}).difference(Metric::Accuracy, {a}, {wrongOn(*plan, others)});
        QVERIFY(near(lead.interval.value, 0.09) && near(lead.interval.low, 0.0157970) && near(lead.p, 0.03515625));
        QCOMPARE(Scorer(*Plan::make(shared(uneven()), {}, 0), {}).baseline(Metric::Accuracy), 31.0 / 47);
    }

    void resamplesGetTheCorrectedT()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 200, .classes = 2})), resamples(5), 0);
        const Difference lead =
            Scorer(*plan, {}).difference(Metric::Accuracy, {wrongOn(*plan, {100})},
                                         {wrongOn(*plan, {0, 1, 200, 201, 202, 300, 301, 302, 303, 400})});
        QVERIFY(near(lead.interval.low, -0.0405033) && near(lead.interval.high, 0.0765033) && near(lead.p, 0.4411128));
    }

    void aDifferenceIsTheDifferenceOfTheScores_data() { addProtocols(); }
    void aDifferenceIsTheDifferenceOfTheScores()
    {
        QFETCH(Protocol, protocol);
        QFETCH(int, givenTrainRows);
        Dataset data = uneven();
        data.givenTrainRows = givenTrainRows;
        const PredictionSet set = evaluate(shared(data), "cart,naive-bayes", protocol);
        const Matrix guess = evaluate(shared(data), "knn:k=20", protocol).members[0].predictions->test;
        for (const Metric metric : PaperMetrics) {
            const Matrix blended = blendCases(set, 4);
            QVERIFY2(near(Scorer(*set.plan, {}).difference(metric, {blended}, {guess}).interval.value,
                          score(*set.plan, metric, blended) - score(*set.plan, metric, guess), 1e-9),
                     qPrintable(metricId(metric)));
        }
    }

    void theGoalFollowsTheClassesUnlessItIsNamed()
    {
        Dataset data = blobs({.rows = 100, .classes = 2});
        std::ranges::fill(data.labels, 1);
        std::fill_n(data.labels.begin(), 21, 0);
        QVERIFY(goalFor({}, data) == (Goal{.metric = Metric::Accuracy, .positive = 0}));
        data.labels[20] = 1;
        QCOMPARE(goalFor({}, data).metric, Metric::BalancedAccuracy);
        QCOMPARE(goalFor({.metric = Metric::Accuracy}, data).metric, Metric::Accuracy);
        const Goal costly = goalFor({.costs = {{data.classes[0], 10}}}, data);
        QVERIFY(costly == (Goal{.metric = Metric::Cost, .positive = 0, .costs = {10, 1}}));
        QVERIFY_THROWS_EXCEPTION(InputError, checkGoal({.positive = "absent"}, data));
    }

    void eachGoalHasItsRuleAndMerit()
    {
        const std::vector labels{0, 0, 0, 0, 1};
        const Matrix p = matrixOf({{0.95, 0.05}, {0.9, 0.1}, {0.85, 0.15}, {0.75, 0.25}, {0.65, 0.35}});
        const auto under = [&](const Goal& goal) { return TrainingScore::of(goal, labels, p); };
        QCOMPARE(under({}).merit, 0.8);
        // One row in five is positive, so the threshold is 0.2: one false alarm among four, and no miss.
        const TrainingScore balanced = under({.metric = Metric::BalancedAccuracy});
        QVERIFY(near(balanced.rule.threshold(1), 0.2) && near(balanced.merit, (0.75 + 1) / 2));
        const TrainingScore f1 = under({.metric = Metric::F1});
        QVERIFY(near(f1.rule.threshold(1), 0.3, 0.002) && f1.merit == 1);
        // A miss costs ten false alarms, so the threshold is 1/11. Three alarms are false, of 14 at the worst.
        const TrainingScore cost = under({.metric = Metric::Cost, .costs = {1, 10}});
        QVERIFY(near(cost.rule.threshold(1), 1.0 / 11) && near(cost.score, 0.6) && near(cost.merit, 1 - 3.0 / 14));
        QVERIFY(near(under({.metric = Metric::Nll}).merit, std::pow(0.95 * 0.9 * 0.85 * 0.75 * 0.35, 0.2)));
    }

    void aGoalChangesAnswersAndWeightsWithNoRefit()
    {
        Dataset data = blobs({.rows = 2000, .classes = 2, .separation = 1});
        std::vector<int> kept = indices(2000);
        std::erase_if(kept, [](int row) { return row % 2 == 1 && row % 40 != 1; });
        PredictionSet set = test::evaluate(shared(data.withRows(kept)), "naive-bayes,knn:k=500");
        const Outcome plain = Outcome::of(set, {});
        set.goal = {.metric = Metric::Cost, .costs = {1, 20}};
        const Outcome costly = Outcome::of(set, {});
        const Scorer scorer(*set.plan, set.goal);
        QVERIFY(scorer.score(Metric::Cost, costly.answers()) < 0.8 * scorer.score(Metric::Cost, plain.answers()));
        for (int i = 0; i < set.plan->caseCount(); ++i)
            QCOMPARE(costly.decided[i], int(costly.cases(i, 1) > 1.0 / 21));
        QVERIFY(near(fitFinalCombiner(set, {}).rule.threshold(1), 1.0 / 21));
        QVERIFY(near(fitFinalCombiner(set, {.threshold = 0.3}).rule.threshold(1), 0.3));
    }

    void optionsComeBackAsTheWordsThatMadeThem()
    {
        const OptionValues given{{"goal", {"cost"}},
                                 {"cost", {"<=50K=2.5"}},
                                 {"ignore", {"a\\,b,c"}},
                                 {"no-header", {QString()}},
                                 {"seed", {"3"}}};
        const RunSpec spec = withOptions({}, given);
        QCOMPARE(spec.roles.ignore, (QStringList{"a,b", "c"}));
        QCOMPARE(commandWords(spec).join(' '), "--seed 3 --goal cost --cost <=50K=2.5 --ignore a\\,b,c --no-header");
        QVERIFY_THROWS_EXCEPTION(InputError, withOptions({}, {{"threshold", {"30"}}}));
    }

    void sizeIsJudgedForTheWholeRun()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 3000})), {}, 0);
        std::vector<Recipe> recipes{{"stump"}};
        const auto run = MemberRun(plan, Recipe::parse("random-forest:trees=2000"));
        const int tooMany = 1 + int(46 * 60 / (run.cost().seconds * run.fitCount()));
        QVERIFY(tooMany > 1);
        recipes.resize(1 + tooMany, Recipe::parse("random-forest:trees=2000"));
        const std::vector<Member> members = nameMembers(recipes);
        QVERIFY(!oversize(*plan, {members.back()}, 1));
        const std::optional<Oversize> size = oversize(*plan, members, 1);
        QVERIFY(size && size->members.contains(members.back().id) && !size->members.contains("stump"));
    }

    void aSplitWithNoAucLeavesTheTrainingCurveWhole()
    {
        Dataset data = blobs({.rows = 30, .classes = 2});
        std::ranges::fill(data.labels, 0);
        data.labels[0] = 1;
        QVERIFY(std::isfinite(alphaCurve(evaluate(shared(data), "stump,knn"), Metric::Auc).front().train));
    }

    void aWrappedSeriesLearnerSuitsSeries()
    {
        const std::vector<MemberChoice> members = choicesOf(Recipe::parseList("bagging:base=dtw"));
        QVERIFY(suitedTo(true, members) == members && suitedTo(false, members) != members);
    }

    void alphaCurveRunsFromTheMeanToPickBest()
    {
        const PredictionSet set = evaluate(shared(blobs({.separation = 1})), "cart,naive-bayes,knn:k=1");
        const std::vector<AlphaPoint> curve = alphaCurve(set, Metric::Accuracy);
        QCOMPARE(curve.front().test, score(*set.plan, Metric::Accuracy, Outcome::of(set, {{"mc"}, 4}).cases));
        QCOMPARE(curve.back().test, score(*set.plan, Metric::Accuracy, Outcome::of(set, {{"pick-best"}, 4}).cases));
        std::vector<double> best;
        for (int split = 0; split < 10; ++split)
            best.push_back(std::ranges::max(set.merits(split)));
        QCOMPARE(curve.back().train, mean(best));
        for (const AlphaPoint& point : curve) {
            QVERIFY(near(point.gain.value, point.test - curve.front().test));
            QCOMPARE(positionToAlpha(alphaToPosition(point.alpha)), point.alpha);
        }
    }
};

QTEST_GUILESS_MAIN(EvaluationTest)
#include "evaluation_test.moc"
