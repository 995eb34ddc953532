#include "core/statistics/summaries.h"
#include "core/study/figures/rank_charts.h"
#include "core/study/figures/study_report.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Values = std::vector<double>;

Values sequence(int factor, int offset, int modulus, int scale = 1)
{
    Values values;
    for (int i = 0; i < 40; ++i)
        values.push_back((i * factor + offset) % modulus * scale);
    return values;
}

ScoreTable tableOf(const std::vector<Values>& columns, bool higherIsBetter = true)
{
    ScoreTable table{"scores", {"Score", higherIsBetter}};
    for (const Values& scores : columns)
        table.columns.push_back({QString(QChar('A' + table.columnCount())), scores});
    for (std::size_t d = 0; d < columns.front().size(); ++d)
        table.datasets << QString::number(d);
    return table;
}

/// Neighbours trade wins. Two places apart, the better always wins.
ScoreTable ladder()
{
    std::vector<Values> columns(4);
    for (int d = 0; d < 20; ++d) {
        for (int k = 0; k < 4; ++k) {
            const bool dips = (d + k) % 2 == 0;
            columns[k].push_back(100 - k - (dips ? 30 + d : 0));
        }
    }
    return tableOf(columns);
}

template <typename T>
std::vector<T> marksOf(const Panel& panel)
{
    std::vector<T> marks;
    for (const Mark& mark : panel.marks) {
        if (const T* wanted = std::get_if<T>(&mark))
            marks.push_back(*wanted);
    }
    return marks;
}

} // namespace

/// Reference values are from SciPy 1.17.
class StatisticsTest : public QObject {
    Q_OBJECT
    const Values m_x{1.83, 0.50, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.30};
    const Values m_y{0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.06, 3.14, 1.29};

private slots:
    void wilcoxonIsExactForFewPairs()
    {
        QCOMPARE(wilcoxonP(m_x, m_y), 0.0390625);
        QCOMPARE(wilcoxonP(Values{1, 1, -1, 2, 2, 3, -3, 4, 0, 5}, Values(10)), 0.12109375);
        QCOMPARE(wilcoxonP(m_x, m_x), 1.0);
    }

    void wilcoxonIsNormalForManyPairs()
    {
        QVERIFY(near(wilcoxonP(sequence(37, 0, 101), sequence(53, 7, 89)), 0.35369319267722144, 1e-12));
        QVERIFY(near(wilcoxonP(sequence(3, 0, 7), sequence(2, 1, 5)), 0.01796927619857229, 1e-12));
    }

    void fractionsTieAsPercentagesDo()
    {
        const Values a = sequence(3, 0, 7);
        const Values b = sequence(2, 1, 5);
        const auto asFractions = [](Values values) {
            std::ranges::transform(values, values.begin(), [](double value) { return (value + 70) / 100; });
            return values;
        };
        QCOMPARE(wilcoxonP(asFractions(a), asFractions(b)), wilcoxonP(a, b));
        QCOMPARE(compare(tableOf({{0.1 + 0.2, 1}, {0.3, 1}})).meanRanks, (Values{1.5, 1.5}));
    }

    void pairedTAndLine()
    {
        QVERIFY(near(pairedTP(m_x, m_y), 0.016176627434908088, 1e-12));
        QCOMPARE(pairedTP(m_x, m_x), 1.0);
        const FittedLine line = fitLine(m_x, m_y);
        QVERIFY(near(line.slope, 0.9506501326303114) && near(line.intercept, -0.3447041232024386));
        QVERIFY(near(line.rSquared, std::pow(0.8478765191153644, 2)));
        QCOMPARE(fitLine(Values{2, 2, 2}, Values{1, 2, 3}).slope, 0.0);
        QCOMPARE(median({4, 1, 3, 10}), 3.5);
    }

    void holmNeverFallsAlongItsOrder()
    {
        const Values adjusted = holmAdjusted(Values{0.04, 0.01, 0.03});
        QVERIFY(near(adjusted[0], 0.06) && near(adjusted[1], 0.03) && near(adjusted[2], 0.06));
        QCOMPARE(holmAdjusted(Values{0.9, 0.8}), (Values{1, 1}));
    }

