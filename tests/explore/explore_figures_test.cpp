#include "core/charts/chart_table.h"
#include "core/charts/for_print.h"
#include "core/charts/marks.h"
#include "core/charts/tree_diagram.h"
#include "core/data/conversion.h"
#include "core/data/principal_components.h"
#include "core/evaluation/explaining/feature_ranking.h"
#include "core/evaluation/explaining/partial_dependence.h"
#include "core/evaluation/learning_curve.h"
#include "core/explore/case_table.h"
#include "core/explore/explanation.h"
#include "core/explore/figures/chart_list.h"
#include "core/explore/figures/map_chart.h"
#include "core/explore/project_report.h"
#include "core/explore/result_table.h"
#include "core/explore/row_story.h"
#include "core/explore/summary.h"
#include "core/study/figures/comparison_text.h"
#include "core/study/figures/pair_charts.h"
#include "core/support/job_pool.h"
#include "tests/support/fixtures.h"

#include <QTest>
#include <bit>

using namespace cawpe;
using namespace cawpe::test;

class ExploreFiguresTest : public QObject {
    Q_OBJECT

    JobPool m_pool{2};
    std::optional<ImmediateQueries> m_immediate;

    View viewOf(const PredictionSet& set, double alpha = 4)
    {
        return {
            .queries = &*m_immediate, .data = set.plan->sharedData(), .set = set, .combinerChoice = {.alpha = alpha}};
    }

    /// Figure 1 of the paper is the first test row: five members of accuracy 0.8, 0.5, 0.75, 0.6 and 0.9.
    /// On the second, also of the class "yes", all agree; on the third, of "no", only the last member errs.
    static PredictionSet paperExample()
    {
        Dataset data{.name = "paper", .classes = {"yes", "no"}, .labels = std::vector(23, 0)};
        data.labels[22] = 1;
        const DatasetPtr rows = shared(data);
        PredictionSet set{
            std::make_shared<const Plan>(rows, Protocol{Protocol::Kind::Resamples, 1},
                                         std::vector{splitWithInnerFolds(data, indices(20), {20, 21, 22}, {})})};
        for (const auto& [right, p] : {std::pair{16, 0.48F}, {10, 0.3F}, {15, 0.3F}, {12, 0.7F}, {18, 0.9F}}) {
            Matrix train(20, 2);
            for (int row = 0; row < 20; ++row)
                train(row, row < right ? 0 : 1) = 1;
            const float last = right == 18 ? 0.6F : 0.1F;
            const QString name(QChar('A' + set.memberCount()));
            set.members.push_back({name,
                                   name,
                                   {},
                                   set.memberCount(),
                                   std::make_shared<Predictions>(
                                       Predictions{{train}, matrixOf({{p, 1 - p}, {1, 0}, {last, 1 - last}})})});
        }
        return set;
    }

    /// Only the first feature tells the classes apart.
    static DatasetPtr oneUsefulFeature()
    {
        Dataset data = blobs({.rows = 200, .classes = 2, .features = 3, .separation = 0});
        data.features[0] = blobs({.rows = 200, .classes = 2, .separation = 8, .seed = 2}).features[0];
        return shared(data);
    }

    /// A classifier whose probability of the first class is `function` of a row's cells.
    static Matrix answersOf(const Dataset& rows, const std::function<double(double, double, double)>& function)
    {
        Matrix answers(rows.rowCount(), 1);
        for (int row = 0; row < rows.rowCount(); ++row)
            answers(row, 0) =
                float(function((*rows.features[0])[row], (*rows.features[1])[row], (*rows.features[2])[row]));
        return answers;
    }

private slots:
    void init() { m_immediate.emplace(m_pool); }

    void stepsAreThoseOfThePaper()
    {
        View view = viewOf(paperExample());
        view.options.chosenCase = 0;
        const std::vector<Mark> marks = buildChart(chartSpec("row-steps"), view).panels.at(0).marks;
        const std::vector expected{0.4, 0.422535, 0.499109, 0.536, 0.560282, 0.629835, 0.9};
        QCOMPARE(marks.size(), expected.size());
        for (std::size_t step = 0; step < marks.size(); ++step)
            QVERIFY(near(std::get<Bars>(marks[step]).bars[0].to, expected[step]));
    }

