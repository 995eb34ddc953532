#include "tests/ui/support/workbench.h"

#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class SeriesPageTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workbench> m_bench;

    Line lineOf(const QString& chart, int panel, int mark) const
    {
        const std::vector<Mark>& marks = m_bench->chart(chart).panels.at(panel).marks;
        return std::get<Line>(marks.at(mark < 0 ? marks.size() + mark : mark));
    }

    QString firstMember() const { return m_bench->session().spec().experiment.members.front().recipe.id; }

    /// Bumps up and bumps down, each a step later than the one before.
    static QByteArray bumps()
    {
        QByteArray text = "@problemName bumps\n@univariate true\n@classLabel true up down\n@data\n";
        for (int row = 0; row < 12; ++row) {
            QByteArrayList points(20, "0");
            points[3 + row] = row % 2 == 0 ? "6" : "-6";
            text += points.join(',') + (row % 2 == 0 ? ":up\n" : ":down\n");
        }
        return text;
    }

    void openBumps()
    {
        const Scratch scratch;
        m_bench->open(scratch.write("bumps.ts", bumps()));
        m_bench->showPage("series");
        m_bench->settle();
    }

private slots:
    void initTestCase() { isolateApplication(); }
    void init() { m_bench = std::make_unique<Workbench>(); }
    void cleanup() { m_bench.reset(); }

    void seriesStartOnSeriesLearnersAndTablesGoBack()
    {
        m_bench->open(":/datasets/cylinder-bell-funnel.ts");
        QCOMPARE(firstMember(), "minirocket");
        m_bench->session().setMembers({{{"dtw"}}});
        openBumps();
        QCOMPARE(firstMember(), "dtw");
        m_bench->open(":/datasets/wine.csv");
        QCOMPARE(firstMember(), "logistic");
        QVERIFY_THROWS_EXCEPTION(std::exception, m_bench->chartView("shapelets"));
    }

    void eachClassShowsItsMean()
    {
        openBumps();
        QCOMPARE(m_bench->chart("series-by-class").panels.at(1).title, QString("down · 6 rows"));
        const Line mean = lineOf("series-by-class", 1, -1);
        for (int t = 0; t < 20; ++t)
            QVERIFY(near(mean.y[t], t >= 4 && t <= 14 && t % 2 == 0 ? -1 : 0));
    }

    void thePathJoinsTheBumpsOfARowAndItsNeighbour()
    {
        openBumps();
        const auto bumpOf = [](const Line& line) {
            const auto height = [&](double y) { return std::abs(y - line.y.front()); };
            return line.x[std::ranges::max_element(line.y, {}, height) - line.y.begin()];
        };
        const QString before = lineOf("nearest-series", 0, 1).name;
        m_bench->click("Next row");
        m_bench->settle();
        const Line own = lineOf("nearest-series", 0, 1);
        const Line neighbour = lineOf("nearest-series", 0, 2);
        QVERIFY(own.name != before);
        QVERIFY(bumpOf(own) != bumpOf(neighbour)); // A row is never its own neighbour.
        QVERIFY(own.ink == neighbour.ink);
        const Line path = lineOf("warping-path", 0, -1);
        QCOMPARE(path.y[std::ranges::find(path.x, bumpOf(own)) - path.x.begin()], bumpOf(neighbour));
    }

    void eachChannelHasItsOwnPanel()
    {
        QByteArray text = "@problemName two\n@univariate false\n@classLabel true up down\n@data\n";
        for (int row = 0; row < 12; ++row)
            text += QByteArray::number(row) + (row % 2 == 0 ? ",0,0:10,20,30:up\n" : ",0,0:30,20,10:down\n");
        const Scratch scratch;
        m_bench->open(scratch.write("two.ts", text));
        m_bench->showPage("series");
        m_bench->settle();
        QCOMPARE(m_bench->chart("series-by-class").panels.at(1).title, QString("Channel 2"));
        const Line mean = lineOf("series-by-class", 1, 1);
        QCOMPARE(mean.name, QString("down"));
        QVERIFY(mean.y.size() == 3 && near(mean.y[0], 30) && near(mean.y[2], 10));
        QCOMPARE(m_bench->chart("nearest-series").panels.size(), 2U);
        QCOMPARE(lineOf("warping-path", 0, -1).x.back(), 3.0);
        QVERIFY(m_bench->chart("shapelets").panels.at(0).title.contains("channel 2"));
    }

    void aShapeletLiesOnItsMatch()
    {
        openBumps();
        QVERIFY(m_bench->chart("shapelets").panels.at(0).title.endsWith("1.00 bits"));
        const Line series = lineOf("shapelets", 0, 0);
        const Line shapelet = lineOf("shapelets", 0, 1);
        for (std::size_t i = 0; i < shapelet.x.size(); ++i)
            QVERIFY(near(shapelet.y[i], series.y[std::size_t(shapelet.x[i]) - 1], 1e-3));
    }
};

QTEST_MAIN(SeriesPageTest)
#include "series_page_test.moc"
