#include "core/charts/working.h"
#include "core/support/files.h"
#include "tests/ui/support/workbench.h"
#include "ui/learn/learn_mode.h"
#include "ui/learn/prose.h"
#include "ui/widgets/recent_files.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QMessageBox>
#include <QPointer>
#include <QSettings>
#include <QSlider>
#include <QTest>

using namespace cawpe;
using namespace cawpe::lessons;
using namespace cawpe::test;

namespace {

const QByteArray OwnLesson = "# Mine\n## Columns\n@show importance\nTop: {top_name} of {data}.\n";

struct Classroom : Workbench {
    Classroom() { window.showMode("learn"); }

    LearnMode& mode() const { return *static_cast<LearnMode*>(named("learn")); }
    LessonSession& lesson() const { return mode().session(); }
    void press(const QString& name) const { QTest::mouseClick(named(name), Qt::LeftButton); }
    bool settled() const
    {
        const bool done = QTest::qWaitFor([this] { return lesson().isOpen() && !lesson().player().isBusy(); }, 120000);
        QCoreApplication::processEvents();
        return done;
    }
    /// Everything that can be read, as plain text.
    QString words() const
    {
        QStringList all;
        for (const QLabel* label : window.findChildren<QLabel*>()) {
            if (label->isVisible())
                all << (dynamic_cast<const Prose*>(label) ? label->accessibleName() : label->text());
        }
        return all.join('\n');
    }
    void clickChart(const QString& id, int panel, QPointF value) const
    {
        ChartView* view = chartView(id);
        view->repaint();
        QTest::mouseClick(view, Qt::LeftButton, {}, view->pixelOf(panel, value));
    }
};

} // namespace

class LearnModeTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { isolateApplication(); }

    void asksBeforeItReveals()
    {
        Classroom room;
        room.press("committee");
        QVERIFY(room.settled());
        QVERIFY(!room.words().contains("92.6%") && !room.window.findChild<QWidget*>("voters")->isVisible());
        QCOMPARE(room.chart("committee-1-votes").title, "40 questions, 51 independent voters");
        QVERIFY(room.chart("committee-1-votes").subtitle.contains("of the 2 asked"));

        room.press("answer-1");
        QVERIFY(room.words().contains("Answer: More than 80%") && room.words().contains("right 92.6% of the time"));
        QVERIFY(room.chart("committee-1-votes").subtitle.contains("of the 40 asked"));

        static_cast<QSlider*>(room.named("voters"))->setValue(5);
        QVERIFY(room.settled());
        QVERIFY(room.lesson().isDone(0) && !room.lesson().isDone(1));
        QVERIFY(room.words().contains("11 voters reach 75.3%") && !room.words().contains("92.6%"));
        QVERIFY(room.words().contains("Answer: More than 80%"));
    }

    void dragsTheWorkedExample()
    {
        Classroom room;
        room.press("cawpe");
        room.lesson().answer(0);
        QVERIFY(room.settled());
        room.clickChart("cawpe-1-members", 1, {0.2, 4});
        QVERIFY(room.settled());
        QVERIFY(near(room.lesson().facts()["a5"].value, 0.2, 0.011));
        QVERIFY(room.lesson().facts()["cawpe"].value < 0.5 && room.lesson().isDone(1));
    }

    void dragsTheTableOfTheArithmetic()
    {
        Classroom room;
        room.press("cawpe");
        room.lesson().goTo(2);
        room.lesson().answer(0);
        QVERIFY(room.settled());
        room.clickChart("cawpe-3-working", 0,
                        {double(Working::Probability) + 0.5 * Working::BarRoom, Working::HeadRows + 4});
        QVERIFY(room.settled());
        QVERIFY(near(room.lesson().facts()["p5"].value, 0.5, 0.011) && room.lesson().isDone(1));
    }

    void endsOnTheNewestSetting()
    {
        Classroom room;
        room.press("committee");
        room.lesson().answer(-1);
        for (const char* voters : {"5", "7", "101", "3"})
            room.lesson().set("voters", voters);
        QVERIFY(room.settled());
        QCOMPARE(room.lesson().facts()["majority"].text, "64.8%");
    }

    void lecturesByTheArrowKeys()
    {
        Classroom room;
        room.press("committee");
        room.press("start-lecture");
        const QPointer<QWidget> screen = room.named("lecture");
        QTRY_COMPARE(QApplication::activeWindow(), screen.data());
        QVERIFY(screen->isFullScreen());
        const auto key = [&](Qt::Key pressed, int times = 1) {
            while (times-- > 0)
                QTest::keyClick(screen, pressed);
        };
        key(Qt::Key_Right, 4);
        QCOMPARE(room.lesson().currentTask(), 1);
        QCOMPARE(room.lesson().settings(), room.lesson().step().settings);
        key(Qt::Key_Right);
        QCOMPARE(room.lesson().settings()["competence"], "0.4");
        key(Qt::Key_Left, 5);
        QVERIFY(!room.lesson().isRevealed() && room.lesson().settings()["competence"] == "0.6");
        key(Qt::Key_Right, 10);
        QCOMPARE(room.lesson().lesson().id, "bias-variance");
        key(Qt::Key_Escape);
        QTRY_VERIFY(!screen);
    }

    void ticksALessonWhenItsTasksAreDone()
    {
        QSettings().remove("learn");
        Classroom room;
        const auto tick = [&] { return room.window.findChild<QLabel*>("committee-progress")->text(); };
        room.press("committee");
        while (room.lesson().lesson().id == "committee") {
            QVERIFY(room.settled());
            room.lesson().advance();
        }
        QCOMPARE(tick(), "");
        room.mode().openLesson(0);
        for (const auto& [step, key, value, expected] :
             {std::tuple{0, "voters", "11", "1/3"}, {0, "competence", "0.4", "2/3"}, {1, "correlation", "1", "✓"}}) {
            room.lesson().goTo(step);
            room.lesson().answer(0);
            room.lesson().set(key, value);
            QVERIFY(room.settled());
            QCOMPARE(tick(), expected);
        }
    }

    void playsASliderToItsEnd()
    {
        Classroom room;
        room.press("adaboost");
        room.lesson().nextStep();
        room.lesson().answer(0);
        room.lesson().set("round", "3");
        room.press("play");
        QCOMPARE(room.lesson().settings()["round"], "1");
        QTRY_VERIFY_WITH_TIMEOUT(!room.lesson().isPlaying(), 60000);
        QCOMPARE(room.lesson().settings()["round"], "3");
    }

    void aSecondLectureReplacesTheFirst()
    {
        Classroom room;
        room.press("committee");
        room.press("start-lecture");
        const QPointer<QWidget> first = room.named("lecture");
        room.press("start-lecture");
        QTRY_VERIFY(!first);
        QVERIFY(room.named("lecture")->isFullScreen());
    }

    void followsATeachersFileAndExploresData()
    {
        const Scratch scratch;
        Classroom room;
        Dataset data = blobs({.features = 1});
        data.name = "*mine*";
        data.features[0] = Column::make("<b>x_1_", {}, data.features[0]->cells());
        room.document().openDataset(data);
        room.settle();
        room.window.showMode("learn");

        room.mode().open(scratch.write("mine.md", "# Mine\n## S\n@show nothing"));
        QTRY_VERIFY(room.words().contains("mine.md, line 3: There is no demonstration"));
        room.mode().open(scratch.write("mine.md", OwnLesson));
        QVERIFY(room.settled());
        room.click("Use *mine* from Explore");
        QVERIFY(room.settled());
        QVERIFY2(room.words().contains("Top: <b>x_1_ of *mine*."), qPrintable(room.words()));

        test::writeFile(scratch.path("mine.md"), OwnLesson + "\n{oops}");
        QTRY_VERIFY(room.words().contains("line 6") && room.words().contains("Top: "));
        test::writeFile(scratch.path("mine.md"), OwnLesson + "\nMended.");
        QTRY_VERIFY(room.words().contains("Mended.") && !room.words().contains("line 6"));
        QCOMPARE(recentFiles().value(0), scratch.path("mine.md"));
        test::writeFile(scratch.path("mine.md"),
                        "# T\n## S\n@show jury\n### Try: x\n@goal voters > 5\n@solution voters=3");
        QTRY_VERIFY(room.words().contains("Line 6: this solution misses its goal"));
    }

    void paintsAndOpensInExplore()
    {
        Classroom room;
        room.press("sandbox");
        room.click("Clear");
        QVERIFY(room.mode().mayClose());
        QVERIFY(!room.named("open-in-explore")->isEnabled());
        for (const int brush : {0, 2}) {
            room.click(brush == 0 ? "A" : "C");
            for (const double y : {-0.6, -0.2, 0.2, 0.6})
                room.clickChart("sandbox-ensemble", 0, {0.5 * (brush - 1), y});
        }
        QTRY_COMPARE(room.chart("sandbox-members").panels.size(), 5U);
        const auto regions = std::get<Raster>(room.chart("sandbox-ensemble").panels[0].marks[0]);
        const int middleRow = regions.rows / 2 * regions.columns;
        QCOMPARE(regions.inkOf[middleRow + regions.columns / 4], 0);
        QCOMPARE(regions.inkOf[middleRow + 3 * regions.columns / 4], 2);

        const QWidget* body = room.named("sandbox-body");
        room.press("full-screen");
        QVERIFY(body->isFullScreen());
        room.press("full-screen");
        QVERIFY(!body->isWindow() && body->isVisible());

        const auto closesAfter = [&room](QMessageBox::StandardButton choice) {
            QTimer::singleShot(0, [choice] {
                qobject_cast<QMessageBox*>(QApplication::activeModalWidget())->button(choice)->click();
            });
            return room.mode().mayClose();
        };
        QVERIFY(!closesAfter(QMessageBox::Cancel) && closesAfter(QMessageBox::Discard));

        room.press("undo");
        room.press("open-in-explore");
        room.settle();
        QVERIFY(room.named("explore"));
        QCOMPARE(room.session().prepared().dataset->rowCount(), 7);
        QCOMPARE(room.session().prepared().dataset->classes, QStringList({"A", "C"}));
    }

    void commandWritesAPageAndHandouts()
    {
        const Scratch scratch;
        const CommandResult result = runCawpe({"lesson", "cawpe", "--page", scratch.path("a.html"), "--handout",
                                               scratch.path("a.pdf"), "--answers", scratch.path("b.pdf")});
        QVERIFY2(result.status == 0 && result.err.isEmpty(), qPrintable(result.err));
        const QByteArray page = readWholeFile(scratch.path("a.html"));
        QVERIFY(page.contains(">0.630<") && page.contains(">0.536<") && page.contains("<sup>"));
        QVERIFY(readWholeFile(scratch.path("a.pdf")).startsWith("%PDF") &&
                readWholeFile(scratch.path("b.pdf")).startsWith("%PDF"));
        QCOMPARE(runCawpe({"lesson", "cawpe"}).status, 2);
    }

    void commandWritesFiguresAndData()
    {
        const Scratch scratch;
        QCOMPARE(runCawpe({"lesson", "committee", "--out", scratch.path("a"), "--format", "svg,csv"}).status, 0);
        QCOMPARE(QDir(scratch.path("a")).entryList(QDir::Files).size(), 9);
        QVERIFY(readWholeFile(scratch.path("a/committee-1-curve.csv")).contains("The majority,3,0.648"));
        QVERIFY(readWholeFile(scratch.path("a/committee-notes.md")).contains("- [x] More than 80%"));
        const CommandResult unknown = runCawpe({"lesson", "nope", "--out", scratch.path("b")});
        QVERIFY(unknown.status == 2 && unknown.err.contains("committee") && !QDir(scratch.path("b")).exists());
        QVERIFY(runCawpe({"list"}).out.contains("13. Stacking"));
    }
};

QTEST_MAIN(LearnModeTest)
#include "learn_mode_test.moc"