    void sumIsThatOfThePaper()
    {
        View view = viewOf(paperExample());
        view.options.chosenCase = 0;
        const Chart chart = buildChart(chartSpec("row-sum"), view);
        QStringList texts;
        for (const Mark& mark : chart.panels.at(0).marks) {
            if (const auto* note = std::get_if<Note>(&mark))
                texts << note->text;
        }
        QVERIFY2(texts.join(' ').endsWith("0.900 0.656 0.417 0.900 0.375 1.574 1.000 0.630"),
                 qPrintable(texts.join(' ')));
        view.combinerChoice.combiner = {"mv"};
        QVERIFY(buildChart(chartSpec("row-sum"), view).panels.empty());
    }

    void storyNamesWhoCarriedItAndWhereItFlips()
    {
        const OutcomePtr outcome = viewOf(paperExample()).outcome();
        QCOMPARE(RowStory(*outcome, 0).whoCarriedIt(),
                 "E and D carried it for yes, rightly, though outnumbered by A, C and B.");
        QCOMPARE(RowStory(*outcome, 1).whoCarriedIt(), "Every member chose yes, rightly.");
        QVERIFY(RowStory(*outcome, 0).flips().empty());
        // 0.1 × 0.9^a = 0.4 × (0.8^a + 0.5^a + 0.75^a + 0.6^a) at a = 14.65.
        const std::vector<RowStory::Flip> flips = RowStory(*outcome, 2).flips();
        QCOMPARE(flips.size(), 1U);
        QCOMPARE(flips[0].toClass, 0);
        QVERIFY2(near(flips[0].alpha, 14.65, 0.05), qPrintable(QString::number(flips[0].alpha)));
    }

    void filtersAndHeadlinesCountTheSameRows()
    {
        const PredictionSet set = paperExample();
        const CaseTable table(viewOf(set));
        QCOMPARE(table.casesThat(RowFilter::Disputed), (std::vector{0, 2}));
        QCOMPARE(table.casesThat(RowFilter::Fixed), std::vector{2});
        QVERIFY(table.casesThat(RowFilter::Broken).empty() && table.casesThat(RowFilter::Wrong).empty());
        QCOMPARE(headlines(viewOf(set))[2].value, "+33.3");
        QVERIFY(
            headlines(viewOf(set))[2].explanation.contains("fixes 1 of the best member's mistakes, and makes 0 new"));
        QCOMPARE(CaseTable(viewOf(set, 30)).casesThat(RowFilter::ChangedByAlpha), std::vector{2});
        std::vector cases{0, 1, 2};
        table.sort(cases, CaseTable::Confidence, Qt::DescendingOrder);
        QCOMPARE(cases, (std::vector{1, 2, 0}));
    }

    void weightsByHandReplaceAlpha()
    {
        QCOMPARE(withWeight({0.5, 0.375, 0.125}, 0, 0), (std::vector{0.0, 0.75, 0.25}));
        QCOMPARE(withWeight({1, 0, 0}, 0, 0.5), (std::vector{0.5, 0.25, 0.25}));
        View view = viewOf(paperExample());
        view.combinerChoice.handWeights = {0, 0.5, 0, 0.5, 0};
        QVERIFY(near(view.outcome()->cases(0, 0), 0.5));
        QVERIFY(scoreTable(view).rows.back().contains("not an honest estimate"));
    }

    void thresholdMovesTheDecisions()
    {
        View view = viewOf(paperExample());
        view.set.goal.positive = 0;
        view.combinerChoice.threshold = 0.7;
        QCOMPARE(view.outcome()->decided, (std::vector{1, 0, 1}));
        view.combinerChoice.threshold = 0.2;
        QCOMPARE(view.outcome()->decided, (std::vector{0, 0, 0}));
    }

    void weightsUnderAStackerStillFollowAlpha()
    {
        View view = viewOf(paperExample());
        view.combinerChoice.combiner = {"nbc"};
        view.outcome();
        view.combinerChoice.alpha = 0;
        for (const QStringList& row : chartTable(buildChart(chartSpec("weights"), view)).rows)
            QVERIFY(near(row[0].toDouble(), 0.2));
    }

