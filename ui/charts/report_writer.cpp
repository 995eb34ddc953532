#include "ui/charts/report_writer.h"

#include "core/charts/for_print.h"
#include "core/support/files.h"
#include "core/support/text.h"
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
constexpr std::size_t RowsKeptTogether = 8;
constexpr double PageNumberWidth = 30;
constexpr double CellPadding = 12;

/// A heading, and the page that it is on.
struct ContentsEntry {
    QString text;
    int page;
};

/// Sets blocks one below the other, turning the page when one does not fit.
class Typesetter {
public:
    /// A draft draws no charts, and serves to learn the headings' pages.
    Typesetter(QPdfWriter& writer, const QString& title, std::vector<ContentsEntry> contents, bool isDraft)
        : m_writer(writer), m_painter(&writer), m_pen(m_painter, m_style), m_title(title),
          m_contents(std::move(contents)), m_isDraft(isDraft)
    {
        const double scale = writer.width() / PageSize.width();
        m_painter.scale(scale, scale);
        paintFooter();
        setText(title, sized(Text::Title, 24));
    }

    /// The headings that were set after the contents.
    const std::vector<ContentsEntry>& headings() const { return m_headings; }

    void operator()(const Report::Contents&)
    {
        (*this)(Report::Heading{tr("Contents")});
        makeRoom(RowHeight * double(std::min(m_contents.size(), RowsKeptTogether)));
        for (const auto& [text, page] : m_contents) {
            makeRoom(RowHeight);
            setRow({text, QString::number(page)}, {TextWidth - PageNumberWidth, PageNumberWidth}, false);
        }
        m_y += 18;
        m_headings.clear();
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
        if (figure.chart.panels.empty() || !figure.isPrinted)
            return;
        const double height = std::min(figure.height * TextWidth, PageSize.height() - 2 * Margin - 60);
        makeRoom(height);
        m_painter.save();
        m_painter.translate(Margin, m_y);
        if (!m_isDraft)
            ChartRenderer().paint(m_painter, forPrint(figure.chart), {TextWidth, height}, m_style);
        m_painter.restore();
        m_y += height + 24;
    }

    void operator()(const Report::Table& block)
    {
        if (!block.isPrinted)
            return;
        if (!block.title.isEmpty())
            (*this)(Report::Heading{block.title});
        for (const TextTable& part : partsThatFit(block.cells))
            setTable(part);
    }

private:
    void setTable(const TextTable& table)
    {
        const std::vector<double> widths = columnWidths(table);
        makeRoom(RowHeight * double(std::min(table.rows.size() + 1, RowsKeptTogether)));
        setRow(table.header, widths, true);
        for (const QStringList& row : table.rows) {
            if (makeRoom(RowHeight))
                setRow(table.header, widths, true);
            setRow(row, widths, false);
        }
        m_y += 18;
    }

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
            m_headings.push_back({m_heading, m_page});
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
        QTextLayout layout(text, copyableFont(font, text));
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

    double fullWidth(const TextTable& table, int column) const
    {
        double width = m_pen.width(table.header[column], Text::Small);
        for (const QStringList& row : table.rows)
            width = std::max(width, m_pen.width(row.value(column), Text::Small));
        return std::min(width + CellPadding, TextWidth);
    }

    /// A table with too many columns for the page continues below itself, with its first column again.
    std::vector<TextTable> partsThatFit(const TextTable& table) const
    {
        std::vector<TextTable> parts;
        const auto copyColumn = [&](int column) {
            parts.back().header << table.header[column];
            for (std::size_t row = 0; row < table.rows.size(); ++row)
                parts.back().rows[row] << table.rows[row].value(column);
        };
        // A wider column is text, which can be shortened.
        const auto leastWidth = [&](int column) { return std::min(fullWidth(table, column), TextWidth / 4); };
        double room = 0;
        for (int column = 1; column < table.header.size(); room -= leastWidth(column++)) {
            if (room < leastWidth(column)) {
                parts.push_back({.rows = std::vector<QStringList>(table.rows.size())});
                copyColumn(0);
                room = TextWidth - leastWidth(0);
            }
            copyColumn(column);
        }
        return parts.empty() ? std::vector{table} : parts;
    }

    void setMarkdown(const QString& markdown)
    {
        QTextDocument document;
        document.setDefaultFont(copyableFont(m_style.font(Text::Body), markdown));
        document.setUseDesignMetrics(true);
        document.setDocumentMargin(0);
        constexpr double PrintPixelRatio = 3;
        setRichText(document, markdown, int(TextWidth), PrintPixelRatio);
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
        std::vector<double> widths(table.header.size());
        for (int column = 0; column < table.header.size(); ++column)
            widths[column] = fullWidth(table, column);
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
    const std::vector<ContentsEntry> m_contents;
    const bool m_isDraft;
    std::vector<ContentsEntry> m_headings;
    QString m_heading;
    double m_y = Margin;
    int m_page = 0;
};

/// A PDF, and the headings that follow its contents.
struct Typeset {
    QByteArray pdf;
    std::vector<ContentsEntry> headings;
};

/// With no `progress`, it is a draft.
Typeset typeset(const Report& report, std::vector<ContentsEntry> contents, const DrawingProgress& progress = {})
{
    Typeset result;
    QBuffer file(&result.pdf);
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    writer.setTitle(report.title);
    writer.setCreator("CAWPE Workbench");
    writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {}});
    { // The PDF is complete once its painter is gone.
        Typesetter typesetter(writer, report.title, std::move(contents), !progress);
        for (std::size_t i = 0; i < report.blocks.size(); ++i) {
            if (progress)
                progress(double(i) / double(report.blocks.size()));
            std::visit(typesetter, report.blocks[i]);
        }
        result.headings = typesetter.headings();
    }
    return result;
}

} // namespace

QByteArray reportPdf(const Report& report, const DrawingProgress& progress)
{
    std::vector<ContentsEntry> contents;
    // One draft finds the headings. Listing them moves them, so a second finds their pages.
    if (!report.all<Report::Contents>().empty())
        contents = typeset(report, typeset(report, {}).headings).headings;
    return typeset(report, contents, progress).pdf;
}

void writeReport(const Report& report, const QString& path, const DrawingProgress& progress)
{
    saveAtomically(path, reportPdf(report, progress));
}

} // namespace cawpe
