#include "ui/explore/side_panel.h"

#include "core/data/examples.h"
#include "core/explore/summary.h"
#include "core/support/text.h"
#include "ui/explore/alpha_control.h"
#include "ui/explore/goal_control.h"
#include "ui/explore/member_list.h"
#include "ui/explore/protocol_control.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QScrollArea>

namespace cawpe {

SidePanel::SidePanel(Document& document)
    : m_document(document), m_name(new ElidedLabel({}, "title")), m_summary(new ElidedLabel({}, "quiet")),
      m_about(wrappedLabel({}, "quiet")), m_goal(new GoalControl(document.session())),
      m_members(new MemberList(document.session())), m_alpha(new AlphaControl(document.session())),
      m_protocol(new ProtocolControl(document))
{
    m_target = comboBox(tr("Target"), {}, [this](int index) {
        Session& session = m_document.session();
        session.setRoles(withRole(session.spec().roles, m_target->itemText(index), Role::Target));
    });
    m_target->setObjectName("target");
    m_target->setToolTip(tr("The column to predict"));
    QLabel* heading = label(tr("TARGET"), "section");
    heading->setFixedWidth(62);
    QLayout* data = column({m_name, m_summary, m_about, Space{6}, row({heading, {m_target, 1}}), Space{2}, m_goal}, 2);
    QWidget* content = frame(column({data, m_protocol, m_members, m_alpha, Stretch()}, 14, {14, 12, 12, 8}));
    content->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    withRole(this, "side")->setLayout(column({scrolling(content)}, 0, {0, 0, 1, 0}));
    setFixedWidth(272);
    connect(&document.session(), &Session::changed, this, &SidePanel::refresh);
    connect(&document, &Document::changed, this, &SidePanel::refresh);
    refresh();
}

void SidePanel::refresh()
{
    const Session& session = m_document.session();
    const Example* example = exampleAt(session.spec().source.path);
    const TablePtr& table = session.spec().source.table;
    m_name->setText(example && m_document.projectPath().isEmpty() ? example->name : m_document.name());
    if (m_name->text().isEmpty())
        m_name->setText(tr("Nothing is open"));
    if (session.prepared().dataset)
        m_summary->setText(dataSummary(*session.prepared().dataset));
    else
        m_summary->setText(table ? rowsText(table->rowCount()) : QString());
    m_about->setText(example ? example->shows : QString());
    m_about->setToolTip(literalTip(example ? example->credit : QString()));
    m_about->setVisible(example != nullptr);
    refreshTarget();
    m_goal->refresh();
    m_members->refresh();
    m_alpha->refresh();
    m_protocol->refresh();
}

void SidePanel::refreshTarget()
{
    const Prepared& prepared = m_document.session().prepared();
    QStringList targets = prepared.targetCandidates;
    if (!prepared.target.isEmpty() && !targets.contains(prepared.target))
        targets.prepend(prepared.target);
    setItems(m_target, targets, int(targets.indexOf(prepared.target)));
    m_target->setEnabled(!m_document.session().spec().isImported());
}

} // namespace cawpe
