#include "ui/explore/pages/members_page.h"

#include "core/explore/figures/diversity_charts.h"
#include "core/explore/figures/member_charts.h"
#include "core/explore/row_story.h"
#include "core/support/text.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

namespace cawpe {

MembersPage::MembersPage(Document& document) : Page(document)
{
    m_member = comboBox(tr("Member"), {}, [this](int index) {
        ViewOptions options = session().options();
        options.member = session().view().set.members[index].id;
        options.toggledNodes.clear();
        options.part = 0;
        session().setOptions(options);
    });
    m_member->setObjectName("member");
    m_member->setFixedWidth(160);
    m_note = new ElidedLabel({}, "quiet");
    QWidget* chooser = frame(row({m_member,
                                  {m_note, 1},
                                  iconButton("left", tr("Previous row"), [this] { session().stepChosenCase(-1); }),
                                  iconButton("right", tr("Next row"), [this] { session().stepChosenCase(1); })}));
    QWidget* one = oneMember();
    QWidget* all = diversity();
    QLayout* chips = sectionChips({{tr("What one learned"), {one, chooser}}, {tr("How they differ"), {all}}});
    setLayout(column({stackedWhenNarrow(row({chips, {chooser, 1}, Stretch()}, 16)), {one, 1}, {all, 1}}, 7));
}

QWidget* MembersPage::oneMember()
{
    m_tree = chartCard("tree");
    m_part = new QSpinBox;
    m_part->setAccessibleName(tr("Tree"));
    m_part->setPrefix(tr("Tree "));
    connect(m_part, &QSpinBox::valueChanged, this, [this](int number) {
        ViewOptions options = session().options();
        options.part = number - 1;
        options.toggledNodes.clear();
        session().setOptions(options);
    });
    m_tree->addControl(m_part);
    m_tree->addControl(label(tr("Click a dot to fold or unfold"), "quiet"));
    connect(m_tree->view(), &ChartView::pressed, this,
            [this](const ChartPointer& pointer) { toggleNode(pointer.key); });
    m_coefficients = chartCard("coefficients");
    m_curves = chartCard("curves");
    m_neighbours = chartCard("neighbours");
    m_rounds = chartCard("rounds");
    m_effect = chartCard("feature-effect");
    QLayout* beside = column({{chartCard("member-importance"), 1}, {m_rounds, 1}}, CardGap);
    return frame(
        row({{m_tree, 3}, {m_coefficients, 3}, {m_curves, 4}, {m_neighbours, 3}, {m_effect, 3}, {beside, 2}}, CardGap));
}

QWidget* MembersPage::diversity()
{
    ChartCard* grid = chartCard("error-grid");
    grid->addControl(label(tr("Drag across to select rows"), "quiet"));
    connect(grid->view(), &ChartView::pressed, this,
            [this](const ChartPointer& pointer) { m_dragStart = pointer.value.x(); });
    connect(grid->view(), &ChartView::dragged, this,
            [this](const ChartPointer& pointer) { selectColumns(m_dragStart, pointer.value.x()); });
    return frame(
        column({{row({{chartCard("disagreement"), 12}, {chartCard("ambiguity"), 9}, {chartCard("without-member"), 10}},
                     CardGap),
                 1},
                {grid, 1}},
               CardGap));
}

void MembersPage::toggleNode(int node)
{
    std::set<int> toggled = session().options().toggledNodes;
    if (node >= 0 && toggled.erase(node) == 0)
        toggled.insert(node);
    session().setOption(&ViewOptions::toggledNodes, toggled);
}

void MembersPage::selectColumns(double from, double to)
{
    actOnView([&](const View& view) {
        const auto cases = errorGridCases(view);
        const auto at = [&](double position) {
            return cases->begin() + std::clamp<qsizetype>(qsizetype(position), 0, std::ssize(*cases));
        };
        session().selectCases({at(std::min(from, to)), at(std::max(from, to) + 1)}, tr("picked among the mistakes"));
    });
}

void MembersPage::refresh(const View& view)
{
    setItems(m_member, view.memberNames(), view.set.members.empty() ? -1 : shownMember(view));
    if (!m_member->isVisibleTo(this))
        return;
    const auto answer = answerOf([&] { return describeShownMember(view); });
    if (answer.state == AnswerState::Pending && !m_note->text().isEmpty())
        return; // The cards stay where they are, and say that they are waiting.
    const ModelDescription description = answer.value ? **answer.value : ModelDescription();
    const OutcomePtr outcome = outcomeOf(view);
    const QString row =
        outcome ? fill(tr("%1 was held out."), RowStory(*outcome, view.chosenCase()).heading() + ',') : QString();
    m_note->setText(answer.value ? QStringList{choicesSentence(description), row}.join(' ').trimmed() : answer.message);
    m_tree->setVisible(!description.tree.empty());
    m_coefficients->setVisible(!description.coefficients.empty());
    m_curves->setVisible(!description.curves.empty());
    m_neighbours->setVisible(!description.neighbours.empty());
    m_rounds->setVisible(!description.heldOutLossByRound.empty());
    m_effect->setVisible(description.tree.empty() && description.coefficients.empty() && description.curves.empty() &&
                         description.neighbours.empty());
    const QSignalBlocker blocker(m_part);
    m_part->setRange(1, std::max(1, description.parts));
    m_part->setValue(view.options.part + 1);
    m_part->setVisible(description.parts > 1);
}

} // namespace cawpe
