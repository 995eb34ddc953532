#include "core/data/examples.h"
#include "core/data/summary.h"
#include "core/evaluation/member_names.h"
#include "core/evaluation/run_spec.h"
#include "core/explore/project_report.h"
#include "core/explore/summary.h"
#include "core/io/read_table.h"
#include "core/project/project_file.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/export_dialog.h"
#include "ui/widgets/recent_files.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QDate>
#include <QDropEvent>
#include <QMimeData>
#include <QProcess>
#include <QStandardPaths>
#include <QTableView>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class ExploreWindowTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_three = m_scratch.writeCsv("it's three.csv", blobs({.rows = 120, .separation = 1.2}));
    QString m_two = m_scratch.writeCsv("two.csv", blobs({.rows = 80, .classes = 2, .separation = 1}));

    static QString text(Workbench& bench, const QString& name)
    {
        return bench.named(name)->property("text").toString();
    }
    static QString banner(Workbench& bench, const QString& name)
    {
        return static_cast<Banner*>(bench.named(name))->text();
    }
    static void setMembers(Workbench& bench, const QString& list)
    {
        bench.session().setMembers(choicesOf(Recipe::parseList(list)));
    }
    static std::vector<Bar> weightBars(Workbench& bench)
    {
        return std::get<Bars>(bench.chart("weights").panels.at(0).marks.at(0)).bars;
    }

    static void drag(ChartView* view, const std::vector<QPointF>& path)
    {
        view->repaint();
        std::vector<QPoint> pixels;
        for (const QPointF value : path)
            pixels.push_back(view->pixelOf(0, value));
        QTest::mousePress(view, Qt::LeftButton, {}, pixels.front());
        for (const QPoint pixel : std::span(pixels).subspan(1))
            QTest::mouseMove(view, pixel);
        QTest::mouseRelease(view, Qt::LeftButton, {}, pixels.back());
    }

    /// One member that finishes at once and one that would take minutes.
    void startLongRun(Workbench& bench)
    {
        bench.open(m_three);
        setMembers(bench, "c45,mlp1:epochs=100000:units=200");
        QTRY_VERIFY(bench.window.findChild<QWidget*>("stop")->isVisible());
    }

