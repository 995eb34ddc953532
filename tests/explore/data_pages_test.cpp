#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"
#include "ui/explore/pages/predict_page.h"
#include "ui/widgets/banner.h"

#include <QAbstractItemModelTester>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QJsonArray>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSlider>
#include <QTableView>
#include <QTest>

using namespace cawpe;

class DataPagesTest : public QObject {
    Q_OBJECT
    test::Scratch m_scratch;
    std::unique_ptr<test::Workbench> m_bench;

    /// Oaks are 1 to 20 high and pines 31 to 50. `alive` repeats the class.
    QString trees(const QString& name) const
    {
        QString text = "row,height,soil,alive,kind\n";
        for (int row = 0; row < 40; ++row)
            text += fill("%1,%2,%3,%4\n", row + 1, row < 20 ? row + 1.5 : row + 11.5, row % 2 ? "clay" : "sand",
                         row < 20 ? "yes,oak" : "no,pine");
        return m_scratch.write(name, text.toUtf8());
    }

    template <typename T>
    T* control(const QString& name) const
    {
        for (T* found : m_bench->window.findChildren<T*>()) {
            if (found->isVisible() && found->accessibleName() == name)
                return found;
        }
        throw Error("No control is called " + name);
    }

    void choose(const QString& name, int index) const
    {
        emit control<QComboBox>(name)->activated(index);
        m_bench->settle();
    }

    QString cell(const QString& table, int row, int column) const
    {
        return control<QTableView>(table)->model()->index(row, column).data().toString();
    }

    void repair(const QString& caption) const
    {
        auto* menu = m_bench->window.findChild<QMenu*>("repairs");
        emit menu->aboutToShow();
        const QList<QAction*> actions = menu->actions();
        const auto found = std::ranges::find(actions, caption, &QAction::text);
        if (found == actions.end())
            throw Error("No repair is called " + caption);
        (*found)->trigger();
        m_bench->settle();
    }

    QStringList features() const { return m_bench->session().prepared().namesWith(Role::Feature); }

private slots:
    void initTestCase() { test::isolateApplication(); }
    void init() { m_bench = std::make_unique<test::Workbench>(); }
    void cleanup() { m_bench.reset(); }

    void cellsSortAndSelectedRowsCanBeLeftOut()
    {
        m_bench->open(trees("trees.csv"));
        m_bench->showPage("data");
        control<QTableView>("Cells")->sortByColumn(2, Qt::DescendingOrder);
        QCOMPARE(cell("Cells", 0, 2), "50.5");
        control<QTableView>("Cells")->selectRow(0);
        QVERIFY(m_bench->session().view().selection->has(39));
        repair("Leave out the selected rows");
        QCOMPARE(m_bench->session().spec().roles.repairs.droppedLines, std::vector{41});
        repair("Reload the file, keeping the settings");
        QCOMPARE(m_bench->session().prepared().dataset->rowCount(), 39);
        repair("Bring back 1 row");
        QCOMPARE(m_bench->session().prepared().dataset->rowCount(), 40);
    }

    void aNumberIsCutIntoClassesAndThatCanBeUndone()
    {
        m_bench->open(trees("trees.csv"));
        m_bench->showPage("data");
        repair("Cut height into classes to predict…");
        control<QLineEdit>("Cuts")->setText("10");
        m_bench->click("Apply");
        m_bench->settle();
        QCOMPARE(m_bench->session().prepared().classes, (QStringList{"below 10", "10 or more"}));
        m_bench->session().undoStack().undo();
        m_bench->settle();
        QCOMPARE(m_bench->session().prepared().classes, (QStringList{"oak", "pine"}));
    }