    void aQueryRunsAgainOnlyForOtherInputs()
    {
        int runs = 0;
        const auto twice = [](const Progress&, int* count, int value) { return ++*count * 0 + 2 * value; };
        for (const int value : {3, 3, 4, 4})
            QCOMPARE(*m_immediate->get({}, twice, &runs, value), 2 * value);
        QCOMPARE(runs, 2);
    }

    void aFailureIsNeverTakenForAChartThatDoesNotApply()
    {
        const View view = viewOf(paperExample());
        QCOMPARE(askChart(chartSpec("map"), view).state, AnswerState::NotApplicable);
        const ChartSpec failing{"x", "X", "X", [](const View&) -> Chart { throw std::bad_alloc(); }};
        QCOMPARE(askChart(failing, view).state, AnswerState::Failed);
        QVERIFY_THROWS_EXCEPTION(Error, throwFailedCharts({.blocks = {Report::Paragraph{"X failed"}}}));
    }

    void csvHoldsTheNumbersBehindTheChart()
    {
        const TextTable table = chartTable(buildChart(chartSpec("weights"), viewOf(paperExample())));
        QCOMPARE(table.header[0], "Weight");
        QVERIFY(near(table.rows[0][0].toDouble(), 0.4096 / 1.57420625));
        QCOMPARE(table.rows[0][1], "A · 80.0%");
    }

    void csvUndoesTransformedScales()
    {
        const auto firstCell = [](const Axis& axis, float x) {
            return chartTable({.panels = {{.x = axis, .marks = {Points{.points = {{x, 1}}}}}}}).rows[0][0];
        };
        QCOMPARE(firstCell(logAxis("Rows", 10, 1000), std::log10(846.0F)), "846");
        QCOMPARE(firstCell(alphaAxis(), 1.0F / 3), "4");
        QCOMPARE(firstCell({.categories = {"oak", "yew"}}, NAN), "1"); // The empty column is dropped.
    }

    void importedPredictionsClaimNothingOfTheirMaking()
    {
        const QString methods = methodsParagraph({}, viewOf(paperExample()));
        QVERIFY2(methods.contains("other tools made") && !methods.contains("features") && !methods.contains("seed"),
                 qPrintable(methods));
    }

    void componentsFollowTheData()
    {
        const Dataset data{.features = {Column::numeric("a", {1, 2, 3, 4}),
                                        Column::numeric("b", {-1e300, -2e300, -3e300, -4e300}),
                                        Column::numeric("c", {1, -1, -1, 1})},
                           .labels = {0, 0, 0, 0}};
        const PrincipalComponents components(data, {});
        QVERIFY(near(components.varianceShare(0), 2.0 / 3, 1e-4) && near(components.varianceShare(1), 1.0 / 3, 1e-4));
        const double x = components.project(data, 0)[3];
        const double y = components.project(data, 1)[3];
        QVERIFY(near(components.valueAt(0, x, y), 4, 1e-3) && near(components.valueAt(1, x, y) / 1e300, -4, 1e-3) &&
                near(components.valueAt(2, x, y), 1, 1e-3));
    }

    void mapSplitsAlongTheUsefulFeature()
    {
        View view = viewOf(evaluate(oneUsefulFeature(), "logistic,c45"));
        view.options.mapX = 0;
        view.options.mapY = 1;
        const Chart chart = buildChart(chartSpec("map"), view);
        QCOMPARE(chart.panels.size(), 3U);
        QVERIFY(chart.subtitle.contains("1 other feature"));
        const auto& regions = std::get<Raster>(chart.panels[0].marks[0]);
        for (int row = 0; row < regions.rows; ++row)
            QCOMPARE(std::pair(regions.inkOf[std::size_t(row) * regions.columns],
                               regions.inkOf[(row + 1) * regions.columns - 1]),
                     std::pair(0, 1));
        view.options.mapZoom = zoomedMap(view, 4, 0, 0.5);
        QVERIFY(near(view.options.mapZoom->right - view.options.mapZoom->left, (regions.right - regions.left) / 2));
        QVERIFY(!zoomedMap(view, 4, 0, 3));
    }

