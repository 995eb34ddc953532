#include "core/io/read_table.h"
#include "core/statistics/summaries.h"
#include "core/study/analysis/score_reading.h"
#include "core/study/figures/comparison_text.h"
#include "core/study/figures/rank_charts.h"
#include "core/study/figures/report_parts.h"
#include "tests/support/fixtures.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

using Values = std::vector<double>;

Values sequence(int factor, int offset, int modulus, int scale = 1, int count = 40)
{
    Values values;
    for (int i = 0; i < count; ++i)
        values.push_back((i * factor + offset) % modulus * scale);
    return values;
}

double wilcoxonP(const Values& a, const Values& b)
{
    return wilcoxonTest(a, b).p;
}

/// Six datasets under `header`, with each line made by `form` from a name, its number, and three scores.
QString scoresText(const QString& header, const QString& form, const QString& footer = {})
{
    const QStringList rows{"iris 0.735 0.808 0.773",  "wine 0.718 0.809 0.935", "glass 0.883 0.883 0.943",
                           "sonar 0.715 0.744 0.934", "vote 0.799 0.763 0.895", "zoo 0.842 0.822 0.861"};
    QString text = header + '\n';
    for (int i = 0; i < rows.size(); ++i) {
        const QStringList cells = rows[i].split(' ');
        QString line = form;
        line.replace("NAME", cells[0])
            .replace("INDEX", QString::number(i))
            .replace("ID", QString::number(7 * i * i + 3));
        for (int k = 1; k <= 3; ++k) {
            line.replace(QString("<%1>").arg(k), cells[k]);
            line.replace(QString("<p%1>").arg(k), QString::number(100 * cells[k].toDouble()));
        }
        text += line + '\n';
    }
    return text + footer;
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

/// Reference values are from SciPy.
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

    void wilcoxonIsExactUpToFiftyPairs()
    {
        Values differences;
        for (int i = 0; i < 50; ++i)
            differences.push_back(i % 3 == 0 ? -(i + 1) : i + 1);
        QVERIFY(near(wilcoxonP(differences, Values(50)), 0.03996834652842374, 1e-12));
        differences.push_back(51);
        QVERIFY(near(wilcoxonP(differences, Values(51)), 0.02568873999366418, 1e-12));
    }

    void wilcoxonIsNormalForManyPairs()
    {
        QVERIFY(near(wilcoxonP(sequence(37, 0, 101, 1, 80), sequence(53, 7, 89, 1, 80)), 0.16145287918255724, 1e-12));
        QVERIFY(near(wilcoxonP(sequence(3, 0, 7, 1, 80), sequence(2, 1, 5, 1, 80)), 0.0007610817143381688, 1e-12));
    }

    /// The references are 400,000 draws from SciPy's Dirichlet, put through the paper's double sum.
    void bayesianSignedRankMatchesItsDefinition()
    {
        const auto matches = [](const Values& gains, double rope, Equivalence expected) {
            constexpr double ThreeErrors = 0.011;
            const Equivalence found = bayesianSignedRank({gains}, rope).front();
            return near(found.better, expected.better, ThreeErrors) && near(found.worse, expected.worse, ThreeErrors) &&
                   near(found.better + found.equivalent + found.worse, 1);
        };
        const Values whole{1, 1, -1, 2, 2, 3, -3, -4, 0, -2};
        QVERIFY(matches(gains(tableOf({m_x, m_y}), 0, 1), 0.4, {.better = 0.634}));
        QVERIFY(matches(whole, 1, {.better = 0.181, .worse = 0.196}));
        QVERIFY(matches(whole, 0, {.better = 0.490, .worse = 0.510}));
        QVERIFY(matches(Values(5), 0.01, {}));
        QVERIFY(matches(Values(5), 0, {.better = 0.5, .worse = 0.5}));
    }

    void aControlIsCorrectedForItsOwnPairsOnly()
    {
        const std::vector<PairTest> pairs = testAgainstControl(tableOf({m_y, m_x, m_y}), 0);
        QVERIFY(pairs.size() == 2 && pairs[0].a == 1 && pairs[0].favoursFirst);
        QCOMPARE(pairs[0].pHolm, 2 * 0.0390625);
        QVERIFY(near(pairs[0].gain.low, 0.10377871227216856) && near(pairs[0].gain.high, 0.7599990655056093));
        QVERIFY(controlFinding(tableOf({m_y, m_x}), 0).contains("significantly worse than B"));
        QVERIFY(controlFinding(tableOf({m_y, m_x}, false), 0).contains("significantly better than B"));
    }

    void aCaptionNamesTheTestThatDrewItsBars()
    {
        const auto caption = [](const ScoreTable& table) {
            return criticalDifferenceChart(table, compare(table)).subtitle;
        };
        QVERIFY(caption(ladder()).contains("no significant difference by Wilcoxon's test"));
        const ScoreTable level = tableOf({sequence(37, 0, 101), sequence(53, 7, 89), sequence(11, 0, 7, 12)});
        QVERIFY(caption(level).contains("Friedman's test finds no significant difference"));
        // Seven wins out of seven give 3 pairs a p of 3 * 2 / 128 after Holm's correction, and six give 3 * 2 / 64.
        QVERIFY(caption(tableOf({Values(6, 3), Values(6, 2), Values(6, 1)})).contains("too few datasets"));
        QCOMPARE(fewestDatasetsToDiffer(3), 7);
        QCOMPARE(fewestDatasetsToDiffer(1), 6);
    }

    void tablesAsPeopleWriteThemGiveTheSameScores_data()
    {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* header, const char* form, const char* footer = "") {
            QTest::newRow(name) << scoresText(header, form, footer);
        };
        row("index", ",A,B,C", "INDEX,<1>,<2>,<3>");
        row("index and names", ",dataset,A,B,C", "INDEX,NAME,<1>,<2>,<3>");
        row("ids", "task_id,A,B,C", "ID,<1>,<2>,<3>");
        row("names last", "A,B,C,benchmark", "<1>,<2>,<3>,NAME");
        row("remarks", "remark,dataset,A,B,C,notes", "rerun,NAME,<1>,<2>,<3>,see INDEX too");
        row("sizes", "dataset,Zeilen,A,B,C,Mean", "NAME,ID,<1>,<2>,<3>,0.8");
        row("means and ranks", "dataset,A,B,C", "NAME,<1>,<2>,<3>", "Mean,0.78,0.80,0.89\nAvg. rank,2.6,2.2,1.2\n");
        row("means by any name", "dataset,A,B,C", "NAME,<1>,<2>,<3>", "Mittel,0.782,0.805,0.890\n");
        row("one in per cent", "dataset,A,B,C", "NAME,<p1>%,<2>,<3>");
        row("all in per cent", "dataset,A,B,C", "NAME,<p1>%,<p2>,<p3>%");
        row("spreads", "dataset,A,B,C", "NAME,<1> ± 0.02,<2> (2),**<3>**");
    }

    void tablesAsPeopleWriteThemGiveTheSameScores()
    {
        QFETCH(QString, text);
        const ScoreTable table = scoreTableOf(*readPastedTable(text));
        QCOMPARE(table.names(), (QStringList{"A", "B", "C"}));
        QCOMPARE(table.datasetCount(), 6);
        QVERIFY(table.measure.higherIsBetter);
        QVERIFY(near(table.columns[0].scores[0], 0.735) && near(table.columns[1].scores[5], 0.822) &&
                near(table.columns[2].scores[2], 0.943));
    }

    void errorsAreBetterWhenLower()
    {
        const auto read = [](const char* header, const ScoreChoices& choices = {}) {
            return scoreTableOf(*readPastedTable(scoresText(header, "NAME,<1>,<2>,<3>")), choices);
        };
        const ScoreTable errors = read("dataset,A error,B_err,C LogLoss");
        QVERIFY(!errors.measure.higherIsBetter && errors.notes.join(' ').contains("lower is better"));
        QVERIFY(read("dataset,A error,B error,C error", {.higherIsBetter = true}).measure.higherIsBetter);
        QVERIFY(read("dataset,Time series forest,Hinge loss,C").measure.higherIsBetter);
        QVERIFY_THROWS_EXCEPTION(InputError, read("dataset,A accuracy,B accuracy,A error"));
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
        QVERIFY(near(pairedTP(m_x, m_y, 0), 0.016176627434908088, 1e-12));
        QVERIFY(near(pairedTP(m_x, m_y, 1), 0.3652288353506917, 1e-12));
        QCOMPARE(pairedTP(m_x, m_x, 1), 1.0);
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
        table.testToTrainRatios = {1, 1, 1};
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
