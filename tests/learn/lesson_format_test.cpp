#include "core/learn/course.h"
#include "core/learn/handout.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QStringEncoder>
#include <QTest>

using namespace cawpe;
using namespace cawpe::lessons;
using namespace cawpe::test;

namespace {

const QString Head = "# Title\n\nWhy?\n\n## Step\n\n@show jury:voters=3\n";
const QString Whole = Head + R"(@controls voters, competence
@figures curve

Right {majority}
of the time.

{if majority > 70%} High.

{if majority < 30%} Low.

{else} Middling.

### Predict: Is it more than {competence}?
- {if majority > competence} Yes
- Perhaps
- {else} No

Because.

### Try: Eleven.
@goal voters = 11
@solution voters=11.0

It is {majority}.
)";

QString messageOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.message();
    }
    return {};
}

} // namespace

class LessonFormatTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryPart()
    {
        const Lesson lesson = parseLesson(Whole, "a.md");
        QCOMPARE(lesson.title, "Title");
        QCOMPARE(lesson.question, "Why?");
        const Step& step = lesson.steps.at(0);
        QCOMPARE(step.settings, ControlValues({{"voters", "3"}, {"competence", "0.6"}, {"correlation", "0"}}));
        QCOMPARE(step.controls, QStringList({"voters", "competence"}));
        QCOMPARE(step.figures, std::vector{1});
        QCOMPARE(step.prediction->answers.size(), 3U);
        QCOMPARE(step.prediction->explanation.at(0).markdown, "Because.");
        QCOMPARE(step.tasks.at(0).solution, ControlValues({{"voters", "11"}}));
    }

    void textFollowsTheResult()
    {
        const Step step = parseLesson(Whole, "a.md").steps.front();
        const auto factsAt = [](double majority) {
            return Facts{{"majority", Fact::share(majority, 0)}, {"competence", Fact::share(0.6)}};
        };
        QCOMPARE(narrate(step.text, factsAt(0.8)), "Right 80%\nof the time.\n\nHigh.");
        QCOMPARE(narrate(step.text, factsAt(0.5)), "Right 50%\nof the time.\n\nMiddling.");
        QCOMPARE(narrate(step.text, {}), "Right …\nof the time.");
        QCOMPARE(step.prediction->rightAnswer(factsAt(0.8)), 0);
        QCOMPARE(step.prediction->rightAnswer(factsAt(0.5)), 2);
    }

    void comparesNumbersAndWords_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<bool>("holds");
        for (const char* text :
             {"a = 30%", "a>=0.3", "a <= 0.3", "a < b", "a != b", "a > -1% and w = x", "w != y", "b = inf"})
            QTest::newRow(text) << text << true;
        for (const char* text :
             {"a < 0.3", "a > 0.3", "a != 0.3", "a > b", "a < b and w = y", "n < 1", "n != 1", "gone < 1"})
            QTest::newRow(text) << text << false;
    }

    void comparesNumbersAndWords()
    {
        QFETCH(QString, text);
        const Facts facts{{"a", {0.1 + 0.2}}, {"b", {INFINITY}}, {"n", {NAN}}, {"w", Fact::word("X", "x")}};
        QTEST(Condition(text, {"a", "b", "n", "w", "gone"}, {"x", "y"}).holds(facts), "holds");
    }

    void quotedNamesStayText()
    {
        QCOMPARE(quoteFacts("{a} {b}", {{"a", Fact::word("<b>*x*_{b}")}, {"b", Fact::word("1.5%")}}),
                 R"(\<b\>\*x\*\_\{b\} 1.5%)");
    }

    void namesTheLineAndTheCause_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* name, const QString& text, const QString& expected) {
            QTest::newRow(name) << text << expected;
        };
        add("empty", "", "line 1: A lesson needs");
        add("no title", "Hello", "line 1: A lesson starts with");
        add("two titles", Head + "# Again", "line 8: A lesson has one");
        add("nothing shown", "# T\n## S\n## U", "line 2: This step needs");
        add("controls first", "# T\n## S\n@controls voters", "line 3: The step's \"@show\" line must");
        add("played choice", "# T\n## S\n@show alpha\n@play data", "line 4: Only a slider");
        add("data for no data", Head + "@data a.csv", "line 8: jury cannot take a data file");
        add("unknown member", "# T\n## S\n@show alpha\n@members knn, guess", "line 4: ");
        add("one member", "# T\n## S\n@show alpha\n@members knn", "line 4: There can be 2 to 12");
        add("activity first", "# T\n### Try: x", "line 2: A \"## Step\" heading must");
        add("unknown demo", "# T\n## S\n@show judge", "line 3: There is no demonstration \"judge\"");
        add("out of range", "# T\n## S\n@show jury:voters=500", "line 3: jury: voters must be");
        add("unknown control", Head + "@controls size", "line 8: jury has no control \"size\"");
        add("many controls", "# T\n## S\n@show worked-example\n@controls p1,p2,p3,p4", "at most 3 controls");
        add("unknown figure", Head + "@figures map", "line 8: jury has no figure \"map\"");
        add("unknown directive", Head + "@plot x", "line 8: \"@plot\" cannot stand here");
        add("unknown fact", Head + "\nA {gain}", "line 9: This step has no fact \"gain\"");
        add("bad condition", Head + "{if majority} A", "line 8: \"majority\" is not a comparison");
        add("unknown word", Head + "{if voters = lots} A", "line 8: This step has no fact \"lots\"");
        add("other heading", Head + "### Notes", "line 8: A \"###\" heading starts with");
        add("no right answer", Head + "### Predict: Q\n- a\n- b", "line 8: A prediction needs");
        add("no goal", Head + "### Try: x\n@solution voters=1\nText", "line 8: A thing to try needs");
        add("bad solution", Head + "### Try: x\n@solution voters=0", "line 9: jury: voters must be");
    }

    void namesTheLineAndTheCause()
    {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const QString message = messageOf([&] { parseLesson(text, "a.md"); });
        QVERIFY2(message.startsWith("a.md, line ") && message.contains(expected), qPrintable(message));
    }

    void readsFilesAsEditorsSaveThem()
    {
        const Scratch scratch;
        const QString text = QString(Whole).replace("Why?", "Warum größer?");
        const auto notesOf = [&](const QByteArray& bytes) {
            return lessons::notesOf(handoutOf(readLesson(scratch.write("a.md", bytes)), 0, Answers::Shown));
        };
        const QString clean = notesOf(text.toUtf8());
        QVERIFY(clean.contains("Warum größer?") && clean.contains("Right 64.8%") && clean.contains("- [x] Yes"));
        QCOMPARE(notesOf("\xEF\xBB\xBF" + QString(text).replace("\n", " \r\n").toUtf8()), clean);
        QCOMPARE(notesOf(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text)), clean);
        QVERIFY(messageOf([&] { notesOf(text.toLatin1()); }).contains("not UTF-8"));
        QVERIFY(messageOf([&] { notesOf(QByteArray(300'000, 'x')); }).contains("at most 200 kB"));
    }

    void takesDataMembersAndTextOfItsOwn()
    {
        const Scratch scratch;
        QByteArray rows = "kind,size,colour\n";
        for (int row = 0; row < 40; ++row)
            rows += (row % 2 ? "big," : "small,") + QByteArray::number(row % 2 * 50 + row * 7 % 11 + 0.5) +
                    (row % 3 ? ",red\n" : ",blue\n");
        scratch.write("my rows.csv", rows);
        const QByteArray text = "# T\n## Words\nSee ![a plot](my%20plot.png).\n## Mine\n@show alpha\n"
                                "@data my rows.csv:target=kind\n@members knn:k=3, stump\n";
        const Lesson lesson = readLesson(scratch.write("a.md", text));
        QVERIFY(lesson.steps[0].figures.empty());
        QCOMPARE(narrate(lesson.steps[0].text, {}), "See ![a plot](<" + scratch.path("my plot.png") + ">).");
        DemoCache cache;
        const Scene scene = play(lesson.steps[1].input(0), cache, QDeadlineTimer(0));
        QCOMPARE(scene.facts["data"].text, "my rows.csv");
        QCOMPARE(scene.facts["pick_best"].value, 1);
        QCOMPARE(scene.figures[0].chart.panels[0].y.categories.size(), 2);
        const QString missing =
            messageOf([&] { readLesson(scratch.write("a.md", QByteArray(text).replace("my rows", "gone"))); });
        QVERIFY2(missing.startsWith("a.md, line 6: ") && missing.contains("gone.csv"), qPrintable(missing));
    }

    void reportsASolutionThatMissesItsGoal()
    {
        QCOMPARE(missedGoals(parseLesson(Whole, "a.md"), 0), QStringList());
        QCOMPARE(missedGoals(parseLesson(Head + "### Try: x\n@goal majority > 90%\n@solution voters=11", "a.md"), 0),
                 QStringList{"Line 10: this solution misses its goal, as majority is 75.3%, which is not > 90%."});
    }

    void handoutHoldsAnswersOnlyIfAsked()
    {
        const Lesson lesson = parseLesson(Whole, "a.md");
        const QString blank = notesOf(handoutOf(lesson, 0, Answers::Hidden));
        QVERIFY(blank.contains("- [ ] Yes") && blank.contains("Eleven."));
        QVERIFY(!blank.contains("[x]") && !blank.contains("Because.") && !blank.contains("75.3%"));
        const QString answered = notesOf(handoutOf(lesson, 0, Answers::Shown));
        QVERIFY(answered.contains("Because.") && answered.contains("*Voters = 11.* It is 75.3%."));
    }

    void releasedLessonsKeepTheirFigures()
    {
        const Lesson lesson = readLesson(sourcePath("tests/files/lesson-0.1.0.md"));
        QCOMPARE(lesson.steps.size(), 2U);
        QCOMPARE(lesson.steps[0].figures, (std::vector{0, 1}));
        QVERIFY(notesOf(handoutOf(lesson, 0, Answers::Shown)).contains("CAWPE gives A **63.0%**"));
        QCOMPARE(missedGoals(lesson, 0), QStringList());
    }

    void findsLessonsByIdOrNumber()
    {
        QCOMPARE(course().size(), 15U);
        QCOMPARE(findLesson("3").id, "bagging");
        QCOMPARE(findLesson("cawpe").title, "From votes to CAWPE");
        QVERIFY(messageOf([] { findLesson("16"); }).contains("committee, bias-variance"));
    }

    void manualListsEveryDemonstration()
    {
        const QString manual = QString::fromUtf8(readWholeFile(sourcePath("docs/lessons.md")));
        for (const Demo& demo : demos()) {
            const QString line = manual.section("\n| `" + demo.id + "` |", 1).section('\n', 0, 0);
            for (const QString& name : demo.facts + demo.figures + demo.complete({}).keys())
                QVERIFY2(line.contains('`' + name + '`'), qPrintable(demo.id + ": " + name));
        }
        QCOMPARE(parseLesson(manual.section("```markdown\n", 1).section("```", 0, 0), "example").steps.size(), 1U);
    }
};

QTEST_GUILESS_MAIN(LessonFormatTest)
#include "lesson_format_test.moc"