    void datesAreWrittenAsDatesOnEveryAxis()
    {
        Dataset data = *oneUsefulFeature();
        data.features[0] = recoded(*data.features[0], {.isDate = true}, [](double x) { return 19900 + std::round(x); });
        View view = viewOf(evaluate(shared(data), "additive"));
        view.options.mapX = 0;
        view.options.mapY = 1;
        for (const char* id : {"map", "curves", "feature-effect", "distribution"}) {
            const std::vector<Tick> ticks = buildChart(chartSpec(id), view).panels.at(0).x.ticks;
            QVERIFY2(ticks.size() == 3 && ticks.front().label.startsWith("2024-06-"), id);
        }
    }

    /// Compilers differ in which argument of a call they work out first, so each of these must check for itself.
    void aViewWithNoMembersRefusesEveryQuestion()
    {
        const View view{.queries = &*m_immediate, .data = shared(blobs())};
        QVERIFY_THROWS_EXCEPTION(NotApplicable, view.outcome());
        QVERIFY_THROWS_EXCEPTION(NotApplicable, view.secondsFor(1));
        QVERIFY_THROWS_EXCEPTION(NotApplicable, view.chosenCase());
        for (const ChartSpec& spec : chartSpecs())
            QVERIFY2(askChart(spec, view).state != AnswerState::Failed, qPrintable(spec.id));
    }

    void manyRegionsAreNumberedInPrint()
    {
        // Six upright stripes, each ten cells wide.
        const QStringList classes{"a", "b", "c", "d", "e", "f"};
        Matrix probabilities(60 * 60, 6);
        for (int cell = 0; cell < probabilities.rows(); ++cell)
            probabilities(cell, cell % 60 / 10) = 1;
        const Chart chart = forPrint({.panels = {{.marks = {regionRaster(probabilities, 60, {0, 6, 0, 1}, classes)}}},
                                      .legend = classLegend(classes)});
        for (int label = 0; label < 6; ++label) {
            const Note& note = std::get<Note>(chart.panels[0].marks.at(label + 1));
            QVERIFY(near(note.x, label + 0.5, 0.1));
            QCOMPARE(note.text, QString::number(label + 1));
            QCOMPARE(chart.legend[label].note, note.text);
        }
    }

    void mapsOtherFeaturesFollowItsAxes()
    {
        std::vector<double> x;
        std::vector<double> y;
        std::vector<double> sum;
        std::vector<double> side;
        for (int row = 0; row < 100; ++row) {
            x.push_back(row % 10);
            y.push_back(x.back() + std::floor(row / 10.0));
            sum.push_back(2 * x.back() - y.back());
            side.push_back(x.back() > 6 ? 1 : 0);
        }
        const Dataset data{.features = {Column::numeric("x", x), Column::numeric("y", y), Column::numeric("sum", sum),
                                        Column::categorical("side", {"left", "right"}, side)},
                           .classes = {"a"},
                           .labels = std::vector(100, 0)};
        const MapPlane plane = MapPlane::ofFeatures(data, 0, 1);
        QVERIFY(near(plane.valueAt(2, 5, 7), 3) && near(plane.valueAt(2, 50, 0), 9));
        QVERIFY(plane.valueAt(3, 2, 6) == 0 && plane.valueAt(3, 9, 12) == 1);
    }

    void scoresInPrintHaveTheirSpreadOverFolds()
    {
        const DatasetPtr data = shared(blobs({.rows = 60, .separation = 1}));
        const View view = viewOf(evaluate(data, "stump,logistic", {.count = 3}));
        std::array<double, 3> shares{};
        for (int i = 0; i < 60; ++i)
            shares[view.set.plan->splitOfCase(i)] +=
                (view.outcome()->decided[i] == view.set.plan->caseLabels()[i]) / 20.0;
        const double middle = (shares[0] + shares[1] + shares[2]) / 3;
        const double deviation = std::hypot(shares[0] - middle, shares[1] - middle, shares[2] - middle) / std::sqrt(2);
        const TextTable table = annotatedScoreTable(view);
        QCOMPARE(table.annotations.at({2, 1}).spread, QString::number(100 * deviation, 'f', 1) + '%');
        // A stump can name only two of the three classes, so it has the lowest accuracy and the highest NLL.
        for (const int column : {1, int(table.header.indexOf("NLL (bits)"))}) {
            QVERIFY(!table.annotations.at({0, column}).isBest);
            QVERIFY(table.annotations.at({1, column}).isBest || table.annotations.at({2, column}).isBest);
        }
    }

