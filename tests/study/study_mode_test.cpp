#include "core/evaluation/scores.h"
#include "core/support/files.h"
#include "tests/ui/support/workbench.h"
#include "ui/study/import_dialog.h"
#include "ui/study/report_export.h"
#include "ui/study/score_table_page.h"
#include "ui/study/study_mode.h"
#include "ui/study/tick_list.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSpinBox>
#include <QTabBar>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class StudyModeTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;
    std::unique_ptr<Workbench> m_bench;
    StudyMode* m_mode = nullptr;

    StudySession& session() { return m_mode->session(); }

    bool settles()
    {
        return QTest::qWaitFor([this] { return session().activity() == StudySession::Activity::Idle; }, 120000);
    }

    /// Returns once the chart `id` is in view.
    const Chart& showPage(int page, const QString& id)
    {
        m_mode->findChild<QTabBar*>("study-pages")->setCurrentIndex(page);
        const auto isShown = [&] {
            return std::ranges::any_of(m_mode->findChildren<QWidget*>(id), &QWidget::isVisible);
        };
        std::ignore = QTest::qWaitFor(isShown, 60000);
        m_bench->window.grab();
        return m_bench->chart(id);
    }

    void openAndRun()
    {
        m_bench->window.open(m_scratch.path("s.study"));
        m_mode = m_bench->window.findChild<StudyMode*>();
        QTRY_COMPARE_WITH_TIMEOUT(session().study().title, "s", 60000);
        QVERIFY(settles());
        m_bench->click("Run");
        QVERIFY(settles() && session().analysis());
    }

