#include "ui/charts/report_writer.h"

#include "core/support/files.h"
#include "ui/charts/chart_renderer.h"
#include "ui/charts/pen.h"
#include "ui/charts/rich_text.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>
#include <QTextLayout>

#include <numeric>
#include <utility>

namespace cawpe {
namespace {

using Text = ChartStyle::Text;

// In the charts' own pixels, which makes body text about 9 points.
constexpr QSizeF PageSize(794, 1123);
constexpr double Margin = 68;
constexpr double TextWidth = PageSize.width() - 2 * Margin;
constexpr double RowHeight = 19;

/// Sets blocks one below the other, turning the page when one does not fit.
class Typesetter {
public:
    Typesetter(QPdfWriter& writer, const QString& title)
        : m_writer(writer), m_painter(&writer), m_pen(m_painter, m_style), m_title(title)
    {
        const double scale = writer.width() / PageSize.width();
        m_painter.scale(scale, scale);
        paintFooter();
        setText(title, sized(Text::Title, 24));
    }

    /// A heading waits for the block below it, so that the two share a page.
    void operator()(const Report::Heading& heading)
    {
        makeRoom(0);
        m_heading = heading.text;
    }

    void operator()(const Report::Paragraph& paragraph)
    {
        if (paragraph.style == Report::Paragraph::Markdown)
            return setMarkdown(paragraph.text);
        const bool monospaced = paragraph.style == Report::Paragraph::Monospaced;
        QFont font = m_style.font(monospaced ? Text::Small : Text::Body);
        if (monospaced)
            font.setFamily("monospace");
        makeRoom(40);
        setText(paragraph.text, font);
    }

    void operator()(const Report::Figure& figure)
    {
        if (figure.chart.panels.empty())
            return;
        const double height = std::min(figure.height * TextWidth, PageSize.height() - 2 * Margin - 60);
        makeRoom(height);
        m_painter.save();
        m_painter.translate(Margin, m_y);
        ChartRenderer().paint(m_painter, figure.chart, {TextWidth, height}, m_style);
        m_painter.restore();
        m_y += height + 24;
    }

    void operator()(const Report::Table& block)
    {
        if (!block.isPrinted)
            return;
        if (!block.title.isEmpty())
            (*this)(Report::Heading{block.title});
        const TextTable& table = block.cells;
        const std::vector<double> widths = columnWidths(table);
        makeRoom(RowHeight * double(std::min<std::size_t>(table.rows.size() + 1, 8)));
        setRow(table.header, widths, true);
        for (const QStringList& row : table.rows) {
            if (makeRoom(RowHeight))
                setRow(table.header, widths, true);
            setRow(row, widths, false);
        }
        m_y += 18;
    }

private:
    QFont sized(Text text, int pixels) const
    {
        QFont font = m_style.font(text);
        font.setPixelSize(pixels);
        return font;
    }

    /// True if it turned the page.
    bool makeRoom(double height)
    {
        const bool turns = m_y + height + (m_heading.isEmpty() ? 0 : 44) > PageSize.height() - Margin;
        if (turns) {
            m_writer.newPage();
            paintFooter();
            m_y = Margin;
        }
        if (!m_heading.isEmpty()) {
            m_y += 8;
            setText(std::exchange(m_heading, {}), sized(Text::Title, 17));
        }
        return turns;
    }

    void paintFooter()
    {
        const double y = PageSize.height() - Margin / 2;
        m_pen.write(m_pen.elided(m_title, Text::Small, TextWidth - 40), {Margin, y}, Qt::AlignRight, Text::Small,
                    m_style.quietText());
        m_pen.write(QString::number(++m_page), {Margin + TextWidth, y}, Qt::AlignLeft, Text::Small,
                    m_style.quietText());
    }

    void setText(QString text, const QFont& font)
    {
        text.replace('\n', QChar::LineSeparator);
        QTextLayout layout(text, copyableFont(font, text, m_painter));
        QTextOption option;
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine())
            line.setLineWidth(TextWidth);
        layout.endLayout();
        const double pitch = 1.45 * font.pixelSize();
        for (int line = 0; line < layout.lineCount(); ++line) {
            makeRoom(pitch);
            m_painter.setPen(m_style.colour({}));
            layout.lineAt(line).draw(&m_painter, {Margin, m_y});
            m_y += pitch;
        }
        m_y += 9;
    }

    void setMarkdown(const QString& markdown)
    {
        QTextDocument document;
        document.setDefaultFont(copyableFont(m_style.font(Text::Body), markdown, m_painter));
        document.setUseDesignMetrics(true);
        document.setDocumentMargin(0);
        setRichText(document, markdown, int(TextWidth));
        document.setTextWidth(TextWidth);
        const double height = document.size().height();
        if (height > PageSize.height() - 3 * Margin) // Only plain text can run on to the next page.
            return setText(document.toPlainText(), document.defaultFont());
        makeRoom(height);
        m_painter.save();
        m_painter.translate(Margin, m_y);
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, m_style.colour({}));
        document.documentLayout()->draw(&m_painter, context);
        m_painter.restore();
        m_y += height + 9;
    }

    /// Narrow columns keep their width, and the widest give way.
    std::vector<double> columnWidths(const TextTable& table) const
    {
        std::vector<double> widths;
        for (int column = 0; column < table.header.size(); ++column) {
            double width = m_pen.width(table.header[column], Text::Small);
            for (const QStringList& row : table.rows)
                width = std::max(width, m_pen.width(row.value(column), Text::Small));
            widths.push_back(std::min(width + 12, TextWidth));
        }
        const auto total = [&] { return std::accumulate(widths.begin(), widths.end(), 0.0); };
        while (total() > TextWidth)
            *std::ranges::max_element(widths) -= 2;
        const double spare = (TextWidth - total()) / double(widths.size());
        for (double& width : widths)
            width += spare;
        return widths;
    }

    void setRow(const QStringList& cells, const std::vector<double>& widths, bool isHeader)
    {
        double x = Margin;
        for (int column = 0; column < std::ssize(widths); x += widths[column++]) {
            m_pen.write(m_pen.elided(cells.value(column), Text::Small, widths[column] - 8), {x, m_y + RowHeight / 2},
                        Qt::AlignRight, Text::Small, isHeader ? m_style.quietText() : m_style.colour({}));
        }
        m_y += RowHeight;
        m_painter.setPen(QPen(isHeader ? m_style.quietText() : m_style.gridColour(), 0.6));
        m_painter.drawLine(QLineF(Margin, m_y, Margin + TextWidth, m_y));
    }

    QPdfWriter& m_writer;
    QPainter m_painter;
    const ChartStyle m_style;
    const Pen m_pen;
    const QString m_title;
    QString m_heading;
    double m_y = Margin;
    int m_page = 0;
};

} // namespace

QByteArray reportPdf(const Report& report, const DrawingProgress& progress)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(report.title);
    writer.setCreator("CAWPE Workbench");
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    { // The PDF is complete once its painter is gone.
        Typesetter typesetter(writer, report.title);
        for (std::size_t i = 0; i < report.blocks.size(); ++i) {
            progress(double(i) / double(report.blocks.size()));
            std::visit(typesetter, report.blocks[i]);
        }
    }
    return file.data();
}

void writeReport(const Report& report, const QString& path, const DrawingProgress& progress)
{
    saveAtomically(path, reportPdf(report, progress));
}

} // namespace cawpe