    void friedmanCorrectsForTies()
    {
        const std::vector columns{sequence(37, 0, 101), sequence(53, 7, 89), sequence(11, 0, 7, 12)};
        const Comparison comparison = compare(tableOf(columns));
        QVERIFY(near(comparison.friedmanP, 0.07929412847844071, 1e-12));
        QCOMPARE(comparison.meanRanks, (Values{1.7375, 2.025, 2.2375}));
        QCOMPARE(comparison.cliques, (std::vector<std::vector<int>>{{0, 1, 2}}));
        QCOMPARE(compare(tableOf(columns, false)).order, (std::vector{2, 1, 0}));
        QCOMPARE(compare(tableOf({m_x, m_x, m_x})).friedmanP, 1.0);
    }

    void cliquesOverlap()
    {
        const Comparison comparison = compare(ladder());
        QCOMPARE(comparison.cliques, (std::vector<std::vector<int>>{{0, 1}, {1, 2}, {2, 3}}));
        QCOMPARE(comparison.pair(0, 2).record.wins, 20);
        QCOMPARE(comparison.pair(3, 1).record.losses, 20);
    }

    void diagramPutsTheBestOnTheRight()
    {
        const Comparison comparison = compare(ladder());
        const Panel panel = criticalDifferenceChart(ladder(), comparison).panels.front();
        QVERIFY(panel.x.min > 4 && panel.x.max < 1);
        const std::vector<Line> lines = marksOf<Line>(panel);
        QCOMPARE(std::ranges::count_if(lines, [](const Line& line) { return line.width > 3; }), 3);
        for (const double rank : comparison.meanRanks)
            QVERIFY(
                std::ranges::any_of(lines, [=](const Line& line) { return line.x.size() == 3 && line.x[0] == rank; }));
    }

    void diagramAddsLettersWhereRanksCrowd()
    {
        Comparison comparison = compare(ladder());
        const auto lastLabel = [&] {
            return marksOf<Note>(criticalDifferenceChart(ladder(), comparison).panels.front()).back().text;
        };
        comparison.meanRanks = {1, 2, 3, 4};
        QVERIFY(lastLabel().endsWith("(4.00)"));
        comparison.meanRanks = {1, 2.99, 3, 3.01};
        QVERIFY(lastLabel().endsWith("(3.01) c"));
    }

    void histogramSharesTies()
    {
        const ScoreTable table = tableOf({{3, 2}, {3, 1}, {1, 0}});
        const Chart chart = rankHistogramChart(table, compare(table));
        Values heights;
        for (const Panel& panel : chart.panels) {
            const Bars bars = marksOf<Bars>(panel).front();
            std::ranges::transform(bars.bars, std::back_inserter(heights), &Bar::to);
        }
        QCOMPARE(heights, (Values{1.5, 0.5, 0, 0.5, 1.5, 0, 0, 0, 2}));
    }

    void gainsAreOrderedAndMarkedByTheirTests()
    {
        ScoreTable table = tableOf({{2, 2, 2}, {1, 3, 2.5}}, false);
        table.columns[0].resamples = {{2, 2, 2}, {2, 2, 2}, {2, 2, 2}};
        table.columns[1].resamples = {{1, 1.1, 0.9}, {3, 3.1, 2.9}, {0.5, 2.5, 4.5}};
        const std::vector<Bar> bars = marksOf<Bars>(orderedGainsChart({table}).panels.front()).front().bars;
        QVERIFY(bars[0].key == 1 && bars[0].to == 1 && bars[0].ink.role == Ink::Good);
        QVERIFY(bars[1].key == 2 && bars[1].ink.role == Ink::Muted);
        QVERIFY(bars[2].key == 0 && bars[2].ink.role == Ink::Bad);
    }

    void sizeBandsIncludeTheirUpperLimit()
    {
        const PairComparison pair{tableOf({{3, 2, 0}, {1, 1, 1}}),
                                  {{.trainRows = 7}, {.trainRows = 100}, {.trainRows = 5001}}};
        QCOMPARE(gainBySizeTable(pair).rows,
                 (std::vector<QStringList>{{"1–100", "2", "2", "0", "1.5"}, {"over 5,000", "1", "0", "1", "-1"}}));
    }
};

QTEST_GUILESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
