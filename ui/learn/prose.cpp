#include "ui/learn/prose.h"

#include "ui/charts/rich_text.h"
#include "ui/widgets/layout.h"

#include <QResizeEvent>
#include <QTextDocument>

namespace cawpe::lessons {

Prose::Prose(const char* kind)
{
    setProperty("prose", kind);
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::NoTextInteraction);
    setWordWrap(true);
    setMinimumWidth(1);
}

void Prose::setMarkdown(const QString& markdown)
{
    if (std::exchange(m_markdown, markdown) != markdown)
        render();
    setHidden(markdown.isEmpty());
}

void Prose::changeEvent(QEvent* event)
{
    QLabel::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        render();
}

void Prose::resizeEvent(QResizeEvent* event)
{
    QLabel::resizeEvent(event);
    if (event->size().width() != event->oldSize().width() && m_markdown.contains("!["))
        render();
}

void Prose::render()
{
    QTextDocument document;
    document.setDefaultFont(font());
    setRichText(document, m_markdown, width(), devicePixelRatio());
    setText(document.toHtml());
    setAccessibleName(document.toPlainText());
}

PanelButton::PanelButton(QLayout* content, const std::function<void()>& onClick)
{
    setLayout(content);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    for (QWidget* child : findChildren<QWidget*>())
        child->setAttribute(Qt::WA_TransparentForMouseEvents);
    connect(this, &QPushButton::clicked, this, onClick);
}

QSize PanelButton::sizeHint() const
{
    return layout()->totalSizeHint();
}

QSize PanelButton::minimumSizeHint() const
{
    return layout()->totalMinimumSize();
}

QString lessonStyleSheet(double scale)
{
    const auto size = [scale](const char* selector, int pixels, const char* more = "") {
        return QString("%1 { font-size: %2px; %3 }\n").arg(selector).arg(qRound(pixels * scale)).arg(more);
    };
    return size("QLabel, QPushButton, QComboBox, QCheckBox", 13) + size("[role=quiet], [role=chip]", 12) +
           size("[role=section]", 11) + size("[role=title]", 16) + size("[role=figure]", 20) +
           size("[prose=body]", 15) + size("[prose=small]", 14) + size("[prose=strong]", 15, "font-weight: 600;") +
           size("[prose=task]", 14, "font-weight: 600;");
}

} // namespace cawpe::lessons
