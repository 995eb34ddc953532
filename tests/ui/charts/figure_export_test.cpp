#include "core/charts/chart_table.h"
#include "core/charts/editing.h"
#include "core/charts/for_print.h"
#include "core/explore/chart_list.h"
#include "core/explore/project_report.h"
#include "core/project/project_file.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"
#include "ui/charts/figure_export.h"
#include "ui/charts/scale.h"

#include <QCheckBox>
#include <QDialog>
#include <QLineEdit>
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
        QStringList faults;
        for (const Report::Figure& shown : charts.all<Report::Figure>()) {
            for (const ExportPreset& preset : exportPresets()) {
                const ExportSettings settings = settingsOf(preset);
                const FigureFit fit = FigureFit::of(figureOf(shown.chart, {}, settings), settings);
                // A slide cannot grow, and a tree or a table cannot narrow: there it is enough to offer a size.
                const bool mayOffer = !preset.isForPaper || shown.id == "tree" || shown.id == "row-sum";
                if (!fit.spoiled.isEmpty() && !(mayOffer && fit.betterSize))
                    faults << fill("%1 at %2: %3", shown.id, preset.id, fit.advice());
            }
        }
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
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
