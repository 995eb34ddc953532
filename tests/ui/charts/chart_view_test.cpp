#include "core/charts/marks.h"
#include "tests/ui/support/workbench.h"
#include "ui/charts/chart_export.h"
#include "ui/widgets/chart_card.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QShortcut>
#include <QTest>
#include <QToolTip>

using namespace cawpe;
using namespace cawpe::test;

class ChartViewTest : public QObject {
    Q_OBJECT

    std::unique_ptr<ChartCard> m_card;
    ChartView* m_view = nullptr;
    std::vector<ChartPointer> m_presses;
    std::vector<ChartPointer> m_drags;

    static Chart curves()
    {
        return {.panels = {{.x = {.title = "Time", .min = 0, .max = 10},
                            .y = {.min = 0, .max = 1},
                            .marks = {Line{"Rises", Ink::member(0), {0, 5, 10}, {0, 0.5, 1}, 4},
                                      Line{"Falls", Ink::member(1), {0, 5, 10}, {1, 0.5, 0}, 4}}}},
                .legend = {{"Explains", {Ink::Good}}}};
    }

    void show(const Chart& chart)
    {
        m_card->setChart(chart);
        m_view->repaint();
    }

    void listenToDrags()
    {
        connect(m_view, &ChartView::dragged, this, [this](const ChartPointer& pointer) { m_drags.push_back(pointer); });
    }

    void drag(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::mousePress(m_view, Qt::LeftButton, modifiers, m_view->pixelOf(0, from));
        QTest::mouseMove(m_view, m_view->pixelOf(0, to));
        QTest::mouseRelease(m_view, Qt::LeftButton, modifiers, m_view->pixelOf(0, to));
        m_view->repaint();
    }

    /// Through the window, as a real key goes, so that focus and shortcuts count.
    void type(Qt::Key key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(m_card->windowHandle(), key, modifiers);
        m_view->repaint();
    }

    void tabIntoChart()
    {
        m_view->clearFocus();
        for (int tabs = 0; tabs < 3 && !m_view->hasFocus(); ++tabs)
            type(Qt::Key_Tab);
        QVERIFY(m_view->hasFocus());
    }

    const Panel& shown() const { return m_view->shownChart().panels.front(); }
    QColor colourAt(QPointF value) const { return m_view->grab().toImage().pixelColor(m_view->pixelOf(0, value)); }

private slots:
    void initTestCase() { isolateApplication(); }

    void init()
    {
        m_presses.clear();
        m_drags.clear();
        m_card = std::make_unique<ChartCard>("chart");
        m_view = m_card->view();
        connect(m_view, &ChartView::pressed, this,
                [this](const ChartPointer& pointer) { m_presses.push_back(pointer); });
        m_card->resize(600, 400);
        m_card->show();
        QVERIFY(QTest::qWaitForWindowActive(m_card.get()));
        show(curves());
    }

    void cleanup() { m_card.reset(); }

    void aDragZoomsUntilEscapeOrOtherData()
    {
        drag({2, 0.2}, {6, 0.8});
        QVERIFY(near(shown().x.min, 2, 0.03) && near(shown().x.max, 6, 0.03));
        QVERIFY(near(shown().y.min, 0.2, 0.005) && near(shown().y.max, 0.8, 0.005));
        QCOMPARE(colourAt({3, 0.3}), ChartStyle().colour(Ink::member(0)));
        show({.message = "Working"});
        show(curves());
        QVERIFY(near(shown().x.min, 2, 0.03));
        type(Qt::Key_Escape);
        QCOMPARE(shown().x.min, 0.0);

        drag({2, 0.2}, {6, 0.8});
        Chart other = curves();
        other.source = "Other data";
        show(other);
        QCOMPARE(shown().x.min, 0.0);
    }

    void whereADragMovesSomethingZoomingTakesShift()
    {
        listenToDrags();
        drag({2, 0.2}, {6, 0.8});
        QVERIFY(shown().x.min == 0 && !m_drags.front().hasMoved && m_drags.back().hasMoved);
        m_drags.clear();
        drag({2, 0.2}, {6, 0.8}, Qt::ShiftModifier);
        QVERIFY(near(shown().x.min, 2, 0.03));
        QTest::mouseDClick(m_card->windowHandle(), Qt::LeftButton, {},
                           m_view->mapTo(m_card.get(), m_view->pixelOf(0, {4, 0.5})));
        QCOMPARE(shown().x.min, 0.0);
        QCOMPARE(m_drags.size(), 0U);
    }

    void aZoomedAlphaAxisKeepsItsScale()
    {
        Chart chart = curves();
        chart.panels[0].x = alphaAxis();
        show(chart);
        drag({alphaToPosition(4.5), 0.2}, {alphaToPosition(7.5), 0.8});
        QCOMPARE(shown().x.ticks.size(), 3U);
        for (const Tick& tick : shown().x.ticks)
            QVERIFY(tick.label.toDouble() > 4.5 && tick.label.toDouble() < 7.5);
    }