    void theSplitIsSaidAndChangedBesideTheHeadline()
    {
        QString text = "patient,x,class\n";
        for (int row = 0; row < 60; ++row) {
            const int patient = row / 3;
            text += fill("P%1,%2,%3\n", patient, patient + row % 3 * 0.01, patient % 2 ? "ill" : "well");
        }
        m_bench->open(m_scratch.write("visits.csv", text.toUtf8()));
        m_bench->showPage("ensemble");
        const auto said = [&] { return qobject_cast<QLabel*>(m_bench->named("split-text"))->text(); };
        QVERIFY(said().contains("patient names 20 subjects"));
        m_bench->click("Compare with random");
        m_bench->settle();
        const QString claimed = said().section("would claim ", 1).chopped(1);
        choose("What is held out together", 1);
        m_bench->session().setRoles(withRole(m_bench->session().spec().roles, "patient", Role::Ignored));
        m_bench->settle();
        QVERIFY(said().contains("every row dealt alone"));
        QCOMPARE(qobject_cast<QLabel*>(m_bench->named("headline"))->text(), claimed);
    }

    void showsAndChangesWhatWasDecided()
    {
        m_bench->open(trees("trees.csv"));
        m_bench->showPage("data");
        const QAbstractItemModelTester columnsTester(control<QTableView>("Columns")->model());
        const QAbstractItemModelTester cellsTester(control<QTableView>("Cells")->model());
        QCOMPARE(cell("Columns", 0, 2), "left out");
        QCOMPARE(cell("Cells", 39, 2), "50.5");
        std::map<QString, double> rowsOf;
        for (const Mark& mark : m_bench->chart("distribution").panels.at(0).marks) {
            for (const Bar& bar : std::get<Bars>(mark).bars) {
                rowsOf[std::get<Bars>(mark).name] += bar.to - bar.from;
                QCOMPARE(bar.position < 28, std::get<Bars>(mark).name == "oak");
            }
        }
        QVERIFY(rowsOf["oak"] == 20 && rowsOf["pine"] == 20);
        QCOMPARE(std::get<Bars>(m_bench->chart("classes").panels.at(0).marks.at(0)).bars.at(1).label, "20 (50%)");

        m_bench->click("Leave it out");
        m_bench->settle();
        QCOMPARE(features(), (QStringList{"height", "soil"}));
        control<QTableView>("Columns")->selectRow(2);
        choose("Role of the selected columns", int(Role::Ignored));
        QCOMPARE(features(), QStringList{"height"});
        choose("Header", 1);
        QCOMPARE(cell("Cells", 0, 3), "soil");
        m_bench->session().undoStack().undo();
        m_bench->settle();
        QCOMPARE(features(), QStringList{"height"});
    }

    void offersEncodingsAndTheTestFile()
    {
        m_bench->document().open(m_scratch.write("old.csv", "x,kind\n1,ch\xeane\n2,pin\n3,pin\n4,ch\xeane\n"));
        m_bench->settle();
        m_bench->click("Choose encoding…");
        auto* preview = m_bench->window.findChild<QPlainTextEdit*>("preview");
        QVERIFY(preview->toPlainText().contains("chêne"));
        static_cast<QDialog*>(preview->window())->accept();
        m_bench->settle();
        QCOMPARE(m_bench->session().prepared().classes, (QStringList{"chêne", "pin"}));

        m_scratch.write("test.csv", "x,kind\n1,a\n4,b\n");
        m_bench->open(m_scratch.write("train.csv", "x,kind\n1,a\n2,a\n3,b\n4,b\n"));
        m_bench->click("Test on it");
        m_bench->settle();
        QCOMPARE(m_bench->session().prepared().dataset->givenTrainRows, 4);
    }

    void getsPastARaggedLineFromItsMessage()
    {
        const QString file =
            m_scratch.write("ragged.csv", "x;y,kind\n1;2,a\n2;3,a\n3;4;5,b\n4;5,b\n5;6;7,b\n6,7;8,a\n");
        m_bench->document().open(file, {.separator = ';'});
        m_bench->settle();
        m_bench->click("Change separator…");
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        menu->actions().first()->trigger();
        menu->close();
        m_bench->settle();
        QVERIFY(m_bench->document().problem().text.contains("line 7 has 3 fields"));
        m_bench->click("Skip such lines");
        m_bench->settle();
        QCOMPARE(m_bench->session().prepared().tableRows.size(), 5U);
        QCOMPARE(m_bench->session().spec().source.options, (ReadOptions{.separator = ',', .skipsRaggedLines = true}));
    }

