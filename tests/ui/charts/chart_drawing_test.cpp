#include "core/support/files.h"
#include "tests/ui/support/workbench.h"
#include "ui/charts/chart_renderer.h"
#include "ui/charts/hit_test.h"
#include "ui/charts/report_folder.h"
#include "ui/charts/rich_text.h"
#include "ui/charts/web_page_writer.h"

#include <QPainter>
#include <QTest>
#include <QTextDocument>
#include <QXmlStreamReader>

using namespace cawpe;
using namespace cawpe::test;

class ChartDrawingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    static QStringList tickLabels(const Axis& axis, const std::vector<double>& values)
    {
        QStringList labels;
        for (const Tick& tick :
             Scale::of({.x = axis, .marks = {Line{.x = values, .y = values}}}, Qt::Horizontal, 330).ticks)
            labels << tick.label;
        return labels;
    }

    /// Gives the error in their place if the file is not well formed.
    QStringList svgTexts(const Chart& chart)
    {
        exportFigure(chart, m_scratch.path("chart.svg"));
        QXmlStreamReader reader(readWholeFile(m_scratch.path("chart.svg")));
        QStringList texts;
        while (!reader.atEnd()) {
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
                texts << reader.readElementText().trimmed();
        }
        return reader.hasError() ? QStringList{reader.errorString()} : texts;
    }

    static QImage drawn(ChartRenderer& renderer, const std::vector<Mark>& marks)
    {
        QImage image(300, 240, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        renderer.paint(painter, {.panels = {{.x = {.min = 0, .max = 1}, .y = {.min = 0, .max = 1}, .marks = marks}}},
                       image.size(), {});
        return image;
    }

    static QColor colourAt(const std::vector<Mark>& marks, QPointF value, QPoint offset = {})
    {
        ChartRenderer renderer;
        const QImage image = drawn(renderer, marks);
        return image.pixelColor(renderer.plots()[0].toPixel(value.x(), value.y()).toPoint() + offset);
    }

private slots:
    void webPageKeepsTextLiteralAndFitsItsLimit()
    {
        const QString name = "</svg><script>%1&";
        WebPage::Section section{
            .title = name, .sizes = {{400, 300}, {400, 300}}, .sliderLabel = name, .openingFrame = 3};
        for (int stop = 0; stop < 9; ++stop) {
            const Chart moving{.title = name, .subtitle = "Stop " + QString::number(stop)};
            section.frames.push_back({.setting = name, .charts = {moving, {.message = "Still"}}, .text = name});
        }
        const WebPage page{.title = name, .subtitle = name, .sections = {section}};
        const QByteArray whole = webPageHtml(page);
        QCOMPARE(whole.count("<script>"), 1);
        QVERIFY(whole.contains("<h1>&lt;/svg&gt;&lt;script&gt;%1&amp;</h1>") && !whole.contains("://"));
        QCOMPARE(whole.count(">Still<"), 1);
        QCOMPARE(whole.count(">Stop "), 9);

        const QByteArray thinned = webPageHtml(
            page, [](double) {}, whole.size());
        QCOMPARE(thinned.count(">Stop "), 6);
        QVERIFY(thinned.contains(">Stop 3<") && thinned.contains(R"(data-opening="2")"));
        QVERIFY_THROWS_EXCEPTION(InputError, webPageHtml(
                                                 page, [](double) {}, 1000));
    }

    void richTextSetsFormulasAndFitsPictures()
    {
        QCOMPARE(richTextHtml("$$ a~j~^2^ $$\n\n2^3^ <i>"),
                 R"(<p class="formula"><b>a</b><sub><b>j</b></sub><sup><b>2</b></sup></p><p>2^3^ &lt;i&gt;</p>)");
        QImage picture(2000, 500, QImage::Format_RGB32);
        picture.fill(Qt::blue);
        QVERIFY(picture.save(m_scratch.path("wide.png")));
        const QString markdown = "![wide](<" + m_scratch.path("wide.png") + ">) ![far](https://example.org/far.png)";
        QTextDocument document;
        setRichText(document, markdown, 300);
        QVERIFY2(document.toHtml().contains(R"(width="300" height="75")"), qPrintable(document.toHtml()));
        const QString html = richTextHtml(markdown);
        QVERIFY(html.contains("data:image/png") && html.contains("far.png cannot be read") && !html.contains("://"));
    }

    void ticksAreRound()
    {
        QCOMPARE(tickLabels({}, {3, 97}), (QStringList{"0", "20", "40", "60", "80", "100"}));
        QCOMPARE(tickLabels({}, {-0.021, 0.019}), (QStringList{"−0.03", "−0.02", "−0.01", "0.00", "0.01", "0.02"}));
        QCOMPARE(tickLabels({.format = Axis::Integer}, {0, 2}), (QStringList{"0", "1", "2"}));
    }

    void noiseIsNotMagnifiedNorAShareAboveOne()
    {
        QCOMPARE(tickLabels({.format = Axis::Percent, .leastSpan = 0.04}, {0.999, 1}),
                 (QStringList{"96%", "97%", "98%", "99%", "100%"}));
    }

    void extremeAndMissingValuesGetAScale()
    {
        for (const std::vector<double>& values :
             {std::vector{-1.7e308, 1.7e308}, {NAN, NAN}, {5, 5}, {1e-300, 2e-300}, {1e18, 1e18}})
            QVERIFY(tickLabels({}, values).size() >= 2);
    }

    void textStaysText()
    {
        const QStringList names{"<=50K", "<b>a</b> & c", "=1+1", "%1 $x_2$", "<=50K"};
        Chart chart{.title = "a < b & \"c\"",
                    .subtitle = "bell\a",
                    .panels = {{.x = {.title = "<i>", .ticks = {{0.5, "<u>"}}},
                                .y = {.categories = names},
                                .marks = {Line{"<br>", {}, {0, 1}, {0, 4}}}}}};
        const QStringList texts = svgTexts(chart);
        for (const QString& name : names + QStringList{chart.title, "<i>", "<u>", "<br>"})
            QVERIFY2(texts.contains(name), qPrintable(name + " in " + texts.join('|')));
        QCOMPARE(texts.count("<=50K"), 2);
        chart.panels[0].marks = {Bars{.bars = {{2, 0, -1}}, .horizontal = true}};
        exportFigure(chart, m_scratch.path("chart.csv"));
        QCOMPARE(readWholeFile(m_scratch.path("chart.csv")), "<i>,y\n-1,'=1+1\n");
    }

    void signsCanBeCopiedFromAPdf()
    {
        exportFigure({.title = "(−0.7 to +1.3)", .panels = {{}}}, m_scratch.path("signs.pdf"));
        const QByteArray pdf = readWholeFile(m_scratch.path("signs.pdf"));
        for (const char* character : {"<2212>", "<002B>", "<0029>"}) // In the map from glyphs back to text.
            QVERIFY2(pdf.contains(character), character);
    }

    void filesHaveTheirSize()
    {
        const Chart chart{.title = "Title", .panels = {{.marks = {Line{.x = {0, 1}, .y = {0, 1}}}}}};
        exportFigures({.blocks = {Report::Figure{.id = "a", .chart = chart}}}, m_scratch.path("out"), exportFormats(),
                      {{127, 50.8}, 200, 9, {ChartStyle::Scheme::Transparent}});
        const QImage image(m_scratch.path("out/a.png"));
        QCOMPARE(image.size(), QSize(1000, 400));
        QCOMPARE(image.dotsPerMeterX(), 7874);
        QCOMPARE(image.pixelColor(0, 0).alpha(), 0);
        QVERIFY(readWholeFile(m_scratch.path("out/a.svg")).contains("width=\"127mm\" height=\"50.8mm\""));
        const QByteArray pdf = readWholeFile(m_scratch.path("out/a.pdf"));
        QVERIFY(pdf.contains("/MediaBox [0 0 360") && pdf.contains("/FontFile") && !pdf.contains("/Subtype /Image"));
        QVERIFY_THROWS_EXCEPTION(InputError, exportFigure(chart, m_scratch.path("a.jpg")));
        QVERIFY_THROWS_EXCEPTION(InputError, chartImage(chart, {{5000, 5000}}));
    }

    void marksStayInsideThePlot()
    {
        const Ink ink{Ink::Bad};
        const Chart chart{
            .panels = {{.x = {.min = 0, .max = 1},
                        .y = {.min = 0, .max = 1},
                        .marks = {Line{{}, ink, {-9, 9}, {0.5, 0.5}, 6}, Points{{}, {{0.5, 1.02F, ink}}}}}}};
        const QImage image = chartImage(chart, {.dpi = 100});
        const auto isInked = [&](int x, int y) { return image.pixelColor(x, y) == ChartStyle().colour(ink); };
        int row = 0;
        while (row < image.height() && !isInked(image.width() / 2, row))
            ++row;
        QVERIFY(near(row, image.height() / 2.0, 20));
        QVERIFY(!isInked(15, row + 2) && !isInked(image.width() - 12, row + 2));
    }

    void marksKeepTheirOrderAmongSeries()
    {
        const std::vector<Mark> kinds{Line{{}, Ink::member(0), {0, 1}, {0.5, 0.5}, 6},
                                      Band{{}, Ink::member(1), {0, 1}, {0.4, 0.4}, {0.6, 0.6}},
                                      Points{{}, {{0.5, 0.5, Ink::member(2), 9}}}};
        std::array order{0, 1, 2};
        do {
            QCOMPARE(colourAt({kinds[order[0]], kinds[order[1]], kinds[order[2]]}, {0.5, 0.5}),
                     ChartStyle().colour(Ink::member(order[2])));
        } while (std::ranges::next_permutation(order).found);
    }

    void aLineOnTheBorderIsWholeAndATranslucentOneEven()
    {
        const Ink ink{Ink::Bad};
        for (const int offset : {-2, 1})
            QCOMPARE(colourAt({Line{{}, ink, {0, 1}, {1, 1}, 4}}, {0.3, 1}, {0, offset}), ChartStyle().colour(ink));
        QCOMPARE(colourAt({Line{{}, ink, {0, 1}, {1, 1}, 6}}, {0, 0.43}, {-3, 0}),
                 QColor(Qt::white)); // No second border.
        const Line faint{{}, ink.faded(0.4F), {0, 0.3, 1}, {0.33, 0.33, 0.33}, 6};
        QCOMPARE(colourAt({faint}, {0.3, 0.33}), colourAt({faint}, {0.7, 0.33}));
        const Line arch{{}, ink, {0, 0.5, 1}, {0, 1, 0}};
        QCOMPARE(colourAt({Bars{.bars = {{0, 0, 0.1}}}, arch}, {0.5, 0.5}, {5, 5}), QColor(Qt::white));
    }

    void aRendererThatIsUsedAgainDrawsAsANewOne()
    {
        const Line rising{{}, Ink::member(0), {0, 1}, {0, 1}};
        const Line broken{{}, Ink::member(1), {0, 0.4, 0.5, 0.6, 1}, {1, 0.6, NAN, 0.4, 0}, 2, true};
        const Band band{{}, Ink::member(2), {0, 1}, {0.2, 0.3}, {0.6, 0.9}};
        const Band lower{{}, Ink::member(3), {0, 0.5, 1}, {0, 0.1, 0}, {0.2, 0.3, 0.2}};
        ChartRenderer used;
        for (const std::vector<Mark>& marks : std::vector<std::vector<Mark>>{
                 {band, rising}, {lower, broken}, {rising, band}, {rising}, std::vector<Mark>(200, broken), {band}}) {
            ChartRenderer fresh;
            QCOMPARE(drawn(used, marks), drawn(fresh, marks));
        }
    }

    void curvesAreSplitTrimmedAndThinned()
    {
        const Plot plot{{0, 0, 100, 100}, {}, {}};
        const auto broken = shapesOf(Line{.x = {0, 0.2, 0.5, 0.8, 1}, .y = {0, 0, NAN, 1, 1}}, plot, {});
        QVERIFY(broken.size() == 2 && broken[1].points == (QPolygonF() << QPointF(80, 0) << QPointF(100, 0)));
        // The upper edge, y = 2x, leaves the plot halfway across.
        const auto band = shapesOf(Band{.x = {0, 1}, .low = {0, 0}, .high = {0, 2}}, plot, {});
        QCOMPARE(band.at(0).points, QPolygonF({{0, 100}, {50, 0}, {100, 0}}));
        Line dense;
        for (int i = 0; i <= 100000; ++i) {
            dense.x.push_back(i / 1e5);
            dense.y.push_back(i == 50000 ? 0.9 : 0.1);
        }
        const QPolygonF thin = shapesOf(dense, plot, {}).at(0).points;
        QVERIFY(thin.size() <= 4 * 200 && near(thin.boundingRect().top(), 10) && near(thin.last().x(), 100));
    }

    void aSolidLineIsOnePathInSvg()
    {
        const auto svgOf = [](const Line& line) {
            return chartFile({.panels = {{.x = {.hidden = true}, .y = {.hidden = true}, .marks = {line}}}}, "svg", {});
        };
        Line zigzag{.x = {0, 1, 2, 3, 4}, .y = {0, 1, 0, 1, 0}};
        const QByteArray svg = svgOf(zigzag);
        QVERIFY(svg.count("<path") == 1 && !svg.contains("<polyline") && !svg.contains("dasharray"));
        zigzag.dashed = true;
        QVERIFY(svgOf(zigzag).contains("dasharray"));
    }

    void barsOfTwentyClassesDifferInGreyscale()
    {
        std::vector<QImage> images;
        for (int label = 0; label < 20; ++label) {
            const Chart chart{.legend = {{"Class", Ink::ofClass(label)}}};
            const QImage image = chartImage(chart, {.millimetres = {30, 15}, .style = {ChartStyle::Scheme::Greyscale}});
            QCOMPARE(std::ranges::count(images, image), 0);
            images.push_back(image);
        }
    }

    void aSlightDipGetsNoWholeStep()
    {
        QCOMPARE(tickLabels({}, {-1, 97}), (QStringList{"0", "20", "40", "60", "80", "100"}));
        QCOMPARE(tickLabels({}, {-10, 80}).first(), "−20");
    }

    void hoveringGivesExactValues()
    {
        const Panel panel{.x = {.title = "Alpha"},
                          .y = {.format = Axis::Percent},
                          .marks = {Line{.name = "Test", .x = {0, 1}, .y = {0.25, 0.81234}, .trueX = {0, 16}},
                                    Points{"Row", {{0.2F, 0.9F, {}, 3, 7}}}}};
        const Plot plot{{0, 0, 100, 100}, {}, {}};
        QCOMPARE(hitTest(panel, plot, {90, 90}).tip, "Alpha: 16\nTest: 81.23%");
        QCOMPARE(hitTest(panel, plot, {21, 11}).key, 7);
    }
};

QTEST_MAIN(ChartDrawingTest)
#include "chart_drawing_test.moc"
