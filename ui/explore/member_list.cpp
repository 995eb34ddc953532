#include "ui/explore/member_list.h"

#include "core/evaluation/run_spec.h"
#include "core/learners/registry.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/learner_menu.h"
#include "ui/widgets/recipe_form.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace cawpe {
namespace {

using Stage = FitState::Stage;

QString stateText(const MemberState& state, const View& view)
{
    if (state.fit.stage == Stage::Failed)
        return tr("failed");
    if (state.fit.stage == Stage::Held)
        return tr("held");
    if (state.fit.stage == Stage::Stopped)
        return tr("stopped");
    const Metric metric = view.set.goal.metric;
    if (state.fit.predictions) {
        const auto score = [](const Progress&, const PlanPtr& plan, const PredictionsPtr& predictions,
                              const Goal& goal) {
            return Scorer(*plan, goal)
                .score(goal.metric, {predictions->test, predictions->assess(*plan, goal)->decided});
        };
        return formatScore(metric, *view.queries->get({0, state.member.id}, score, view.set.plan, state.fit.predictions,
                                                      view.set.goal));
    }
    if (state.fit.testAccuracy && metric == Metric::Accuracy)
        return percent(*state.fit.testAccuracy) + "…";
    return state.ticked ? "…" : "";
}

} // namespace

MemberList::MemberList(Session& session) : m_session(session), m_rowLayout(column({}, 1))
{
    m_preset = comboBox(tr("Preset"), {}, [this](int index) { choosePreset(index); });
    m_preset->setPlaceholderText(tr("Custom"));
    for (const Preset& preset : presets()) {
        m_preset->addItem(preset.name);
        m_preset->setItemData(m_preset->count() - 1, literalTip(preset.help), Qt::ToolTipRole);
    }
    QPushButton* add = button(tr("+ Add a member"), {}, "flat");
    auto* menu = new QMenu(add);
    addLearnerChoices(*menu,
                      [this](const QString& id) { editMembers([&](auto& members) { members.push_back({{id}}); }); });
    add->setMenu(menu);
    m_add = add;
    m_findBest = button(tr("Find the best ensemble"), [this] { m_session.findBest(); });
    m_findBest->setToolTip(literalTip(tr("Fits stronger members that suit this table, and fits their weights. The "
                                         "result is compared with what was here.")));
    m_columnName = label({}, "quiet");
    QLabel* heading = label(tr("MEMBERS"), "section");
    heading->setFixedWidth(62);
    setLayout(column(
        {row({heading, {m_preset, 1}}), m_rowLayout, row({add, Stretch(), m_columnName, Space{24}}, 0), m_findBest},
        4));
}

void MemberList::addRow()
{
    const int index = int(m_rows.size());
    auto* tick = new QCheckBox;
    tick->setIconSize({10, 10});
    tick->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(tick, &QCheckBox::clicked, this,
            [this, index](bool ticked) { editMembers([&](auto& members) { members[index].ticked = ticked; }); });
    QToolButton* more = iconButton("more", tr("Parameters, or remove"));
    auto* menu = new QMenu(more);
    menu->addAction(tr("Parameters…"), this, [this, index] { editMember(index); });
    menu->addAction(tr("Remove"), this,
                    [this, index] { editMembers([&](auto& members) { members.erase(members.begin() + index); }); });
    more->setMenu(menu);
    QLabel* state = label({}, "quiet");
    m_rows.push_back({frame(row({{tick, 1}, state, more}, 2)), tick, state, more});
    m_rowLayout->addWidget(m_rows.back().box);
}

void MemberList::editMembers(const std::function<void(std::vector<MemberChoice>&)>& edit)
{
    std::vector<MemberChoice> members = m_session.spec().experiment.members;
    edit(members);
    m_session.setMembers(members);
}

void MemberList::choosePreset(int index)
{
    const Preset& preset = presets()[index];
    const std::optional<Recipe> chosen = preset.params.empty()
                                             ? Recipe{preset.id}
                                             : editRecipe(this, preset.name, preset.help, {preset.id}, preset.params);
    if (chosen)
        m_session.setMembers(choicesOf(presetMembers(*chosen, m_session.tableSize())));
    refresh();
}

void MemberList::editMember(int index)
{
    const Member member = m_session.members()[index].member;
    const LearnerSpec& spec = learnerSpec(member.recipe.id);
    const std::optional<Recipe> edited =
        editRecipe(this, member.name, spec.help, member.recipe, spec.params, shortestRecipe);
    if (edited && index < std::ssize(m_session.members()))
        editMembers([&](auto& members) { members[index].recipe = *edited; });
}

void MemberList::refresh()
{
    const std::vector<MemberState> states = m_session.members();
    const View view = m_session.view();
    m_columnName->setText(view.set.goal.metric == Metric::Accuracy ? tr("test accuracy") : tr("test score"));
    const bool editable = !m_session.spec().isImported();
    while (m_rows.size() < states.size())
        addRow();
    for (; m_rows.size() > states.size(); m_rows.pop_back()) {
        m_rows.back().box->hide();
        m_rows.back().box->deleteLater(); // Its own menu may have asked for this.
    }
    for (std::size_t j = 0; j < m_rows.size(); ++j) {
        const Row& shown = m_rows[j];
        shown.box->show();
        const Member& member = states[j].member;
        const QString tip = editable ? learnerSpec(member.recipe.id).help + '\n' + member.recipe.toText() : member.name;
        if (shown.tick->toolTip() != literalTip(tip) || shown.tick->icon().isNull())
            shown.tick->setIcon(swatch(Ink::member(member.colour)));
        shown.tick->setToolTip(literalTip(tip));
        shown.tick->setText(literalCaption(QString(member.name).replace(" (", "\n(")));
        shown.tick->setChecked(states[j].ticked);
        shown.state->setText(stateText(states[j], view));
        shown.state->setToolTip(literalTip(states[j].fit.error));
        shown.more->setEnabled(editable);
    }
    const auto preset = std::ranges::find_if(presets(), [&](const Preset& one) {
        return std::ranges::equal(presetMembers({one.id}, m_session.tableSize()), m_session.spec().experiment.members,
                                  {}, {}, &MemberChoice::recipe);
    });
    m_preset->setCurrentIndex(preset == presets().end() ? -1 : int(preset - presets().begin()));
    m_findBest->setVisible(editable && view.data && !view.data->isSeries &&
                           (preset == presets().end() || preset->id != AutoPreset));
    m_preset->setEnabled(editable);
    m_add->setEnabled(editable);
}

void MemberList::changeEvent(QEvent* event)
{
    if (event->type() != QEvent::PaletteChange)
        return;
    for (const Row& shown : m_rows)
        shown.tick->setIcon({});
    refresh();
}

} // namespace cawpe
