#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class ExportCommandTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_project = m_scratch.path("work.cawpe");
    QJsonObject m_evaluation;

private slots:
    void initTestCase()
    {
        Dataset data = blobs({.rows = 60, .classes = 2, .features = 12, .separation = 0.6});
        data.classes = {"<=50K", "a & b"};
        m_evaluation =
            runCawpe({"evaluate", m_scratch.writeCsv("data.csv", data), "--series", "--members",
                      "logistic,c45,knn,random-forest:trees=5,additive:pairs=0", "--save", m_project, "--json"})
                .json();
        QVERIFY(QFile::remove(m_scratch.path("data.csv")));
    }

    void everyListedChartExportsInEveryFormat()
    {
        const CommandResult all = runCawpe({"export", m_project, "--all", m_scratch.path("all"), "--dpi", "60"});
        QVERIFY2(all.status == 0, qPrintable(all.err));
        const QString ofTable = m_scratch.path("table.cawpe");
        runCawpe({"evaluate", m_scratch.writeCsv("table.csv", blobs()), "--members", "stump", "--save", ofTable});
        const QJsonArray charts = runCawpe({"list", "--json"}).json()["charts"].toArray();
        QVERIFY(charts.size() > 15);
        for (const auto& chart : charts) {
            for (const auto& [format, start] :
                 {std::pair{"png", "\x89PNG"}, {"svg", "<?xml"}, {"pdf", "%PDF"}, {"csv", ""}}) {
                const QString id = chart.toObject()["id"].toString();
                const QString path = m_scratch.path("all/" + id + '.' + format);
                if (!QFile::exists(path))
                    QCOMPARE(runCawpe({"export", id == "feature-effect" ? ofTable : m_project, "--chart", id, "--out",
                                       path, "--dpi", "60"})
                                 .err,
                             "");
                const QByteArray bytes = readWholeFile(path);
                QVERIFY2(bytes.startsWith(start) && bytes.count('\n') > 1, qPrintable(path));
            }
        }
    }

    void numbersAreThoseOfEvaluate()
    {
        QCOMPARE(runCawpe({"export", m_project, "--chart", "confusion", "--out", m_scratch.path("c.csv")}).status, 0);
        double right = 0;
        for (const QByteArray& line : readWholeFile(m_scratch.path("c.csv")).split('\n')) {
            const QList<QByteArray> cells = line.split(',');
            right += cells.size() == 3 && cells[0] == cells[1] ? cells[2].toDouble() : 0;
        }
        QCOMPARE(right / 60, m_evaluation.value("combiners")["cawpe"]["accuracy"].toDouble());
    }

    void titlesCanBeReplacedAndLabelsStayLiteral()
    {
        QCOMPARE(runCawpe({"export", m_project, "--chart", "confusion", "--title", "Figure <1>", "--size", "one-column",
                           "--out", m_scratch.path("c.svg")})
                     .status,
                 0);
        const QByteArray svg = readWholeFile(m_scratch.path("c.svg"));
        QVERIFY(svg.contains(">Figure &lt;1&gt;</text>") && svg.contains(">&lt;=50K</text>") &&
                svg.contains(">a &amp; b</text>") && svg.contains("width=\"85mm\""));
    }

    void pageHasAFrameForEachAlpha()
    {
        QCOMPARE(runCawpe({"export", m_project, "--page", m_scratch.path("p.html"), "--alpha", "7"}).err, "");
        const QByteArray page = readWholeFile(m_scratch.path("p.html"));
        QVERIFY(page.contains(R"(max="13" value="8")") && page.contains(">&lt;=50K</text>") && !page.contains("://"));
        // At infinity the best member has all of the weight, and at 0 each has a third.
        QVERIFY(page.contains(">100%") && page.contains(">33"));
    }

    void reportIsOnePdf()
    {
        QCOMPARE(runCawpe({"export", m_project, "--report", m_scratch.path("r.pdf")}).status, 0);
        QVERIFY(readWholeFile(m_scratch.path("r.pdf")).count("/Type /Page\n") > 4);
    }

    void badRequestsNameTheirCause()
    {
        const auto refusal = [this](const QStringList& words) {
            const CommandResult result = runCawpe(QStringList{"export", m_project} + words);
            return result.status == 2 ? result.err : QString();
        };
        QVERIFY(refusal({"--chart", "pie", "--out", m_scratch.path("a.png")}).contains("\"pie\""));
        QVERIFY(refusal({"--chart", "roc", "--out", m_scratch.path("a.gif")}).contains(".svg"));
        QVERIFY(refusal({"--chart", "roc", "--class", "oak", "--out", m_scratch.path("a.png")}).contains("<=50K"));
        QVERIFY(refusal({}).contains("--report"));
    }
};

QTEST_GUILESS_MAIN(ExportCommandTest)
#include "export_command_test.moc"
