#include "core/charts/chart_table.h"
#include "core/charts/working.h"
#include "core/learn/course.h"
#include "core/learn/sandbox.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::lessons;
using namespace cawpe::test;

namespace {

DemoInput inputOf(const QString& text, std::uint64_t seed = 0)
{
    const Recipe recipe = Recipe::parse(text);
    return {&findDemo(recipe.id), recipe.settings, seed};
}

/// With one repeat.
Scene playOnce(const DemoInput& input)
{
    DemoCache cache;
    return play(input, cache, QDeadlineTimer(0));
}

double factOf(const QString& recipe, const QString& name)
{
    return playOnce(inputOf(recipe)).facts.value(name, {NAN}).value;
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
                                                                    {"bagging", "2121-"},
                                                                    {"diversity", "213"},
                                                                    {"subspaces", "--22"},
                                                                    {"forests", "-31"},
                                                                    {"adaboost", "2233-"},
                                                                    {"gradient-boosting", "23-1"},
                                                                    {"different-learners", "-22"},
                                                                    {"cawpe", "112-"},
                                                                    {"alpha", "22"},
                                                                    {"honest-weights", "-33"},
                                                                    {"stacking", "21-22"},
                                                                    {"rare-classes", "333"},
                                                                    {"leaks", "3-2-"}};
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
                const Scene scene = play(step.input(seed), cache);
                QVERIFY(isWhole(scene, *step.demo));
                found += step.prediction ? QString::number(step.prediction->rightAnswer(scene.facts) + 1) : "-";
                for (const Task& task : step.tasks) {
                    const DemoInput solved = step.input(seed, task.solution);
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
                 {"stacking", "gain > 2% and top > 2 and least < 1"},
                 {"random-tree:columns=13", "used < 8"},
                 {"rare-class", "accuracy > 94% and found < 40% and idle_weight > 22% and idle_balanced < 8%"},
                 {"rare-class:goal=cost", "threshold = 10% and paid < paid_at_half and found > 50%"},
                 {"subjects", "optimism > 15% and proper < 80% and fresh > 70%"},
                 {"copies:copies=1", "optimism < 3% and optimism > -3%"},
                 {"drift", "optimism > 3%"},
                 {"random-tree", "used > 8"},
                 {"random-svms", "gain > 8%"}})
            QTest::newRow(recipe) << recipe << claim;
    }

    void effectsHoldOverSeeds()
    {
        QFETCH(QString, recipe);
        QFETCH(QString, claim);
        // A small net sometimes fails to train, so its gain from bagging varies far more than the other effects.
        const int seeds = recipe == "stability" ? 120 : 24;
        const QStringList names = inputOf(recipe).demo->facts;
        Facts means;
        for (int seed = 1; seed <= seeds; ++seed) {
            const Facts facts = playOnce(inputOf(recipe, seed)).facts;
            for (const QString& name : names)
                means[name].value += facts[name].value / seeds;
        }
        QStringList found;
        for (const QString& name : names)
            found << fill("%1 %2", name, means[name].value);
        QVERIFY2(lessons::Condition(claim, names, {}).holds(means), qPrintable(found.join(", ")));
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
        QVERIFY(near(factOf("worked-example", "w5"), 0.6561 / 1.57420625));
        QVERIFY(near(factOf("worked-example:alpha=1", "c1"), 0.48 * 0.8 / 3.55));
        // The same dozen rows, boosted with scikit-learn's stumps.
        QVERIFY(near(factOf("adaboost-table", "say"), std::log(5) / 2));
        QVERIFY(near(factOf("adaboost-table:round=2", "error"), 0.15));
        QVERIFY(near(factOf("adaboost-table:round=3", "say"), 1.167687));
        QCOMPARE(factOf("adaboost-table:round=2", "wrong"), 3);
        QCOMPARE(factOf("adaboost-table:round=3", "wrong"), 0);
        // The lesson opens where one column changes the neighbour, and no bag does.
        const QString opening = "neighbour:x=-0.5:y=-0.3";
        QVERIFY(factOf(opening, "by_x") != factOf(opening, "nearest") &&
                factOf(opening, "by_y") != factOf(opening, "nearest"));
        QCOMPARE(factOf(opening, "bags_same"), 3);
        QCOMPARE(factOf("folds:fits=11", "tested"), 100);
    }

    void workingShowsEachStepOfTheSum()
    {
        const auto numbersIn = [](const Working& working) {
            QStringList texts;
            for (const Mark& mark : working.table().marks) {
                if (const auto* note = std::get_if<Note>(&mark); note && note->y >= Working::HeadRows)
                    texts << note->text;
            }
            return texts;
        };
        Working working{.members = {{.score = 0.8, .probability = 0.25}, {.score = 0.6, .probability = 1}}, .alpha = 2};
        QCOMPARE(numbersIn(working).join(' '), "0.800 0.640 0.640 0.250 0.160 0.600 0.360 0.360 1.000 0.360 "
                                               "1.000 1.000 0.520");
        working.alpha = INFINITY;
        QCOMPARE(numbersIn(working).join(' '), "0.800 1.000 0.250 0.250 0.600 0.000 1.000 0.000 1.000 0.250");
        working = {.members = {20, {.score = 0.5, .probability = 0.3}}, .alpha = 1};
        QVERIFY(working.table().y.categories.contains("12 others"));
        QCOMPARE(numbersIn(working).last(), "0.300");
    }

    void refiningGivesTheSameScene()
    {
        const DemoInput input = inputOf("memoriser");
        DemoCache whole;
        DemoCache stepwise;
        Scene scene = play(input, stepwise, QDeadlineTimer(0));
        QVERIFY(scene.progress < 1);
        while (scene.progress < 1)
            scene = play(input, stepwise, QDeadlineTimer(3));
        QCOMPARE(chartTable(scene.figures[1].chart).toCsv(), chartTable(play(input, whole).figures[1].chart).toCsv());
        QCOMPARE(play(inputOf("memoriser:alpha=2"), stepwise, QDeadlineTimer(0)).progress, 1);
        QVERIFY(play(inputOf("memoriser:data=wine"), stepwise, QDeadlineTimer(0)).progress < 1);
        QVERIFY(play(inputOf("memoriser", 1), stepwise, QDeadlineTimer(0)).progress < 1);
    }

    void everyControlWorksAtItsEnds()
    {
        for (const Demo& demo : demos()) {
            for (const Control& control : demo.controls) {
                QStringList values = control.param.choices;
                if (values.isEmpty())
                    values = {exactNumber(control.stops.front()), exactNumber(control.stops.back())};
                for (const QString& value : control.param.key == "data" ? QStringList{"glass", "blobs"} : values)
                    QVERIFY2(isWhole(playOnce({&demo, {{control.param.key, value}}}), demo), qPrintable(demo.id));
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
                    QVERIFY2(isWhole(playOnce({&demo, {}, 0, shared(data)}), demo), qPrintable(demo.id));
            }
        }
        Dataset large = blobs({.rows = 3000});
        large.name = "large.csv";
        const Facts facts = playOnce({&findDemo("bag-curves"), {}, 0, shared(large)}).facts;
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

    void sandboxIsSavedWhole()
    {
        const Scratch scratch;
        Sandbox sandbox;
        sandbox.set("shape", "xor");
        sandbox.set("alpha", "inf");
        sandbox.drawAgain();
        sandbox.erase(0.4, 0.4);
        sandbox.paint({0.1, 1.0 / 3, 2});
        sandbox.setMembers(Recipe::parseList("knn:k=3,stump"));
        sandbox.save(scratch.path("a.sandbox"));
        Sandbox read = Sandbox::read(scratch.path("a.sandbox"));
        QVERIFY(read.spots() == sandbox.spots() && read.settings() == sandbox.settings() &&
                read.members() == sandbox.members());
        QCOMPARE(playOnce(read.input()).figures.front().chart.panels.size(), 2U);
        read.drawAgain();
        sandbox.drawAgain();
        QVERIFY(read.spots() == sandbox.spots());
        QVERIFY_THROWS_EXCEPTION(InputError, saveAtomically(scratch.path("a.sandbox"), QByteArray("a chart")));
        read.save(scratch.path("a.sandbox"));

        const QByteArray whole = readWholeFile(scratch.path("a.sandbox"));
        for (const QByteArray& damaged :
             {whole.left(200), QByteArray(whole).replace("stump", "stamp"), QByteArray(whole).replace(",2]", ",9]"),
              QByteArray(whole).replace("xor", "or")})
            QVERIFY_THROWS_EXCEPTION(InputError, Sandbox::read(scratch.write("b.sandbox", damaged)));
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
        QVERIFY(isWhole(playOnce(sandbox.input()), *sandbox.input().demo));
        sandbox.set("shape", "xor");
        QCOMPARE(sandbox.spots().size(), 164U);
        sandbox.set("shape", "blank");
        sandbox.erase(0.52, 0.28);
        QCOMPARE(sandbox.spots().size(), 3U);
    }
};

QTEST_GUILESS_MAIN(CourseTest)
#include "course_test.moc"