    void theLegendHidesASeriesAndTheCopyFollows()
    {
        const QPoint entry = m_view->pixelOfEntry("Rises");
        QTest::mouseClick(m_view, Qt::LeftButton, {}, entry);
        QCOMPARE(colourAt({2.5, 0.25}), ChartStyle().paper());
        QCOMPARE(colourAt({2.5, 0.75}), ChartStyle().colour(Ink::member(1)));
        QCOMPARE(m_view->pixelOfEntry("Rises"), entry);
        QCOMPARE(m_view->chart().panels[0].marks.size(), 2U);

        Chart without = curves();
        without.panels[0].marks.erase(without.panels[0].marks.begin());
        m_card->actions()[1]->trigger();
        QCOMPARE(QGuiApplication::clipboard()->image(), chartImage(without, {}));

        QTest::mouseClick(m_view, Qt::LeftButton, {}, m_view->pixelOfEntry("Explains"));
        QCOMPARE(m_view->shownChart().legend.size(), 1U);
        QTest::mouseClick(m_view, Qt::LeftButton, {}, entry);
        QCOMPARE(colourAt({2.5, 0.25}), ChartStyle().colour(Ink::member(0)));
    }

    void hidingPointsKeepsTheOthersTips()
    {
        const Points points{.points = {{0, 0, Ink::ofClass(0), 3, 10}, {1, 1, Ink::ofClass(1), 3, 11}},
                            .tip = [](int i) { return QString(i == 0 ? "first" : "second"); }};
        show({.panels = {{.marks = {points}}}, .legend = classLegend({"no", "yes"})});
        QTest::mouseClick(m_view, Qt::LeftButton, {}, m_view->pixelOfEntry("no"));
        m_view->repaint();
        tabIntoChart();
        QCOMPARE(m_view->accessibleDescription(), "second");
    }

    void arrowsPickCellsAndLegendEntries()
    {
        Cells cells;
        for (int key = 0; key < 6; ++key)
            cells.cells.push_back({.x = key % 3, .y = key / 3, .value = 10.0 * key, .key = key});
        show({.panels = {{.x = {.categories = {"a", "b", "c"}},
                          .y = {.categories = {"top", "low"}},
                          .marks = {cells, Line{"Edge", {}, {0, 1}, {0, 0}}}}}});
        const QImage withoutCursor = m_view->grab().toImage();
        tabIntoChart();
        QVERIFY(m_view->grab().toImage() != withoutCursor);
        for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Left})
            type(key);
        QVERIFY(QToolTip::text().contains("low, b: 40"));
        type(Qt::Key_Return);
        QVERIFY(m_presses.size() == 1 && m_presses[0].key == 4 && m_presses[0].value == QPointF(1, 1));
        for (const Qt::Key key : {Qt::Key_Left, Qt::Key_Up, Qt::Key_Up, Qt::Key_Space})
            type(key);
        QCOMPARE(shown().marks.size(), 1U);
        QCOMPARE(m_view->accessibleDescription(), "Show Edge");
        type(Qt::Key_PageDown);
        type(Qt::Key_Space);
        QCOMPARE(m_presses.back().key, 0);

        show({.panels = {{.marks = {Bars{.bars = {{0, 0, 1}}}}}}});
        QCOMPARE(m_view->focusPolicy(), Qt::NoFocus);
    }

    void keysZoomAndPanWithinTheWhole()
    {
        tabIntoChart();
        type(Qt::Key_Plus);
        QVERIFY(near(shown().x.min, 2) && near(shown().x.max, 8));
        type(Qt::Key_Right, Qt::ControlModifier);
        QVERIFY(near(shown().x.min, 3.5) && near(shown().x.max, 9.5));
        type(Qt::Key_Right, Qt::ControlModifier);
        QVERIFY(near(shown().x.min, 4) && near(shown().x.max, 10));
        type(Qt::Key_Minus);
        QCOMPARE(&m_view->shownChart(), &m_view->chart());
    }

    void shortcutsKeepTheArrowsUntilTheUserTabsIn()
    {
        int turns = 0;
        new QShortcut(Qt::Key_Right, m_card.get(), [&turns] { ++turns; });
        drag({2, 0.2}, {6, 0.8});
        type(Qt::Key_Right);
        QCOMPARE(turns, 1);
        tabIntoChart();
        type(Qt::Key_Right);
        QCOMPARE(turns, 1);
        QCOMPARE(m_view->accessibleDescription(), "Hide Falls");
    }

    void shiftAndArrowsMoveAlphaAndAWeight()
    {
        m_card->hide();
        const Scratch scratch;
        Workbench bench;
        bench.open(scratch.writeCsv("data.csv", blobs()));
        const auto press = [&bench](const QString& id,
                                    const std::vector<std::pair<Qt::Key, Qt::KeyboardModifier>>& keys) {
            for (const auto& [key, modifier] : keys) {
                bench.chartView(id)->repaint();
                QTest::keyClick(bench.chartView(id), key, modifier);
                bench.settle();
            }
        };
        const auto weightOfSecond = [&bench] { return bench.session().view().outcome()->meanWeights()[1]; };
        press("alpha-curve", {{Qt::Key_Down, Qt::NoModifier}, {Qt::Key_Right, Qt::ShiftModifier}});
        const double alpha = bench.session().view().combinerChoice.alpha;
        QVERIFY2(alpha > 4 && alpha < 5, qPrintable(QString::number(alpha)));

        // A key moves 2% of an axis that ends at 50%.
        const double before = weightOfSecond();
        press("weights",
              {{Qt::Key_Down, Qt::NoModifier}, {Qt::Key_Down, Qt::NoModifier}, {Qt::Key_Return, Qt::NoModifier}});
        QCOMPARE(weightOfSecond(), before);
        press("weights", {{Qt::Key_Right, Qt::ShiftModifier}, {Qt::Key_Right, Qt::ShiftModifier}});
        QVERIFY(near(weightOfSecond(), before + 0.02, 1e-4));
    }
};

QTEST_MAIN(ChartViewTest)
#include "chart_view_test.moc"