private slots:
    void initTestCase() { isolateApplication(); }

    void everyExampleGivesAResult()
    {
        Workbench bench;
        bench.open(m_two);
        setMembers(bench, "c45,naive-bayes");
        for (const Example& example : examples()) {
            bench.open(example.path());
            QVERIFY2(bench.session().prepared().targetDoubt.isEmpty(), qPrintable(example.file));
            QVERIFY2(text(bench, "headline").chopped(1).toDouble() > 50, qPrintable(example.file));
        }
    }

    void droppedFileGivesTheCommandsNumbers()
    {
        Workbench bench;
        QMimeData mime;
        mime.setUrls({QUrl::fromLocalFile(m_three)});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &mime, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&bench.window, &enter);
        QCoreApplication::sendEvent(&bench.window, &drop);
        bench.settle();
        bench.session().setProtocol({Protocol::Kind::Resamples, 3}, 5);
        bench.session().setAlpha(7.5);
        bench.settle();
        bench.click("C4.5");

        QProcess shell;
        shell.start(
            "sh", {"-c", shellQuoted(programPath()) + evaluateCommandLine(bench.session().spec()).mid(5) + " --json"});
        QVERIFY(shell.waitForFinished());
        const QJsonObject json = CommandResult{0, QString::fromUtf8(shell.readAllStandardOutput())}.json();
        QCOMPARE(text(bench, "headline"), percent(json["combiners"]["cawpe"]["accuracy"].toDouble()));
        QCOMPARE(json["members"].toObject().size(), 4);
        QCOMPARE(weightBars(bench)[0].to, json["members"]["logistic"]["weight"].toDouble());
        QCOMPARE(recentFiles().first(), m_three);
    }

    void alphaAndTicksNeverRefit()
    {
        Workbench bench;
        bench.open(m_three);
        const auto fitted = bench.session().project().results.predictions;
        QTest::keyClick(bench.named("alpha"), Qt::Key_Home);
        for (const Bar& bar : weightBars(bench))
            QVERIFY(near(bar.to, 0.2));
        QTest::keyClick(bench.named("alpha"), Qt::Key_End);
        QVERIFY(bench.chart("weights").subtitle.endsWith("∞"));
        bench.settle();
        const double height = std::get<Band>(bench.chart("alpha-curve").panels.at(0).marks.at(0)).low[0];
        drag(bench.chartView("alpha-curve"), {{0.2, height}, {0.5, height}});
        QVERIFY(near(bench.session().spec().experiment.alpha, 8, 0.11));
        bench.click("k-NN");
        QCOMPARE(weightBars(bench).size(), 4U);
        bench.click("k-NN");
        QCOMPARE(weightBars(bench).size(), 5U);
        QVERIFY(bench.session().project().results.predictions == fitted);
        QVERIFY(bench.session().spec().experiment.tunedOnTest);
    }

    void onlyWhatChangedIsRefittedAndUndoFindsItAgain()
    {
        Workbench bench;
        bench.open(m_three);
        const auto before = bench.session().project().results.predictions;
        setMembers(bench, "c45,knn:k=3");
        bench.settle();
        QCOMPARE(bench.session().project().results.predictions.at("c45"), before.at("c45"));
        bench.session().setProtocol({}, 1);
        QVERIFY(bench.chart("weights").panels.empty()); // No stale result while the new one is fitted.
        bench.settle();
        QVERIFY(bench.session().project().results.predictions.at("c45") != before.at("c45"));
        bench.session().undoStack().setIndex(0);
        bench.settle();
        QVERIFY(bench.session().project().results.predictions == before);
    }

    void stopKeepsTheFinishedMembers()
    {
        Workbench bench;
        startLongRun(bench);
        bench.click("Stop");
        bench.settle();
        QCOMPARE(weightBars(bench).size(), 1U);
        QCOMPARE(bench.session().members()[1].fit.stage, FitState::Stage::Stopped);
        bench.click("Resume");
        QVERIFY(bench.session().activity().text.startsWith("Fitting"));
    }

    void otherDataInMidRunReplacesIt()
    {
        Workbench bench;
        startLongRun(bench);
        bench.document().open(m_two);
        QTRY_COMPARE(bench.document().name(), "two.csv");
        setMembers(bench, "c45");
        bench.settle();
        QCOMPARE(bench.chart("confusion").panels.at(0).x.categories, (QStringList{"c0", "c1", "Recall"}));
    }

    void quittingInMidRunEnds()
    {
        Workbench bench;
        bench.open(m_three);
        setMembers(bench, "mlp1:epochs=100000:units=200");
        bench.document().save(m_scratch.path("quit.cawpe"));
        QTRY_VERIFY(!bench.document().isSaving());
        QVERIFY(!bench.session().activity().text.isEmpty());
        QVERIFY(bench.window.close());
        QVERIFY(bench.session().activity().text.isEmpty());
    }

    void badInputLeavesWhatWasOpen()
    {
        Workbench bench;
        bench.open(m_three);
        const QString headline = text(bench, "headline");
        bench.open(m_scratch.write("ragged.csv", "a,b,class\n1,2,x\n3,4,y\n5,y\n6,7,x\n"));
        QVERIFY(banner(bench, "problem").contains("ragged.csv") && banner(bench, "problem").contains("ine 4"));
        QCOMPARE(text(bench, "headline"), headline);
    }

    void runOfHoursWaitsToBeAsked()
    {
        Workbench bench;
        bench.open(m_two);
        setMembers(bench, "stump");
        bench.open(m_scratch.writeCsv("large.csv", blobs({.rows = 6000})));
        setMembers(bench, "stump,mlp2:epochs=100000:units=1000");
        QVERIFY(banner(bench, "members-banner").contains("would take about"));
        bench.settle();
        QCOMPARE(weightBars(bench).size(), 1U);
    }

    void selectionIsShared()
    {
        Workbench bench;
        bench.open(m_three);
        const Cell cell = std::get<Cells>(bench.chart("confusion").panels[0].marks[0]).cells[0];
        drag(bench.chartView("confusion"), {QPointF(cell.x, cell.y)});
        bench.showPage("rows");
        QAbstractItemModel* rows = static_cast<QTableView*>(bench.named("cases"))->model();
        const QAbstractItemModelTester tester(rows);
        QCOMPARE(rows->rowCount(), int(cell.value));
        bench.click("All");
        QCOMPARE(rows->rowCount(), 120);
        bench.showPage("map");
        const auto ringed = [&] {
            return std::ranges::count(std::get<Points>(bench.chart("map").panels[0].marks.back()).points, true,
                                      &Point::ringed);
        };
        QCOMPARE(ringed(), int(cell.value));
        const Panel map = bench.chart("map").panels[0];
        drag(bench.chartView("map"),
             {{map.x.min, map.y.min}, {map.x.max, map.y.min}, {map.x.max, map.y.max}, {map.x.min, map.y.max}});
        QCOMPARE(ringed(), 120);
    }

    void draggedWeightIsMarkedAndComparedWithTheAttempts()
    {
        Workbench bench;
        bench.open(m_three);
        const QString honest = text(bench, "headline");
        QTRY_COMPARE(bench.session().attempts().size(), 1U);
        drag(bench.chartView("weights"), {{0.02, 1}, {0.2, 1}, {0.3, 1}, {0.4, 1}});
        QVERIFY(near(weightBars(bench)[1].to, 0.4, 0.01));
        QVERIFY(bench.chart("weights").subtitle.contains("no longer an honest estimate"));
        bench.click("Attempts");
        bench.settle();
        QAbstractItemModel* attempts = bench.named("attempts")->findChild<QTableView*>()->model();
        const QAbstractItemModelTester tester(attempts);
        QCOMPARE(attempts->index(0, 0).data(), "First result");
        QCOMPARE(attempts->index(0, 1).data(), honest);
        QVERIFY(attempts->index(0, 2).data().toString().contains("points"));
        bench.click("Reset");
        QCOMPARE(text(bench, "headline"), honest);
    }

    void attemptsAreNamedSavedAndRestored()
    {
        Workbench bench;
        bench.open(m_three);
        Session& session = bench.session();
        QTRY_COMPARE(session.attempts().size(), 1U);
        const RunSpec first = session.spec();
        std::vector<MemberChoice> members = first.experiment.members;
        members[1].ticked = false;
        session.setMembers(members);
        session.setAlpha(8);
        QTRY_COMPARE(session.attempts().size(), 2U);
        QCOMPARE(session.attempts().back()->name, "Without C4.5; alpha 8");
        saveProject(m_scratch.path("tried.cawpe"), session.project());
        bench.document().confirmDiscard = [](const auto& proceed) { proceed(); };
        bench.open(m_scratch.path("tried.cawpe"));
        QCOMPARE(session.attempts().size(), 2U);
        session.restore(*session.attempts().front());
        QVERIFY(session.spec().experiment.members == first.experiment.members && session.spec().experiment.alpha == 4);
    }

    void findingTheBestEndsWithAPairedComparison()
    {
        Workbench bench;
        bench.open(m_two);
        Session& session = bench.session();
        const RunSpec first = session.spec();
        const OutcomePtr before = session.view().outcome();
        const QString headline = text(bench, "headline");
        bench.click("Find the best ensemble");
        QVERIFY(banner(bench, "search-banner").contains("members have finished"));
        bench.settle();
        const OutcomePtr after = session.view().outcome();
        int gained = 0;
        for (std::size_t i = 0; const int label : after->plan().caseLabels()) {
            gained += int(after->decided[i] == label) - int(before->decided[i] == label);
            ++i;
        }
        const QString said = banner(bench, "search-banner");
        QVERIFY(said.startsWith(
            fill("Accuracy is %1, against %2 for the 5 members before: ", text(bench, "headline"), headline)));
        const double points = said.section("before: ", 1).section(" ± ", 0, 0).replace(u'−', '-').toDouble();
        QVERIFY2(near(points, 100 * gained / 80.0, 0.051), qPrintable(said));
        bench.click("Go back");
        QVERIFY(session.spec() == first && !session.beforeSearch());
    }

    void aStoppedRunIsAnAttemptOfItsFinishedMembers()
    {
        Workbench bench;
        startLongRun(bench);
        Session& session = bench.session();
        QTRY_COMPARE(session.view().set.memberCount(), 1);
        bench.click("Stop");
        QTRY_VERIFY(!session.attempts().empty() && session.attempts().back()->experiment.tickedMembers().size() == 1);
        QCOMPARE(session.attempts().back()->experiment.tickedMembers().front().id, "c45");
    }

    void membersOfOneLearnerAreNamedByHowTheyDiffer()
    {
        QCOMPARE(memberNames(Recipe::parseList("knn:k=3,knn:k=3,knn:k=5:scaling=standard,knn,cart:depth=2")),
                 QStringList({"k-NN (k=3)", "k-NN (k=3) 2", "k-NN (k=5)", "k-NN", "CART"}));
        QCOMPARE(memberNames(Recipe::parseList("bagged-boosting:rate=0.03,bagged-boosting:rate=0.03:depth=2,"
                                               "bagged-boosting:rate=0.03:depth=8:random=on")),
                 QStringList({"Bagged boosting", "Bagged boosting (depth=2)", "Bagged boosting (random cuts)"}));
        QCOMPARE(memberNames(Recipe::parseList("bagging:base=knn:base.k=3,bagging:base=knn:base.k=5")),
                 QStringList({"Bagging (k=3)", "Bagging (k=5)"}));
    }

    void thePanelCountsADateAsOneFeature()
    {
        QByteArray rows = "joined,x,k\n";
        for (int i = 0; i < 600; ++i)
            rows += fill("%1,%2,%3\n", QDate(2020, 1, 1).addDays(i * 367 % 900).toString(Qt::ISODate), i % 9, i % 2)
                        .toUtf8();
        const Prepared prepared = prepare(*readTable(m_scratch.write("dates.csv", rows)));
        QVERIFY(prepared.dataset->featureCount() > 2);
        QCOMPARE(dataSummary(*prepared.dataset), "600 rows, 2 features, 2 classes");
        QCOMPARE(shapeText(prepared), "600 rows, 2 features, 2 classes");
    }

    void projectReopensWithoutFitting()
    {
        Workbench bench;
        bench.open(m_three);
        bench.session().setAlpha(9);
        QVERIFY(bench.document().isModified());
        const Matrix saved = bench.session().view().outcome()->cases;
        const double seconds = bench.session().project().results.predictions.at("mlp1")->seconds;
        bench.document().save(m_scratch.path("work.cawpe"));
        bench.settle();
        QVERIFY(!bench.document().isModified());
        Workbench later;
        later.open(m_scratch.path("work.cawpe"));
        QVERIFY(later.session().view().outcome()->cases == saved);
        QCOMPARE(later.session().project().results.predictions.at("mlp1")->seconds, seconds);
        later.document().save(m_scratch.path("no such folder/work.cawpe"));
        later.settle();
        QVERIFY(banner(later, "problem").contains("could not be written"));
    }

    void unsavedWorkIsOfferedAfterACrash()
    {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        {
            Workbench bench;
            bench.open(m_two);
            bench.session().setAlpha(11);
            QTRY_COMPARE_WITH_TIMEOUT(folder.entryList({"*.cawpe"}).size(), 1, 60000);
            QVERIFY(Recovery::abandonedCopy().isEmpty());
            // What a crash leaves: a copy that no running program holds.
            QVERIFY(
                QFile::copy(folder.filePath(folder.entryList({"*.cawpe"}).first()), folder.filePath("crashed.cawpe")));
        }
        Workbench later;
        later.click("Restore it");
        later.settle();
        QCOMPARE(later.session().spec().experiment.alpha, 11.0);
        QVERIFY(later.document().isModified());
        QVERIFY(Recovery::abandonedCopy().isEmpty());
    }

    void tabGoesDownTheSidePanelBeforeThePage()
    {
        Workbench bench;
        bench.open(":/datasets/wine.csv");
        QTRY_VERIFY(bench.window.isActiveWindow());
        QWidget* pages = bench.named("pages");
        pages->setFocus();
        int lastTop = INT_MAX;
        int ticks = 0;
        for (int presses = 0; presses < 40 && ticks < 5; ++presses) {
            QTest::keyClick(bench.window.focusWidget(), Qt::Key_Backtab);
            if (const auto* tick = qobject_cast<QCheckBox*>(bench.window.focusWidget())) {
                const QPoint place = tick->mapTo(&bench.window, QPoint());
                QVERIFY(place.y() < std::exchange(lastTop, place.y()));
                ++ticks;
            }
            QVERIFY(bench.window.focusWidget()->mapTo(&bench.window, QPoint()).x() <
                    pages->mapTo(&bench.window, QPoint()).x());
        }
        QCOMPARE(ticks, 5);
    }

    void tabGoesDownTheExportDialog()
    {
        auto* dialog = new ExportDialog({{"empty", Chart{.panels = {Panel{}}}}}, nullptr);
        dialog->show();
        QTRY_VERIFY(dialog->isActiveWindow());
        const QWidget* first = dialog->focusWidget();
        const auto middle = [&] {
            return dialog->focusWidget()->mapTo(dialog, dialog->focusWidget()->rect().center()).y();
        };
        int stops = 0;
        int rises = 0;
        do {
            const int before = middle();
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Tab);
            rises += middle() < before - dialog->focusWidget()->height() / 2;
        } while (++stops < 100 && dialog->focusWidget() != first);
        dialog->close();
        QVERIFY(stops > 10);
        QCOMPARE(rises, 1); // From the last button back to the top.
    }
};

QTEST_MAIN(ExploreWindowTest)
#include "explore_window_test.moc"
