#include "ui/charts/web_page_writer.h"

#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "ui/charts/inline_svg.h"
#include "ui/charts/rich_text.h"

#include <QMap>

namespace cawpe {
namespace {

/// A frame as HTML.
struct DrawnFrame {
    QString setting;
    QStringList charts;
    QString text;
    QString explanation;
    QStringList feedback;
};

/// A section's frames as HTML.
struct DrawnSection {
    const WebPage::Section* section;
    std::vector<DrawnFrame> stops;
    int opening;
    /// Each task's solution, then the question's frame.
    std::vector<DrawnFrame> others;

    /// Drops every second stop, but never an end or the opening one. False if none could go.
    bool thin()
    {
        std::vector<DrawnFrame> kept;
        const int wasOpening = opening;
        for (int i = 0; i < std::ssize(stops); ++i) {
            if (i == wasOpening)
                opening = int(kept.size());
            if (i % 2 == 0 || i == wasOpening || i + 1 == std::ssize(stops))
                kept.push_back(stops[i]);
        }
        return std::exchange(stops, kept).size() > kept.size();
    }
};

DrawnFrame draw(const WebPage::Frame& frame, const std::vector<QSize>& sizes)
{
    DrawnFrame drawn{.setting = frame.setting.toHtmlEscaped(),
                     .text = richTextHtml(frame.text),
                     .explanation = richTextHtml(frame.explanation)};
    for (const Chart& chart : frame.charts)
        drawn.charts << inlineSvg(chart, sizes[drawn.charts.size()]);
    std::ranges::transform(frame.feedback, std::back_inserter(drawn.feedback), richTextHtml);
    return drawn;
}

/// Writes one section. Whatever differs between frames is written once for each form that it takes, with the numbers
/// of the frames that show it.
class SectionWriter {
public:
    explicit SectionWriter(const DrawnSection& drawn) : m_drawn(drawn), m_section(*drawn.section), m_frames(drawn.stops)
    {
        m_frames.insert(m_frames.end(), drawn.others.begin(), drawn.others.end());
        m_first = m_section.question ? int(m_frames.size()) - 1 : drawn.opening;
    }

    QString html() const
    {
        return fill(
                   R"(<section data-opening="%1"%2><div class="intro"><h2>%3</h2>%4</div>%5<div class="work">%6%7</div></section>)",
                   m_drawn.opening, m_section.question ? R"( class="asking")" : "", m_section.title.toHtmlEscaped(),
                   text(), figures(), question(), tasks()) +
               '\n';
    }

private:
    QString varying(const std::function<QString(const DrawnFrame&)>& part) const
    {
        QMap<QString, QStringList> framesOf;
        for (int i = 0; i < std::ssize(m_frames); ++i)
            framesOf[part(m_frames[i])] << QString::number(i);
        framesOf.remove({});
        QString html;
        for (auto form = framesOf.cbegin(); form != framesOf.cend(); ++form)
            html += fill(R"(<div data-frames="%1"%2>%3</div>)", form->join(' '),
                         form->contains(QString::number(m_first)) ? "" : " hidden", form.key());
        return html;
    }

    /// Paragraph by paragraph, so that a number that changes does not repeat a picture.
    QString text() const
    {
        const QString end = "</p>";
        qsizetype most = 0;
        for (const DrawnFrame& frame : m_frames)
            most = std::max(most, frame.text.count(end));
        QString html;
        for (qsizetype i = 0; i < most; ++i)
            html += varying([&](const DrawnFrame& frame) {
                return frame.text.section(end, i, i, QString::SectionIncludeTrailingSep);
            });
        return html;
    }

