#include "core/charts/chart_table.h"
#include "core/learn/course.h"
#include "core/learn/handout.h"
#include "core/learn/sandbox.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::lessons;
using namespace cawpe::test;

namespace {

DemoInput cueOf(const QString& text, std::uint64_t seed = 0)
{
    const Recipe recipe = Recipe::parse(text);
    return {&findDemo(recipe.id), recipe.settings, seed};
}

/// With one repeat.
Scene glimpse(const DemoInput& input)
{
    DemoCache cache;
    return play(input, cache, QDeadlineTimer(0));
}

double factOf(const QString& recipe, const QString& name)
{
    return glimpse(cueOf(recipe)).facts.value(name, {NAN}).value;
}

bool isWhole(const Scene& scene, const Demo& demo)
{
    QStringList declared = demo.facts + demo.complete({}).keys();
    declared.sort();
    return scene.facts.keys() == declared && std::ssize(scene.figures) == demo.figures.size();
}

} // namespace

/// Set CAWPE_LESSON_SEEDS=N to play the whole course with more seeds than one.
class CourseTest : public QObject {
    Q_OBJECT

private slots:
    void lessonsTeachWhatTheyMeanTo_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("answers"); // Each step's right answer, from 1, or - for no question.
        const std::vector<std::pair<const char*, QString>> expected{{"committee", "33"},
                                                                    {"bias-variance", "12-"},
                                                                    {"bagging", "2121"},
                                                                    {"diversity", "213"},
                                                                    {"subspaces", "-22"},
                                                                    {"forests", "31"},
                                                                    {"adaboost", "233"},
                                                                    {"gradient-boosting", "231"},
                                                                    {"different-learners", "-22"},
                                                                    {"cawpe", "11"},
                                                                    {"alpha", "22"},
                                                                    {"honest-weights", "33"},
                                                                    {"stacking", "122"}};
        for (const auto& [id, answers] : expected)
            QTest::newRow(id) << id << answers;
    }

    void lessonsTeachWhatTheyMeanTo()
    {
        QFETCH(QString, id);
        QFETCH(QString, answers);
        const Lesson lesson = findLesson(id);
        for (int seed = 0; seed < std::max(1, qEnvironmentVariableIntValue("CAWPE_LESSON_SEEDS")); ++seed) {
            DemoCache cache;
            QString found;
            for (const Step& step : lesson.steps) {
                const Scene scene = play(openingInput(step, seed), cache);
                QVERIFY(isWhole(scene, *step.demo));
                found += step.prediction ? QString::number(step.prediction->rightAnswer(scene.facts) + 1) : "-";
                for (const Task& task : step.tasks) {
                    DemoInput solved = openingInput(step, seed);
                    solved.settings.insert(task.solution);
                    QVERIFY2(!task.goal.holds(scene.facts) && task.goal.holds(play(solved, cache).facts),
                             qPrintable(fill("Seed %1: %2", seed, task.instruction)));
                }
            }
            QVERIFY2(found == answers, qPrintable(fill("Seed %1 gives %2", seed, found)));
        }
    }

    void effectsHoldOverSeeds_data()
    {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("claim");
        for (const auto& [recipe, claim] : std::vector<std::pair<const char*, QString>>{
                 {"bag-regions", "gain > 1.5%"},
                 {"bag-regions:learner=logistic", "gain > -0.5% and gain < 0.5%"},
                 {"bag-curves", "ten > one and half_gain > 1%"},
                 {"stability", "tree > 2% and net > 2% and logistic < 0.5% and neighbour < 0.5% and bayes < 0.5%"},
                 {"disagreement", "neighbour < 7% and tree > 10% and net > 10%"},
                 {"vote-entropy", "calm_error < 8% and split_error > 25%"},
                 {"member-views", "bag_same > 61% and bag_same < 66% and subspace_same < 30%"},
                 {"subspaces", "subspace_gain > 3% and bag_gain < 1.5%"},
                 {"out-of-bag", "gap < -3%"},
                 {"out-of-bag:trees=100", "gap > -2% and gap < 1%"},
                 {"importance:copies=3", "random < 0.5% and top < top_alone"},
                 {"adaboost:round=30", "first > 30% and test < 6%"},
                 {"adaboost:round=60:depth=3:flipped=0.15", "flipped_weight > 30% and test > 8%"},
                 {"five-methods:members=20", "lift > 3%"},
                 {"seven", "vote > typical and vote < best"},
                 {"alpha-cases:alpha=inf", "unequal > 1% and equal < -2% and alike > -0.5% and alike < 0.5%"},
                 {"memoriser", "recalled = 100% and cost < -3%"},
                 {"tuned-on-test:search=members", "seen > 2.5% and fresh < 1%"},
                 {"stacking", "gain > 2%"},
                 {"random-svms", "gain > 8%"}})
            QTest::newRow(recipe) << recipe << claim;
    }

    void effectsHoldOverSeeds()
    {
        QFETCH(QString, recipe);
        QFETCH(QString, claim);
        constexpr int Seeds = 24;
        const QStringList names = cueOf(recipe).demo->facts;
        Facts means;
        for (int seed = 1; seed <= Seeds; ++seed) {
            const Facts facts = glimpse(cueOf(recipe, seed)).facts;
            for (const QString& name : names)
                means[name].value += facts[name].value / Seeds;
        }
        QStringList found;
        for (const QString& name : names)
            found << fill("%1 %2", name, means[name].value);
        QVERIFY2(Condition(claim, names, {}).holds(means), qPrintable(found.join(", ")));
    }

    void matchesValuesWorkedByHand()
    {
        QVERIFY(near(factOf("jury:voters=3", "majority"), 0.648));
        QVERIFY(near(factOf("jury:voters=11", "majority"), 0.753498));
        QVERIFY(near(factOf("jury:voters=2", "majority"), 0.6));
        // The beta-binomial with a = 0.6 and b = 0.4: three right, or two in any order.
        QVERIFY(near(factOf("jury:voters=3:correlation=0.5", "majority"), (0.6 * 1.6 * 2.6 + 3 * 0.6 * 1.6 * 0.4) / 6));
        QVERIFY(near(factOf("jury:voters=101:correlation=1", "majority"), 0.6));
        QVERIFY(near(factOf("bootstrap:rows=5", "left_out"), 0.32768));
        QVERIFY(near(factOf("adaboost:round=7", "missed_next"), 0.5));
        // Figure 1 of Large, Lines and Bagnall (2019).
        QVERIFY(near(factOf("worked-example", "vote"), 0.4));
        QVERIFY(near(factOf("worked-example", "weighted_vote"), 0.499109));
        QVERIFY(near(factOf("worked-example", "average"), 0.536));
        QVERIFY(near(factOf("worked-example", "cawpe"), 0.629835));
        QVERIFY(near(factOf("worked-example:alpha=1", "cawpe"), 0.560282));
    }

    void refiningGivesTheSameScene()
    {
        const DemoInput input = cueOf("memoriser");
        DemoCache whole;
        DemoCache stepwise;
        Scene scene = play(input, stepwise, QDeadlineTimer(0));
        QVERIFY(scene.progress < 1);
        while (scene.progress < 1)
            scene = play(input, stepwise, QDeadlineTimer(3));
        QCOMPARE(chartTable(scene.figures[1].chart).toCsv(), chartTable(play(input, whole).figures[1].chart).toCsv());
        QCOMPARE(play(cueOf("memoriser:alpha=2"), stepwise, QDeadlineTimer(0)).progress, 1);
        QVERIFY(play(cueOf("memoriser:data=wine"), stepwise, QDeadlineTimer(0)).progress < 1);
        QVERIFY(play(cueOf("memoriser", 1), stepwise, QDeadlineTimer(0)).progress < 1);
    }

    void everyControlWorksAtItsEnds()
    {
        for (const Demo& demo : demos()) {
            for (const Control& control : demo.controls) {
                QStringList values = control.param.choices;
                if (values.isEmpty())
                    values = {exactNumber(control.stops.front()), exactNumber(control.stops.back())};
                for (const QString& value : control.param.key == "data" ? QStringList{"glass", "blobs"} : values)
                    QVERIFY2(isWhole(glimpse({&demo, {{control.param.key, value}}}), demo), qPrintable(demo.id));
            }
        }
    }

    void takesAwkwardDataOfOnesOwn()
    {
        Dataset odd = blobs({.rows = 9, .features = 1});
        odd.features = {Column::categorical("<b>", {"x", "y"}, {0, 1, Missing, 0, 1, 0, 1, 0, Missing}),
                        Column::numeric("same", std::vector<double>(9, 1))};
        odd.classes << "rare";
        odd.labels[8] = 3;
        for (const Dataset& data : {odd, blobs({.rows = 4, .classes = 2, .features = 1})}) {
            for (const Demo& demo : demos()) {
                if (demo.takesOwnData())
                    QVERIFY2(isWhole(glimpse({&demo, {}, 0, shared(data)}), demo), qPrintable(demo.id));
            }
        }
        Dataset large = blobs({.rows = 3000});
        large.name = "large.csv";
        const Facts facts = glimpse({&findDemo("bag-curves"), {}, 0, shared(large)}).facts;
        QVERIFY(facts["data"].text.startsWith("large.csv (") && facts["data"].text.endsWith("of its 3,000 rows)"));
    }

    void shapesHaveTheAskedSizeAndBalance()
    {
        for (const Option& shape : shapes()) {
            const std::vector<Spot> spots = generateSpots({shape.id, 240, 1, 4}, {});
            QCOMPARE(spots.size(), 240U);
            QCOMPARE(std::ranges::count(spots, 0, &Spot::label), 4 * std::ranges::count(spots, 1, &Spot::label));
            QVERIFY(
                std::ranges::all_of(spots, [](Spot spot) { return std::max(std::abs(spot.x), std::abs(spot.y)) < 1; }));
        }
    }

    void sandboxKeepsWhatWasPainted()
    {
        Sandbox sandbox;
        sandbox.clear();
        for (const Spot& spot : std::vector<Spot>{{-0.5, 0, 0}, {-0.5, 0.01, 0}, {-0.5, 0.3, 0}, {0.5, 0, 2}})
            sandbox.paint(spot);
        QCOMPARE(sandbox.spots().size(), 3U);
        QVERIFY(!sandbox.dataset());
        sandbox.paint({0.5, 0.3, 2});
        QVERIFY(isWhole(glimpse(sandbox.input()), *sandbox.input().demo));
        sandbox.set("shape", "xor");
        QCOMPARE(sandbox.spots().size(), 164U);
        sandbox.set("shape", "blank");
        sandbox.erase(0.52, 0.28);
        QCOMPARE(sandbox.spots().size(), 3U);
    }
};

QTEST_GUILESS_MAIN(CourseTest)
#include "course_test.moc"