    void aStudysTableIsPrintedAsInAJournal()
    {
        const ScoreTable errors{.measure = {.higherIsBetter = false, .isShare = true},
                                .datasets = {"a_1", "b"},
                                .columns = {{"P", {0.2, 0.1}, {{0.1, 0.2, 0.3}, {0.1}}}, {"Q*", {0.3, 0.10001}}}};
        const TextTable table = errors.toRoundedTable();
        QCOMPARE(table.toMarkdown(), "| Dataset | P | Q\\* |\n|---|---|---|\n| a\\_1 | **20.00** ± 10.00 | 30.00 |\n"
                                     "| b | **10.00** | **10.00** |\n| Mean | **15.00** | 20.00 |\n\n"
                                     "Each score is the mean ± the standard deviation over the resamples.\n");
        QVERIFY(table.toLatex().contains(R"(a\_1 & \textbf{20.00} $\pm$ 10.00 & 30.00 \\)"));
        QVERIFY(table.toCsv().contains("a_1,20.00,30.00"));
        QVERIFY(table.with({.leftOut = {"P"}}).toMarkdown().endsWith("| b | **10.00** |\n| Mean | 20.00 |\n"));
        QVERIFY(table.with({.showsSpread = false, .showsBest = false}).toLatex().contains("& 20.00 & 30.00"));
        for (const auto& [p, printed] : {std::pair{0.0, "< 0.001"},
                                         {0.00099, "< 0.001"},
                                         {0.0314, "0.031"},
                                         {0.0496, "0.0496"},
                                         {0.05, "0.050"},
                                         {0.05004, "0.05004"},
                                         {1, "> 0.999"}})
            QCOMPARE(printedP(p), printed);
    }

    void mapOpensOnThePlaneThatShowsTheClasses()
    {
        Dataset data = blobs({.rows = 200, .classes = 2, .features = 30, .separation = 0});
        data.features[17] = blobs({.rows = 200, .classes = 2, .separation = 8, .seed = 2}).features[0];
        QCOMPARE(mapFeatures(viewOf(evaluate(shared(data), "stump"))).first, 17);
    }

    void shufflingTheUsefulFeatureCostsHalf()
    {
        const Chart chart = buildChart(chartSpec("importance"), viewOf(evaluate(oneUsefulFeature(), "logistic,c45")));
        QCOMPARE(chart.panels.at(0).y.categories[0], "x0");
        const std::vector<Bar>& bars = std::get<Bars>(chart.panels[0].marks[0]).bars;
        QVERIFY(near(bars[0].to, 0.5, 0.1));
        QVERIFY(near(bars[1].to, 0, 0.01));
    }

    void shapleyValuesOfASumAreItsTerms()
    {
        const Dataset data = blobs({.rows = 50, .classes = 2, .features = 3});
        const ShapleySample sample(data.withRows({7}), Rows(data), 100, {});
        const Attribution found = sample.attribute(
            answersOf(sample.rows(), [](double a, double b, double) { return 0.02 * a - 0.03 * b; }), 0);
        const auto offset = [&](int feature) {
            return (*data.features[feature])[7] - mean(data.features[feature]->cells().values);
        };
        QVERIFY(near(found.contributions[0], 0.02 * offset(0)) && near(found.contributions[1], -0.03 * offset(1)));
        QCOMPARE(found.contributions[2], 0.0);
    }

    void shapleyValuesApproachTheExactEnumeration()
    {
        const Dataset data = blobs({.rows = 2000, .classes = 2, .features = 3, .separation = 0});
        const auto function = [](double a, double b, double c) { return 1 / (1 + std::exp(-a * b * c - a)); };
        const auto valueOf = [&](int known) {
            double sum = 0;
            for (int row = 0; row < data.rowCount(); ++row) {
                const auto cell = [&](int feature) {
                    return (*data.features[feature])[(known >> feature & 1) != 0 ? 0 : row];
                };
                sum += function(cell(0), cell(1), cell(2));
            }
            return sum / data.rowCount();
        };
        const ShapleySample sample(data.withRows({0}), Rows(data), 80000, {});
        const Attribution found = sample.attribute(answersOf(sample.rows(), function), 0);
        for (int feature = 0; feature < 3; ++feature) {
            double exact = 0;
            for (int known = 0; known < 8; ++known) {
                if ((known >> feature & 1) == 0)
                    exact += (valueOf(known | 1 << feature) - valueOf(known)) /
                             (std::popcount(unsigned(known)) == 1 ? 6 : 3);
            }
            QVERIFY(near(found.contributions[feature], exact, 0.005));
        }
    }

