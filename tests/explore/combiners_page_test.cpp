#include "core/combiners/alpha.h"
#include "core/combiners/combiners.h"
#include "core/evaluation/combining.h"
#include "core/evaluation/scores.h"
#include "tests/ui/support/workbench.h"

#include <QApplication>
#include <QLabel>
#include <QSpinBox>
#include <QTest>
#include <QTimer>

using namespace cawpe;
using namespace cawpe::test;

class CombinersPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workbench> m_bench;

    PredictionSet set() const { return m_bench->session().view().set; }

    double scoreOf(const QString& combiner, Metric metric = Metric::Accuracy, double alpha = 4) const
    {
        return score(*set().plan, metric, Outcome::of(set(), {Recipe::parse(combiner), alpha}).cases);
    }

    template <typename T>
    T lastMark(const QString& chart) const
    {
        return std::get<T>(m_bench->chart(chart).panels.at(0).marks.back());
    }

    Bar dotOf(const QString& chart, const QString& combiner) const
    {
        return lastMark<Bars>(chart).bars.at(&combinerSpec(combiner) - combinerSpecs().data());
    }

private slots:
    void initTestCase() { isolateApplication(); }

    void init()
    {
        m_bench = std::make_unique<Workbench>();
        m_bench->open(sourcePath("resources/datasets/glass.csv"));
        m_bench->session().setMembers({{{"logistic"}}, {{"c45"}}, {{"knn"}}});
        m_bench->showPage("combiners");
        m_bench->settle();
    }

    void cleanup() { m_bench.reset(); }

    void everyCombinerStandsAgainstCawpeAtTheUsersAlpha()
    {
        m_bench->session().setAlpha(9);
        m_bench->session().setOption(&ViewOptions::metric, Metric::Nll);
        m_bench->settle();
        for (const CombinerSpec& spec : combinerSpecs()) {
            const Bar dot = dotOf("combiners", spec.id);
            QVERIFY(near(dot.to, scoreOf(spec.id, Metric::Nll, 9) - scoreOf("cawpe", Metric::Nll, 9)));
            QCOMPARE(dot.ink.role == Ink::Bad, dot.low > 0);
        }
        QCOMPARE(dotOf("combiners", "mv").ink.role, Ink::Bad);
    }

    void ablationAndGrowthEndAtCawpe()
    {
        QVERIFY(near(lastMark<Bars>("ablation").bars.back().to, scoreOf("cawpe") - scoreOf("mv")));
        const std::vector<double> growth = lastMark<Line>("growth").y;
        QCOMPARE(growth.size(), 3U);
        QCOMPARE(growth.front(), scoreOf("pick-best"));
        QCOMPARE(growth.back(), scoreOf("cawpe"));
    }

    void aClickOnADotPutsThatCombinerInUseWithItsSettings()
    {
        const Bar dot = dotOf("combiners", "stack-logistic");
        ChartView* view = m_bench->chartView("combiners");
        view->grab();
        QTest::mouseClick(view, Qt::LeftButton, {}, view->pixelOf(0, {dot.to, dot.position}));
        QCOMPARE(m_bench->session().spec().experiment.combiner.toText(), "stack-logistic");

        QTimer::singleShot(0, this, [] {
            QWidget* dialog = QApplication::activeModalWidget();
            dialog->findChild<QSpinBox*>("layers")->setValue(2);
            QTest::keyClick(dialog, Qt::Key_Return);
        });
        m_bench->click("Settings…");
        m_bench->click("Scores");
        m_bench->settle();
        QCOMPARE(dotOf("combiner-scores", "stack-logistic").to, scoreOf("stack-logistic:layers=2"));
        m_bench->showPage("ensemble");
        m_bench->settle();
        QVERIFY(m_bench->session().view().outcome()->cases ==
                Outcome::of(set(), {Recipe::parse("stack-logistic:layers=2"), 4}).cases);
    }

    void tunedAlphaSaysWhatItChose()
    {
        m_bench->session().setCombiner({"cawpe-contie"});
        m_bench->settle();
        const auto [least, most] = std::ranges::minmax(tunedAlphas(set()));
        const QString note = qobject_cast<QLabel*>(m_bench->named("combiner-note"))->text();
        QVERIFY2(note.contains(alphaText(least) + " to " + alphaText(most)), qPrintable(note));
    }

    void tooFewMembersAreExplained()
    {
        m_bench->session().setMembers({{{"c45"}}});
        m_bench->settle();
        QVERIFY(m_bench->chart("growth").message.contains("second member"));
        m_bench->session().setCombiner({"cawpe-contie"});
        m_bench->session().setMembers({});
        m_bench->settle();
        QVERIFY(m_bench->chart("combiners").panels.empty() && !m_bench->chart("combiners").message.isEmpty());
    }
};

QTEST_MAIN(CombinersPageTest)
#include "combiners_page_test.moc"
