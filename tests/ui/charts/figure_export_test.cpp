#include "core/charts/chart_table.h"
#include "core/charts/editing.h"
#include "core/charts/for_print.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/project_report.h"
#include "core/project/project_file.h"
#include "core/study/figures/study_report.h"
#include "core/study/running/study_run.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"
#include "ui/charts/report_folder.h"
#include "ui/charts/scale.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class FigureExportTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    JobPool m_pool{2};

    static ExportSettings settingsOf(const ExportPreset& preset)
    {
        return {preset.millimetres, preset.dpi, preset.fontPoints, {}, preset.isForPaper};
    }

    static ExportSettings oneColumn()
    {
        return settingsOf(*std::ranges::find(exportPresets(), "one-column", &ExportPreset::id));
    }

    static Chart twoLines()
    {
        return {.title = "Which rises?",
                .subtitle = "Two lines",
                .panels = {{.x = {.title = "Time"},
                            .y = {.title = "Share", .format = Axis::Percent},
                            .marks = {Line{"a", Ink::member(0), {0, 1}, {0, 1}},
                                      Line{"b", Ink::member(1), {0, 1}, {1, 0}}}}},
                .caption = "Shares over time",
                .source = "Data: none"};
    }

    static Chart manyBars(int count)
    {
        Panel panel;
        Bars bars{.horizontal = true};
        for (int i = 0; i < count; ++i) {
            panel.y.categories << fill("Bar %1", i);
            bars.bars.push_back({double(i), 0, 1});
        }
        panel.marks = {bars};
        return {.panels = {panel}};
    }

    /// A slide cannot grow, and the charts in `wide` cannot narrow: there it is enough to offer a size.
    static void verifyAllFit(const Report& charts, const QStringList& wide)
    {
        QStringList faults;
        for (const Report::Figure& shown : charts.all<Report::Figure>()) {
            for (const ExportPreset& preset : exportPresets()) {
                const ExportSettings settings = settingsOf(preset);
                const FigureFit fit = FigureFit::of(figureOf(shown.chart, {}, settings), settings);
                const bool mayOffer = !preset.isForPaper || wide.contains(shown.id);
                if (!fit.spoiled.isEmpty() && !(mayOffer && fit.betterSize))
                    faults << fill("%1 at %2: %3", shown.id, preset.id, fit.advice());
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    template <typename Widget>
    static Widget* withName(const QWidget& parent, const QString& name)
    {
        const QList<Widget*> all = parent.findChildren<Widget*>();
        const auto found = std::ranges::find(all, name, &Widget::accessibleName);
        if (found == all.end())
            throw Error("There is no " + name);
        return *found;
    }

private slots:
    void initTestCase() { isolateApplication(); }

    void everyChartFitsEveryPaperSize_data()
    {
        QTest::addColumn<int>("classes");
        for (const int classes : {2, 7, 19})
            QTest::addRow("%d", classes) << classes;
    }

    void everyChartFitsEveryPaperSize()
    {
        QFETCH(const int, classes);
        Dataset data = blobs({.rows = 30 * classes, .classes = classes, .features = 5, .separation = 1.5});
        for (int label = 0; label < classes; ++label)
            data.classes[label] = fill("long-named-disease-%1", label);
        const PredictionSet set = evaluate(shared(data), "logistic,c45,knn,naive-bayes", {.count = 3});
        ImmediateQueries queries(m_pool);
        const Report charts = allCharts({.queries = &queries, .data = set.plan->sharedData(), .set = set});
        QVERIFY(charts.all<Report::Figure>().size() > 25);
        verifyAllFit(charts, {"tree", "row-sum"});
    }

    void chartsOfSeriesFit()
    {
        Dataset data = blobs({.rows = 45, .features = 24, .separation = 1.5});
        data.isSeries = true;
        data.classes = {"Adelie Penguin (Pygoscelis adeliae)", "Gentoo penguin (Pygoscelis papua)", "Chinstrap"};
        const PredictionSet set = evaluate(shared(data), "dtw,tsf:trees=10", {.count = 3});
        ImmediateQueries queries(m_pool);
        verifyAllFit(allCharts({.queries = &queries, .data = set.plan->sharedData(), .set = set}), {"row-sum"});
    }

    void chartsOfAStudyFit()
    {
        makeFolder(m_scratch.path("sets"));
        for (int i = 0; i < 8; ++i)
            m_scratch.writeCsv(fill("sets/a-long-dataset-name-%1.csv", i),
                               blobs({.rows = 36 + 12 * i, .separation = 1, .seed = std::uint64_t(i)}));
        const Study study{.datasets = {{m_scratch.path("sets")}},
                          .members = {"c45", "knn", "logistic", "naive-bayes"},
                          .resamples = 2,
                          .results = m_scratch.path("results")};
        const StudyStatus before = statusOf(study, m_pool);
        StudyRun(before, before.outstanding()).run(m_pool, {});
        const Report report = studyReport(analyse(statusOf(study, m_pool), m_pool), study,
                                          {.metrics = {Metric::Accuracy}, .control = "knn"});
        QVERIFY(report.all<Report::Figure>().size() > 12);
        verifyAllFit(report, {});
    }

    void longNamesAreWrittenInFullOnce()
    {
        const auto columnsOf = [](const QStringList& names) {
            return forPrint({.panels = {{.x = {.categories = names}, .y = {.categories = names}}}}).panels[0];
        };
        const QStringList species{"Adelie Penguin (Pygoscelis adeliae)", "Gentoo penguin"};
        QCOMPARE(columnsOf(species).x.categories, (QStringList{"Adelie", "Gentoo"}));
        QCOMPARE(columnsOf(species).y.categories, species);
        const Panel alike = columnsOf({"Stage one of the disease", "Stage two"});
        QCOMPARE(alike.x.categories, (QStringList{"1", "2"}));
        QCOMPARE(alike.y.categories.last(), "Stage two (2)");
    }

    void aReportsFolderGrowsAFigureOrGivesAdvice()
    {
        const Report report{.blocks = {Report::Figure{.id = "some", .chart = manyBars(40)},
                                       Report::Figure{.id = "many", .chart = manyBars(200)}}};
        const ReportFiles drawn = reportFiles(report, {}, [](double) {});
        QVERIFY(drawn.advice.size() == 1 && drawn.advice[0].startsWith("many: Not all text fits"));
        QCOMPARE(drawn.files["figures/some.svg"].count(">Bar "), 40);
    }

    void theWindowAndTheCommandGiveTheSameTable()
    {
        Workbench bench;
        bench.open(m_scratch.writeCsv("table.csv", blobs({.separation = 1})));
        bench.click("Scores");
        bench.settle();
        const QList<QAction*> actions = bench.named("scores")->findChild<QMenu*>()->actions();
        actions.last()->trigger();
        auto* dialog = bench.window.findChild<QDialog*>();
        const auto* columns = dialog->findChild<QListWidget*>();
        for (int i = 1; i < columns->count(); ++i)
            columns->item(i)->setCheckState(columns->item(i)->text() == "AUC" ? Qt::Checked : Qt::Unchecked);
        dialog->accept();
        actions[2]->trigger();
        const QString latex = QGuiApplication::clipboard()->text();
        QVERIFY2(latex.contains("Classifier & Accuracy & AUC \\\\") && latex.contains("\\textbf{") &&
                     latex.contains("$\\pm$"),
                 qPrintable(latex));

        const QString project = m_scratch.path("table.cawpe");
        bench.document().save(project);
        QTRY_VERIFY(!bench.document().isSaving() && !bench.document().isModified());
        const QString file = m_scratch.path("scores.tex");
        QCOMPARE(runCawpe({"export", project, "--table", file, "--columns", "Accuracy,AUC"}).err, "");
        QCOMPARE(readWholeFile(file), latex.toUtf8());
        QVERIFY(runCawpe({"export", project, "--table", file, "--columns", "Luck"}).err.contains("not \"Luck\""));
    }

    void spoiledTextIsNoticed()
    {
        const auto spoiledOf = [](std::vector<Mark> notes) {
            return FigureFit::of(
                       {.panels = {{.x = {.min = 0, .max = 1}, .y = {.min = 0, .max = 1}, .marks = std::move(notes)}}},
                       {})
                .spoiled;
        };
        QCOMPARE(spoiledOf({Note{0.2, 0.5, "one"}, Note{0.8, 0.5, "two"}}), QStringList());
        QCOMPARE(spoiledOf({Note{0.5, 0.5, "one"}, Note{0.51, 0.5, "two"}}), QStringList{"two"});
        QCOMPARE(spoiledOf({Note{1, 0.5, "far off the page", {}, Qt::AlignRight}}), QStringList{"far off the page"});
        const Axis crowded{.min = 0, .max = 1, .ticks = {{0.5, "first"}, {0.51, "second"}}};
        QCOMPARE(FigureFit::of({.panels = {{.x = crowded}}}, {}).spoiled, QStringList{"second"});
    }

    void figureGrowsOrSaysThatItCannot()
    {
        // At 7.5 pt a name needs 10.5 of 12 pixels, or 2.3 mm. So 40 need 93 mm, and 200 need more than a page.
        const FigureFit tall = FigureFit::of(manyBars(40), oneColumn());
        QVERIFY(tall.advice().isEmpty() && tall.settings.millimetres.width() == 85);
        QVERIFY(tall.settings.millimetres.height() > 93 && tall.settings.millimetres.height() < 125);
        QCOMPARE(FigureFit::of(manyBars(5), oneColumn()).settings.millimetres, QSizeF(85, 72));
        QVERIFY(FigureFit::of(manyBars(200), oneColumn()).advice().contains("smaller text"));

        ExportSettings fixed = oneColumn();
        fixed.isForPaper = false;
        const FigureFit offered = FigureFit::of(manyBars(40), fixed);
        QCOMPARE(offered.settings.millimetres, QSizeF(85, 72));
        QVERIFY(offered.betterSize == tall.settings.millimetres && offered.advice().contains("Bar 1"));
    }

    void paperStyleMovesTheTitleIntoACaption()
    {
        exportFigure(figureOf(twoLines(), {}, oneColumn()), m_scratch.path("lines.svg"), oneColumn());
        QVERIFY(!readWholeFile(m_scratch.path("lines.svg")).contains("Which rises"));
        QCOMPARE(readWholeFile(m_scratch.path("lines.caption.txt")), "Shares over time. Two lines. Data: none.\n");
        const Chart both = lettered({inPaperStyle(twoLines()), inPaperStyle(twoLines())});
        QCOMPARE(both.caption, "(a) Shares over time. Two lines. (b) Shares over time. Two lines. Data: none.");
        QVERIFY(chartFile(both, "svg", {}).contains(">(b)</text>"));
        QVERIFY_THROWS_EXCEPTION(InputError, chartTable(both));
    }

    void editsChangeOnlyWhatTheyName()
    {
        const Chart swapped =
            edited(twoLines(),
                   {.y = {.min = 20}, .series = {{"a", {.name = "b", .colour = "#102030"}}, {"b", {.name = "a"}}}});
        const Panel& panel = swapped.panels.front();
        QVERIFY(panel.y.min == 0.2 && std::isnan(panel.y.max) && panel.y.title == "Share");
        QCOMPARE(std::get<Line>(panel.marks[0]).name, "b");
        QCOMPARE(ChartStyle().colour(std::get<Line>(panel.marks[0]).ink), QColor(16, 32, 48));
        QVERIFY(std::get<Line>(panel.marks[1]).name == "a" && std::get<Line>(panel.marks[1]).ink == Ink::member(1));

        const Chart scatter{
            .panels = {{.marks = {Points{.points = {{0, 0, Ink::ofClass(0)}, {1, 1, Ink::ofClass(1)}}}}}},
            .legend = {{"no", Ink::ofClass(0)}, {"yes", Ink::ofClass(1)}}};
        const Chart hidden = edited(scatter, {.series = {{"no", {.isHidden = true}}}});
        QCOMPARE(chartTable(hidden).toCsv().simplified(), "series,x,y yes,1,1");
        QCOMPARE(legendOf(hidden).size(), 1U);
    }

    void fixedAxisHasTwoTicks()
    {
        for (const double low : {-4.9, -0.3, 0.1, 11.0})
            QVERIFY(Scale::of({.x = {.min = low, .max = low + 8}}, Qt::Horizontal, 60).ticks.size() >= 2);
    }

    void editsAreSavedAndTheCommandFollowsThem()
    {
        Workbench bench;
        bench.open(m_scratch.writeCsv("data.csv", blobs()));
        bench.named("alpha-curve")->actions().first()->trigger();
        auto* dialog = bench.window.findChild<QDialog*>();
        QTest::keyClicks(withName<QLineEdit>(*dialog, "Name of Test"), "Last ");
        QTest::keyClicks(withName<QLineEdit>(*dialog, "Y axis from"), "50");
        withName<QCheckBox>(*dialog, "Show Best member")->click();
        const QList<QPushButton*> buttons = dialog->findChildren<QPushButton*>();
        (*std::ranges::find(buttons, "Copy", &QPushButton::text))->click();
        QVERIFY(bench.document().isModified());

        const QString project = m_scratch.path("edited.cawpe");
        bench.document().save(project);
        QTRY_VERIFY(!bench.document().isSaving() && !bench.document().isModified());
        QVERIFY(openProject(project).figures == bench.session().figureEdits());
        QCOMPARE(
            runCawpe({"export", project, "--chart", "alpha-curve,weights", "--out", m_scratch.path("two.svg")}).err,
            "");
        const QByteArray svg = readWholeFile(m_scratch.path("two.svg"));
        QVERIFY(svg.contains(">Last Test<"));
        QVERIFY(svg.contains(">60%<") && !svg.contains("Best member") && svg.contains(">(b) How much say"));
    }
};

QTEST_MAIN(FigureExportTest)
#include "figure_export_test.moc"
