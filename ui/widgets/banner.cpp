#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace cawpe {
namespace {

/// By value, because a handler may well replace the message that holds it.
void runCopy(std::function<void()> handler)
{
    handler();
}

} // namespace

Banner::Banner()
    : m_text(wrappedLabel()), m_buttons(row({}, 6)),
      m_close(iconButton("close", tr("Dismiss"), [this] { runCopy(m_onClose); }))
{
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(row({{m_text, 1}, m_buttons, m_close}, 8, {12, 6, 8, 6}));
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::setMessage(Tone tone, const QString& text, std::vector<Action> actions, std::function<void()> onClose)
{
    m_actions = std::move(actions);
    m_onClose = std::move(onClose);
    m_text->setText(text);
    m_close->setVisible(bool(m_onClose));
    for (int i = m_buttons->count(); i < std::ssize(m_actions); ++i)
        m_buttons->addWidget(button({}, [this, i] { runCopy(m_actions[i].run); }));
    for (int i = 0; i < m_buttons->count(); ++i) {
        auto* actionButton = static_cast<QPushButton*>(m_buttons->itemAt(i)->widget());
        actionButton->setVisible(i < std::ssize(m_actions));
        actionButton->setText(i < std::ssize(m_actions) ? literalCaption(m_actions[i].caption) : QString());
    }
    const char* role = std::array{"info", "warning", "problem"}[int(tone)];
    if (property("role") != role) {
        withRole(this, role)->style()->unpolish(this);
        style()->polish(this);
    }
    setVisible(!text.isEmpty());
}

QString Banner::text() const
{
    return m_text->text();
}

} // namespace cawpe