    void predictsATypedRowAndAFileAsTheCommandDoes()
    {
        m_bench->open(trees("trees.csv"));
        m_bench->click("Leave it out");
        m_bench->settle();
        m_bench->showPage("predict");
        m_bench->settle();
        control<QSlider>("height")->setValue(0);
        QVERIFY(m_bench->chart("new-row").subtitle.contains("answers oak"));
        control<QLineEdit>("height")->selectAll();
        QTest::keyClicks(control<QLineEdit>("height"), "48,5");
        QVERIFY(m_bench->chart("new-row").subtitle.contains("answers pine"));

        auto* page = dynamic_cast<PredictPage*>(m_bench->named("new-row")->parentWidget());
        const QString file = m_scratch.write("new.csv", "soil,height,kind\npeat,24,oak\nclay,45,oak\n");
        page->openFile(file);
        const auto status = [this] { return static_cast<QLabel*>(m_bench->named("predict-status"))->text(); };
        QTRY_VERIFY_WITH_TIMEOUT(status().contains("Accuracy 50.0%"), 60000);
        const QAbstractItemModelTester tester(control<QTableView>("Predictions")->model());
        saveProject(m_scratch.path("p.cawpe"), m_bench->session().project());
        const QJsonValue printed =
            test::runCawpe({"predict", m_scratch.path("p.cawpe"), file, "--json"}).json()["probabilities"];
        const int positive = m_bench->session().view().set.goal.positive;
        QCOMPARE(cell("Predictions", 0, 3), percent(printed[0][positive].toDouble()));
        control<QTableView>("Predictions")->selectRow(0);
        QCOMPARE(control<QLineEdit>("height")->text(), "24");

        page->openFile(
            m_scratch.write("list.csv", "tag,soil,height\n007,clay,24\n010,clay,45\n9,sand,47\n011,clay,\n"));
        QTRY_VERIFY_WITH_TIMEOUT(status().contains("The answer is") && !status().contains("Accuracy"), 60000);
        QTableView* list = control<QTableView>("Predictions");
        const auto tags = [&] {
            m_bench->settle();
            QStringList found;
            for (int row = 0; row < list->model()->rowCount(); ++row)
                found << cell("Predictions", row, 3);
            return found.join(' ');
        };
        QCOMPARE(tags(), "007 010 9 011");
        list->sortByColumn(5, Qt::DescendingOrder);
        QCOMPARE(tags(), "9 010 007 011");
        QTest::keyClicks(control<QLineEdit>("Find in the cells"), "4");
        QCOMPARE(tags(), "9 010 007");
        QTest::keyClick(control<QComboBox>("Rows to list"), Qt::Key_End);
        QCOMPARE(tags(), "9 010");
        page->saveListedRows(m_scratch.path("listed.csv"));
        QTRY_VERIFY(QFile::exists(m_scratch.path("listed.csv")));
        const QList<QByteArray> saved = readWholeFile(m_scratch.path("listed.csv")).trimmed().split('\n');
        QVERIFY(saved.size() == 3 && saved[1].endsWith(",4,9,sand,47") && saved[2].endsWith(",3,010,clay,45"));

        page->findChild<QCheckBox*>("save-reasons")->click();
        page->saveListedRows(m_scratch.path("reasons.csv"));
        QTRY_VERIFY(QFile::exists(m_scratch.path("reasons.csv")));
        const QList<QByteArray> reasoned = readWholeFile(m_scratch.path("reasons.csv")).trimmed().split('\n');
        QVERIFY(reasoned.size() == 3 && reasoned[1].contains("height = 47") && reasoned[2].contains("height = 45"));

        page->openFile(m_scratch.write("lacking.csv", "soil\nclay\n"));
        QTRY_VERIFY_WITH_TIMEOUT(status().contains("lacks the column height"), 60000);
    }
};

QTEST_MAIN(DataPagesTest)
#include "data_pages_test.moc"
