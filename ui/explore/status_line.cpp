#include "ui/explore/status_line.h"

#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QProgressBar>
#include <QPushButton>

namespace cawpe {

StatusLine::StatusLine(Document& document)
    : m_document(document), m_text(new ElidedLabel({}, "quiet")), m_progress(new QProgressBar),
      m_selection(new ElidedLabel({}, "quiet"))
{
    Session& session = document.session();
    m_stop = button(
        tr("Stop"),
        [&document] {
            if (document.activity().text.isEmpty())
                document.session().stop();
            else
                document.stop();
        },
        "chip");
    m_stop->setObjectName("stop");
    m_stop->setShortcut(Qt::Key_Escape);
    m_resume = button(
        tr("Resume"), [&session] { session.resume(); }, "chip");
    m_resume->setObjectName("resume");
    m_clearSelection = button(
        tr("Clear"), [&session] { session.selectCases({}, {}); }, "chip");
    m_progress->setFixedWidth(160);
    m_progress->setAccessibleName(tr("Progress"));
    m_text->setObjectName("status");
    withRole(this, "status-bar")
        ->setLayout(
            row({m_stop, m_resume, m_progress, {m_text, 1}, m_selection, m_clearSelection}, 10, {14, 1, 10, 0}));
    setFixedHeight(31);
    m_timer.setInterval(100);
    m_timer.callOnTimeout(this, &StatusLine::showActivity);
    connect(&session, &Session::changed, this, &StatusLine::refresh);
    connect(&document, &Document::changed, this, &StatusLine::refresh);
    connect(&session, &Session::becameBusy, this, [this] {
        if (!m_timer.isActive())
            m_timer.start();
    });
    refresh();
}

void StatusLine::refresh()
{
    const auto selection = m_document.session().view().selection;
    const QString rows = counted(selection->count(), tr("%1 row selected"), tr("%1 rows selected"));
    m_selection->setText(selection->description.isEmpty() ? rows : fill("%1: %2", rows, selection->description));
    m_selection->setVisible(!selection->isEmpty());
    m_clearSelection->setVisible(!selection->isEmpty());
    showActivity();
}

void StatusLine::showActivity()
{
    Activity activity = m_document.activity();
    if (activity.text.isEmpty())
        activity = m_document.session().activity();
    const bool busy = !activity.text.isEmpty();
    m_text->setText(busy ? activity.text : restingText());
    m_progress->setValue(int(100 * activity.fraction));
    m_progress->setVisible(busy);
    m_stop->setVisible(busy);
    m_resume->setVisible(!busy && m_document.session().canResume());
    if (!busy)
        m_timer.stop();
    else if (!m_timer.isActive())
        m_timer.start();
}

QString StatusLine::restingText() const
{
    if (m_document.session().canResume())
        return tr("Stopped. The members that had finished are kept.");
    const View view = m_document.session().view();
    if (view.set.members.empty())
        return {};
    return fill(tr("%1 tested by %2"), counted(view.set.memberCount(), tr("%1 member"), tr("%1 members")),
                view.set.plan->description());
}

} // namespace cawpe