private slots:
    void initTestCase()
    {
        isolateApplication();
        makeFolder(m_scratch.path("data"));
        for (const int seed : {1, 2, 3})
            m_scratch.writeCsv(QString("data/<b>%1.csv").arg(seed),
                               blobs({.rows = 60, .separation = 0.7 * seed, .seed = std::uint64_t(seed)}));
        m_scratch.write("s.study", R"({"datasets": "data", "resamples": 2,
                                       "ensembles": [{"name": "Trio", "members": ["c45", "knn", "logistic"]}]})");
    }

    void init()
    {
        m_bench = std::make_unique<Workbench>();
        openAndRun();
    }

    void cleanup() { m_bench.reset(); }

    void aRunEndsOnItsAnalysis()
    {
        QCOMPARE(m_mode->findChild<QTabBar*>("study-pages")->currentIndex(), 1);
        QCOMPARE(static_cast<QLabel*>(m_bench->named("study-status"))->text(), "18 of 18 jobs done");
        QVERIFY(showPage(1, "ranks").title.startsWith("Trio and its members"));
        session().setMetric(Metric::Nll);
        QVERIFY(showPage(3, "alpha").subtitle.contains("NLL"));
        QCOMPARE(showPage(4, "against-time").panels.size(), 1U);
        exportStudyReport(session(), m_scratch.path("report"), m_mode);
        QVERIFY(readWholeFile(m_scratch.path("report/report.pdf")).startsWith("%PDF"));
    }

    void chosenClassifiersAreComparedWithAControl()
    {
        showPage(1, "ranks");
        const auto choose = [this](const QString& name, const QString& item) {
            for (QComboBox* box : m_mode->findChildren<QComboBox*>()) {
                if (box->isVisible() && box->accessibleName() == name) {
                    box->setCurrentText(item);
                    emit box->activated(box->currentIndex());
                }
            }
        };
        choose("Compare", "Chosen classifiers…");
        QList<QListWidget*> lists = m_mode->findChildren<QListWidget*>();
        lists.removeIf([](QListWidget* list) { return !dynamic_cast<TickList*>(list); });
        (*std::ranges::find_if(lists, &QWidget::isVisible))
            ->findItems("k-NN", Qt::MatchExactly)[0]
            ->setCheckState(Qt::Unchecked);
        choose("With", "C4.5");
        const Chart chart = showPage(1, "control");
        QCOMPARE(chart.title, "Which are better than C4.5?");
        QVERIFY(std::ranges::is_permutation(chart.panels[0].y.categories, QStringList{"Trio", "Logistic"}));
    }

    void anEditHidesOldResultsAtOnce()
    {
        showPage(1, "ranks");
        m_bench->click("Remove C4.5");
        QVERIFY(!session().analysis() && session().isModified());
        QVERIFY_THROWS_EXCEPTION(Error, m_bench->named("ranks"));
        QVERIFY(settles() && !session().canRun());
        QCOMPARE(session().analysis()->declared.memberCount(), 2);
        QVERIFY(session().saveAs(m_scratch.path("edited.study")));
        QCOMPARE(loadStudy(m_scratch.path("edited.study")).ensembles[0].members, (QStringList{"knn", "logistic"}));
    }

    void saveAndUndoBelongToTheModeInView()
    {
        m_bench->session().setAlpha(7);
        QVERIFY(!m_bench->window.undoGroup().canUndo());
        session().edit([](Study& study) { study.ensembles.push_back({"Unfinished", {}}); });
        QVERIFY(session().saveAs(m_scratch.path("mine.study")));
        session().edit([](Study& study) { study.seed = 5; });
        m_mode->save(false);
        QVERIFY(loadStudy(m_scratch.path("mine.study")) == session().study());
        m_bench->window.showMode("explore");
        QVERIFY(m_bench->window.undoGroup().canUndo());
    }

    void savingAsksBeforeItDiscardsAnotherProgramsChanges()
    {
        const QString path = m_scratch.path("shared.study");
        QVERIFY(session().saveAs(path) && !session().stamp().isOutdatedAt(path));
        Study theirs = session().study();
        theirs.resamples = 7;
        saveStudy(theirs, path);
        session().edit([](Study& study) { study.seed = 5; });
        const auto saveAnswering = [this](const QString& answer) {
            QTimer::singleShot(0, m_mode, [this, answer] {
                const auto buttons = m_mode->findChild<QMessageBox*>()->buttons();
                (*std::ranges::find_if(buttons, [&](auto* button) {
                    return button->text().contains(answer);
                }))->click();
            });
            m_mode->save(false);
            return !session().isModified();
        };
        QVERIFY(!saveAnswering("Cancel"));
        QCOMPARE(loadStudy(path).resamples, 7);
        QVERIFY(saveAnswering("Replace"));
        QCOMPARE(loadStudy(path).seed, 5);
    }

    void eachNewStudyHasItsOwnResults()
    {
        session().openBlank();
        const QString first = session().study().results;
        QTest::qWait(5);
        session().openBlank();
        QVERIFY(session().study().results != first);
    }

    void aMemberAddedFromTheMenuLeavesOnlyItsOwnJobs()
    {
        const QList<QPushButton*> buttons = m_mode->findChildren<QPushButton*>();
        QMenu* menu = (*std::ranges::find(buttons, "Add to Ensemble", &QWidget::accessibleName))->menu();
        emit menu->aboutToShow();
        const QList<QAction*> actions = menu->findChildren<QAction*>();
        (*std::ranges::find(actions, "QDA", &QAction::text))->trigger();
        QVERIFY(settles());
        QCOMPARE(session().study().ensembles[0].members.last(), "qda");
        QCOMPARE(session().status()->outstanding().size(), 6U);
        QVERIFY(session().notes().join(' ').contains("QDA is left out"));
    }

    void stopKeepsWhatIsDone()
    {
        auto* model = m_mode->findChild<QAbstractTableModel*>("jobs");
        const QAbstractItemModelTester tester(model);
        session().edit([this](Study& study) {
            study.resamples = 1000;
            study.results = m_scratch.path("stopped");
        });
        QVERIFY(settles());
        m_bench->click("Run");
        QTRY_VERIFY_WITH_TIMEOUT(session().status()->counts().done > 0, 60000);
        QVERIFY(!m_mode->findChild<QSpinBox*>()->isEnabled());
        m_bench->click("Stop");
        QVERIFY(settles() && session().canRun() && session().status()->counts().done > 0);
        QVERIFY(model->index(0, 1).data().toString().endsWith("/ 1000"));
    }

    void aDatasetsPointOpensItInExplore()
    {
        const Point point = std::get<Points>(showPage(2, "scatter").panels[0].marks.back()).points[0];
        ChartView* view = m_bench->chartView("scatter");
        QTest::mouseClick(view, Qt::LeftButton, {}, view->pixelOf(0, {point.x, point.y}));
        m_bench->settle();
        QVERIFY(m_bench->named("explore"));
        QCOMPARE(m_bench->document().name(), "<b>1.csv");
        const OutcomePtr outcome = m_bench->session().view().outcome();
        QVERIFY(near(score(outcome->plan(), Metric::Accuracy, outcome->cases), point.y));
    }

    void missingDatasetsAreAskedFor()
    {
        session().openBundled("paper-combiners");
        QVERIFY(settles() && session().lacksDatasets() && !session().canRun());
        QVERIFY(session().problem().contains("uci"));
    }

    void predictionFilesOpenInExplore()
    {
        ImportDialog dialog(m_bench->document(), m_scratch.path("s-results"), nullptr);
        QPushButton* open = dialog.findChildren<QPushButton*>().constLast();
        QTRY_VERIFY_WITH_TIMEOUT(open->isEnabled(), 60000);
        open->click();
        QTRY_VERIFY_WITH_TIMEOUT(m_bench->session().spec().isImported(), 60000);
        QCOMPARE(m_bench->session().view().set.memberCount(), 3);
    }

    void anyTableIsRanked()
    {
        auto* page = m_mode->findChild<ScoreTablePage*>();
        page->open(m_scratch.write("scores.csv", "dataset,A,B\nu,0.9,0.1\nv,0.8,0.2\nw,0.1,0.3\n"));
        QVERIFY(showPage(6, "scatter").subtitle.contains("2 wins, 1 loss"));
        page->findChild<QCheckBox*>()->setChecked(true);
        QVERIFY(showPage(6, "scatter").subtitle.contains("1 win, 2 losses"));
    }
};

QTEST_MAIN(StudyModeTest)
#include "study_mode_test.moc"
