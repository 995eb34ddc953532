#include "core/evaluation/run_spec.h"
#include "core/explore/project_report.h"
#include "core/learners/registry.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "tests/ui/support/workbench.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/recipe_form.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QStandardPaths>
#include <QTest>

#include <thread>

using namespace cawpe;
using namespace cawpe::test;

/// Unusual orders of doing things lose no work and replace no file.
class SafekeepingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_data = m_scratch.writeCsv("data.csv", blobs({.rows = 60}));

    void typeInNextDialog(const QString& path)
    {
        QTimer::singleShot(0, this, [path] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
            dialog->accept();
        });
    }

    /// Clicks a button of the next message box, and notes that there was one.
    void answerNextQuestion(const QString& caption, bool& wasAsked)
    {
        QTimer::singleShot(0, this, [caption, &wasAsked] {
            auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            wasAsked = box != nullptr;
            for (QAbstractButton* button : box ? box->buttons() : QList<QAbstractButton*>()) {
                if (button->text().remove('&') == caption)
                    button->click();
            }
        });
    }

private slots:
    void initTestCase() { isolateApplication(); }

    void settingsCanChangeWithNothingOpen()
    {
        Workbench bench;
        bench.session().setProtocol({Protocol::Kind::Resamples, 2}, 3);
        bench.session().setAlpha(2);
        bench.document().setTestFile(m_data);
        bench.settle();
        QVERIFY(!bench.document().isModified() && !bench.session().view().data);
    }

    void savingBeforeTheDataIsPreparedKeepsThePredictions()
    {
        Workbench bench;
        bench.open(m_data);
        const Project whole = bench.session().project();
        bench.session().load(whole);
        bench.session().stop();
        bench.document().save(m_scratch.path("early.cawpe"));
        bench.settle();
        QCOMPARE(openProject(m_scratch.path("early.cawpe")).results.predictions.size(), 5U);
    }

    void aSecondSaveWaitsForTheFirst()
    {
        Workbench bench;
        bench.open(m_data);
        int saved = 0;
        for (const char* name : {"one.cawpe", "two.cawpe"})
            bench.document().save(m_scratch.path(name), [&saved] { ++saved; });
        QTRY_COMPARE_WITH_TIMEOUT(saved, 2, 60000);
    }

    void saveAsksBeforeReplacingWhatTheCommandWrote()
    {
        const QString path = m_scratch.path("no-ending");
        QCOMPARE(runCawpe({"evaluate", m_data, "--members", "stump", "--save", path}).status, 0);
        Workbench bench;
        bench.open(path);
        QCOMPARE(bench.document().projectPath(), path);
        const auto saveAnswering = [&](const QString& caption) {
            bool wasAsked = false;
            answerNextQuestion(caption, wasAsked);
            bench.window.currentMode().save(false);
            QCoreApplication::processEvents();
            bench.settle();
            return wasAsked;
        };
        QVERIFY(!saveAnswering("Cancel"));
        QCOMPARE(runCawpe({"evaluate", m_data, "--members", "stump,c45", "--save", path}).status, 0);
        QVERIFY(saveAnswering("Cancel"));
        QCOMPARE(openProject(path).results.predictions.size(), 2U);
        QVERIFY(saveAnswering("Replace it"));
        QCOMPARE(openProject(path).results.predictions.size(), 1U);
        QVERIFY(!saveAnswering("Cancel"));
    }

    void savingStoresTheModelsAndReopeningKeepsThem()
    {
        Workbench bench;
        bench.open(m_data);
        bench.session().setMembers(choicesOf({Recipe::parse("knn")}));
        bench.settle();
        const QString path = m_scratch.path("models.cawpe");
        bench.document().save(path);
        bench.settle();
        const auto modelIn = [](const Project& of) { return of.results.predictions.at("knn")->finalModel->stored(); };
        const QByteArray saved = modelIn(openProject(path));
        QVERIFY(!saved.isEmpty());
        bench.open(path);
        QCOMPARE(modelIn(bench.session().project()), saved);
    }

    void aProjectIsNotSavedOverItsData()
    {
        const QByteArray before = readWholeFile(m_data);
        Workbench bench;
        bench.open(m_data);
        bench.document().save(m_data);
        bench.settle();
        QVERIFY(bench.document().problem().text.contains("is an input"));
        QCOMPARE(readWholeFile(m_data), before);
    }

    void aDiscardedCopyNeverComesBack()
    {
        const Project project = openProject(sourcePath("tests/files/format-1.cawpe"));
        for (int delay = 0; delay < 40; ++delay) {
            {
                JobPool pool(1);
                Recovery recovery(pool, {});
                recovery.keep(project);
                std::this_thread::sleep_for(std::chrono::microseconds(delay * 100));
            }
            QCOMPARE(Recovery::abandonedCopy(), QString());
        }
    }

    void theOfferToRecoverNamesItsDataset()
    {
        const QString folder = QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved";
        makeFolder(folder);
        QVERIFY(QFile::copy(sourcePath("tests/files/format-1.cawpe"), folder + "/crashed.cawpe"));
        Workbench bench;
        QVERIFY(static_cast<Banner*>(bench.named("recovery"))->text().contains("trees.csv"));
        bench.click("Discard it");
        QCOMPARE(Recovery::abandonedCopy(), QString());
    }

    void aTestFileIsReadAsItsDataIs()
    {
        Workbench bench;
        bench.document().open(m_data, {.separator = ',', .firstLine = 1});
        bench.settle();
        bench.document().setTestFile(m_scratch.writeCsv("test.csv", blobs({.seed = 2})));
        bench.settle();
        QVERIFY(bench.session().spec().test.options == ReadOptions{.separator = ','});
        QVERIFY_THROWS_EXCEPTION(Error, evaluateCommandLine(bench.session().spec()));
    }

    void settingsThatDoNotGoTogetherStayInTheirDialog()
    {
        bool stayed = false;
        QTimer::singleShot(0, this, [&stayed] {
            QWidget* dialog = QApplication::activeModalWidget();
            QTest::keyClick(dialog, Qt::Key_Return);
            stayed = dialog->isVisible();
            dialog->close();
        });
        const Recipe recipe = Recipe::parse("bagging:replace=off:oob=on");
        QVERIFY(!editRecipe(nullptr, {}, {}, recipe, learnerSpec("bagging").params, shortestRecipe) && stayed);
    }

    void aNameWithADotStillGetsItsEnding()
    {
        for (const char* typed : {"iris v1.2", "iris v1.2.cawpe"}) {
            typeInNextDialog(m_scratch.path(typed));
            QCOMPARE(askFileToSave(nullptr, {}, "x.cawpe", "Projects (*.cawpe)"), m_scratch.path("iris v1.2.cawpe"));
        }
    }

    void manyFilesGoIntoAFolderOfTheirOwn()
    {
        const QString folder = m_scratch.path("out");
        makeFolder(folder);
        typeInNextDialog(folder);
        QCOMPARE(askFolderToFill(nullptr, {}, "charts"), folder);
        makeFolder(folder + "/charts");
        typeInNextDialog(folder);
        QCOMPARE(askFolderToFill(nullptr, {}, "charts"), folder + "/charts-2");
    }
};

QTEST_MAIN(SafekeepingTest)
#include "safekeeping_test.moc"
