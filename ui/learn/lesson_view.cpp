#include "ui/learn/lesson_view.h"

#include "core/support/text.h"
#include "ui/learn/prose.h"
#include "ui/learn/step_figures.h"
#include "ui/learn/step_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QScreen>
#include <QScrollArea>
#include <QShortcut>
#include <QSlider>

namespace cawpe::lessons {
namespace {

/// A widget's own signal may be what replaces it, so it is deleted later.
void retire(QWidget* widget)
{
    if (!widget)
        return;
    widget->setParent(nullptr);
    widget->deleteLater();
}

} // namespace

LessonView::LessonView(LessonSession& session, QWidget* leading, QWidget* trailing)
    : LessonView(session, leading, trailing, 1)
{
}

LessonView::LessonView(LessonSession& session, QWidget* leading, QWidget* trailing, double lectureScale)
    : m_session(session), m_scale(lectureScale), m_title(new ElidedLabel({}, "title")),
      m_question(new ElidedLabel({}, "quiet")), m_steps(row({}, 4)), m_scroll(scrolling(new QWidget))
{
    m_back =
        button(tr("Back"), [this] { isLecture() ? m_session.retreat() : m_session.goTo(m_session.stepIndex() - 1); });
    m_next = button(
        {}, [this] { isLecture() ? m_session.advance() : m_session.nextStep(); }, "primary");
    m_next->setObjectName("next");
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_side = frame(column({{m_scroll, 1}, row({m_back, Stretch(), m_steps, Stretch(), m_next}, 6, {20, 8, 18, 12})}, 0),
                   "side");
    m_body = row({m_side}, 0);
    QWidget* header = frame(row({leading, m_title, {m_question, 1}, trailing}, 14, {10, 6, 10, 6}), "top-bar");
    setLayout(column({header, {m_body, 1}}, 0));
    setFocusPolicy(Qt::ClickFocus);
    setStyleSheet(lessonStyleSheet(m_scale));
    addKeys();
    connect(&session, &LessonSession::changed, this, &LessonView::refresh);
}

LessonView* LessonView::lecture(LessonSession& session, QWidget* parent)
{
    const QRect screen = parent->screen()->geometry();
    const double scale = 1.36 * std::max(0.75, std::min(screen.width() / 1366.0, screen.height() / 768.0));
    QPushButton* leave = button(tr("Leave (Esc)"), {}, "flat");
    auto* view = new LessonView(session, new QWidget, leave, scale);
    connect(leave, &QPushButton::clicked, view, &QWidget::close);
    view->setParent(parent, Qt::Window);
    view->setObjectName("lecture");
    view->setWindowTitle(tr("Lecture"));
    view->setAttribute(Qt::WA_DeleteOnClose);
    view->setGeometry(screen);
    view->refresh();
    view->showFullScreen();
    view->activateWindow();
    view->setFocus();
    return view;
}

void LessonView::addKeys()
{
    const auto on = [this](const QList<QKeySequence>& keys, const std::function<void()>& action) {
        auto* shortcut = new QShortcut(this);
        shortcut->setKeys(keys);
        connect(shortcut, &QShortcut::activated, this, action);
    };
    for (int index = 0; index < 9; ++index)
        on({QKeySequence(Qt::Key_1 + index)}, [this, index] { m_session.answer(index); });
    if (!isLecture())
        return;
    // A presenter's remote sends Page Down and Page Up.
    on({Qt::Key_Right, Qt::Key_PageDown}, [this] { m_session.advance(); });
    on({Qt::Key_Left, Qt::Key_PageUp}, [this] { m_session.retreat(); });
    on({Qt::Key_Escape}, [this] { close(); });
}

bool LessonView::focusNextPrevChild(bool next)
{
    // A lecturer's first Tab is for the controls.
    auto* slider = isLecture() && next && hasFocus() ? m_figures->findChild<QSlider*>() : nullptr;
    if (!slider || !slider->isEnabled() || !slider->isVisible())
        return QWidget::focusNextPrevChild(next);
    slider->setFocus(Qt::TabFocusReason);
    return true;
}

void LessonView::rebuild()
{
    const Lesson& lesson = m_session.lesson();
    m_title->setText(lesson.title);
    m_question->setText(lesson.question);
    setFocus();
    retire(m_scroll->takeWidget());
    retire(m_figures);
    m_scroll->setWidget(m_text = new StepText(m_session, isLecture()));
    m_body->addWidget(m_figures = new StepFigures(m_session, isLecture() ? 0.95 * m_scale : 1), 1);
    m_attention = nullptr;
    m_figures->setHidden(m_session.step().figures.empty());
    fitText();

    while (m_steps->count() > 0)
        retire(m_steps->itemAt(0)->widget());
    constexpr int MostChips = 5;
    const int count = int(lesson.steps.size());
    const int first = std::clamp(m_session.stepIndex() - MostChips / 2, 0, std::max(0, count - MostChips));
    for (int index = first; index < std::min(count, first + MostChips); ++index) {
        QPushButton* chip = button(
            QString::number(index + 1), [this, index] { m_session.goTo(index); }, "chip");
        chip->setCheckable(true);
        chip->setChecked(index == m_session.stepIndex());
        chip->setToolTip(literalTip(lesson.steps[index].title));
        chip->setAccessibleName(lesson.steps[index].title);
        m_steps->addWidget(chip);
    }
    m_back->setEnabled(isLecture() || m_session.stepIndex() > 0);
    m_next->setText(isLecture() ? tr("Next →") : m_session.stepIndex() + 1 < count ? tr("Next") : tr("Finish"));
}

void LessonView::refresh()
{
    if (std::exchange(m_visit, m_session.visit()) != m_session.visit())
        rebuild();
    m_text->refresh();
    m_figures->refresh();
    if (QWidget* attention = m_text->focusOfAttention();
        std::exchange(m_attention, attention) != attention && attention)
        QTimer::singleShot(50, attention, [this, attention] { m_scroll->ensureWidgetVisible(attention, 0, 10); });
}

void LessonView::resizeEvent(QResizeEvent*)
{
    fitText();
}

void LessonView::fitText()
{
    const int beside = isLecture() ? int(0.33 * width()) : std::clamp(int(0.31 * width()), 340, 560);
    // Text alone stands in the middle, in a column that is still short enough to read across.
    const bool isAlone = m_figures && m_figures->isHidden();
    const int margin = isAlone ? std::max(0, width() / 2 - beside) : 0;
    m_side->setMinimumWidth(beside);
    m_side->setMaximumWidth(isAlone ? QWIDGETSIZE_MAX : beside);
    m_side->layout()->setContentsMargins(margin, 0, margin, 0);
    const QString reading = lessonStyleSheet(isLecture() ? 1.08 * m_scale : width() >= 1700 ? 1.2 : 1);
    if (m_scroll->styleSheet() != reading)
        m_scroll->setStyleSheet(reading);
}

} // namespace cawpe::lessons