    QString figures() const
    {
        QString html;
        for (int i = 0; const QSize size : m_section.sizes) {
            html += fill(R"(<figure style="--width:%1;--share:%2">%3</figure>)", size.width(),
                         double(size.width()) / WebPage::RowWidth,
                         varying([chart = i++](const DrawnFrame& frame) { return frame.charts[chart]; }));
        }
        if (m_drawn.stops.size() > 1)
            html += fill(R"(<div class="slider"><span>%1</span><output>%2</output>)"
                         R"(<input type="range" aria-label="%1" max="%3" value="%4" autocomplete="off"%5></div>)",
                         m_section.sliderLabel.toHtmlEscaped(), varying(&DrawnFrame::setting), m_drawn.stops.size() - 1,
                         m_drawn.opening, m_section.question ? " disabled" : "");
        return html.isEmpty() ? html : fill(R"(<div class="figures">%1</div>)", html);
    }

    QString question() const
    {
        if (!m_section.question)
            return {};
        QString answers;
        for (int i = 0; const QString& answer : m_section.question->answers)
            answers += fill(R"(<button class="answer%1">%2</button>)",
                            i++ == m_section.question->rightAnswer ? " right" : "", richTextHtml(answer));
        return fill(R"(<div class="question"><h3>%1</h3><strong>%2</strong>%3<div aria-live="polite">%4</div></div>)",
                    tr("Predict"), richTextHtml(m_section.question->text), answers, varying(&DrawnFrame::explanation));
    }

    QString tasks() const
    {
        QString html;
        for (int i = 0; i < std::ssize(m_section.tasks); ++i) {
            // A solution that is one of the slider's stops moves the slider.
            const auto solution = std::ranges::find(m_frames, m_drawn.others[i].charts, &DrawnFrame::charts);
            html += fill(R"(<div class="task"><button data-shows="%1">%2</button><h3>%3</h3><strong>%4</strong>)"
                         R"(<div aria-live="polite">%5</div></div>)",
                         solution->feedback == m_drawn.others[i].feedback ? solution - m_frames.begin()
                                                                          : std::ssize(m_drawn.stops) + i,
                         tr("Show me"), tr("Try"), richTextHtml(m_section.tasks[i].text),
                         varying([i](const DrawnFrame& frame) { return frame.feedback.value(i); }));
        }
        return html;
    }

    const DrawnSection& m_drawn;
    const WebPage::Section& m_section;
    std::vector<DrawnFrame> m_frames;
    /// The frame on show as the page loads.
    int m_first;
};

QByteArray assemble(const WebPage& page, const std::vector<DrawnSection>& sections)
{
    QString body;
    for (const DrawnSection& section : sections)
        body += SectionWriter(section).html();
    const auto resource = [](const char* name) { return QString::fromUtf8(readWholeFile(QString(":/web/") + name)); };
    return fill(resource("page.html"), page.title.toHtmlEscaped(), page.subtitle.toHtmlEscaped(), resource("page.css"),
                body, resource("page.js"))
        .toUtf8();
}

} // namespace

QByteArray webPageHtml(const WebPage& page, const DrawingProgress& progress, qsizetype mostBytes)
{
    std::vector<DrawnSection> sections;
    for (const WebPage::Section& section : page.sections) {
        const auto before = double(sections.size());
        DrawnSection& drawn = sections.emplace_back(DrawnSection{.section = &section, .opening = section.openingFrame});
        for (const WebPage::Frame& frame : section.frames) {
            progress((before + double(drawn.stops.size()) / double(section.frames.size())) /
                     double(page.sections.size()));
            drawn.stops.push_back(draw(frame, section.sizes));
        }
        for (const WebPage::Task& task : section.tasks)
            drawn.others.push_back(draw(task.solution, section.sizes));
        if (section.question)
            drawn.others.push_back(draw(section.question->frame, section.sizes));
    }
    QByteArray html = assemble(page, sections);
    while (html.size() >= mostBytes) {
        bool isThinner = false;
        for (DrawnSection& section : sections)
            isThinner |= section.thin();
        if (!isThinner)
            throw InputError(
                fill(tr("The page would take %1 MB, and the limit is %2. Use fewer steps or smaller pictures."),
                     fixedNumber(double(html.size()) / 1e6, 1), double(mostBytes) / 1e6));
        html = assemble(page, sections);
    }
    return html;
}

} // namespace cawpe