    void anExplanationAddsUpToTheHeldOutProbability()
    {
        View view = viewOf(evaluate(oneUsefulFeature(), "logistic,c45"));
        view.options.chosenCase = 5;
        for (const char* combiner : {"cawpe", "stack-logistic"}) {
            view.combinerChoice.combiner = {combiner};
            const Explanation explanation = explainChosenRow(view);
            const auto& [base, contributions, probability] = explanation.attribution;
            QCOMPARE(explanation.answer, view.outcome()->decided[5]);
            QVERIFY(near(probability, view.outcome()->cases(5, explanation.answer), 1e-5));
            QVERIFY(near(std::accumulate(contributions.begin(), contributions.end(), base), probability));
            QVERIFY(near(base, 0.5, 0.02) && contributions[0] > 0.4);
        }
    }

    void dependenceFollowsOneFeatureAlone()
    {
        const DependenceSample sample = DependenceSample::of(blobs({.rows = 300, .features = 3}), 1);
        const std::vector<double> curve =
            sample.curve(answersOf(sample.rows, [](double a, double b, double) { return a + 2 * b; }), 0);
        QVERIFY(near(curve.back() - curve.front(), 2 * (sample.values.back() - sample.values.front()), 1e-4));
        QVERIFY(near(std::reduce(sample.shares.begin(), sample.shares.end()), 1));
    }

    void oneFeatureStandsOutAmongThousands()
    {
        Dataset data = blobs({.rows = 60, .classes = 2, .features = 2000, .separation = 0});
        data.features[1234] = blobs({.rows = 60, .classes = 2, .separation = 9, .seed = 2}).features[0];
        const FeatureRanking ranking = FeatureRanking::of(data);
        QVERIFY(ranking.shares[1234] > 0.9 && ranking.chance < 0.3);
        QVERIFY(std::ranges::count_if(ranking.shares, [&](double share) { return share > ranking.chance; }) < 8);
    }

    void aTreeFoldsAndKeepsItsCounts()
    {
        const std::vector<ModelDescription::TreeNode> nodes{{-1, "", {6, 4}, true},
                                                            {0, "x ≤ 1", {6, 2}, true},
                                                            {0, "x > 1", {0, 2}},
                                                            {1, "y = a", {6, 0}, true},
                                                            {1, "y = b", {0, 2}}};
        QCOMPARE(treeText(nodes, {"p", "q"}), "All training rows: 60% p of 10\n|  x ≤ 1: 75% p of 8\n|  |  y = a: 100% "
                                              "p of 6\n|  |  y = b: 100% q of 2\n|  x > 1: 100% q of 2\n");
        const auto lines = [&](const std::set<int>& toggled) {
            return std::get<Points>(treeDiagram(nodes, {"p", "q"}, toggled).panels[0].marks[3]).points.size();
        };
        QVERIFY(lines({}) == 5 && lines({1}) == 3 && lines({0}) == 1);
    }

    void learningCurveNeverTrainsOnTestRows()
    {
        const PlanPtr plan = Plan::make(oneUsefulFeature(), {}, 0);
        const PlanPtr shrunk = shrunkPlan(*plan, 0.2);
        QCOMPARE(shrunk->caseRows(), plan->caseRows());
        for (int split = 0; split < plan->splitCount(); ++split) {
            QCOMPARE(shrunk->trainRows(split).classCounts(), (std::vector{18, 18}));
            QVERIFY(std::ranges::includes(plan->splits()[split].train, shrunk->splits()[split].train));
        }
    }

    void chartsThatNeedModelsSaySo()
    {
        QVERIFY(buildChart(chartSpec("importance"), viewOf(paperExample())).message.contains("another tool"));
    }
};

QTEST_GUILESS_MAIN(ExploreFiguresTest)
#include "explore_figures_test.moc"
