#include "ui/explore/pages/split_line.h"

#include "core/explore/figures/split_charts.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QPushButton>
#include <QStyle>

namespace cawpe {
namespace {

using Kind = SplitChoice::Kind;

QString captionOf(const SplitChoice& choice)
{
    if (choice.kind == Kind::Group)
        return fill(tr("Group by %1"), choice.column);
    if (choice.kind == Kind::Time)
        return choice.column.isEmpty() ? tr("In time order") : fill(tr("In order of %1"), choice.column);
    return choice.kind == Kind::Auto ? tr("Split as found") : tr("Every row alone");
}

} // namespace

SplitLine::SplitLine(Session& session) : m_session(session), m_text(wrappedLabel())
{
    m_compare = button(
        tr("Compare with random"),
        [this] {
            const View view = m_session.view();
            m_comparedUnder = view.set.plan;
            refresh(view);
        },
        "chip");
    m_compare->setToolTip(tr("Fit every member again with each row dealt alone, to see what that would claim"));
    m_choice = comboBox(tr("What is held out together"), {}, [this](int index) {
        Roles roles = m_session.spec().roles;
        roles.split = m_choices[index];
        m_session.setRoles(roles);
    });
    m_choice->setObjectName("split");
    m_choice->setToolTip(m_choice->accessibleName());
    m_choice->setMinimumContentsLength(15);
    m_text->setObjectName("split-text");
    setLayout(row({{m_text, 1}, m_compare, m_choice}, 6));
}

void SplitLine::offerChoices()
{
    const Prepared& prepared = m_session.prepared();
    const SplitChoice& chosen = m_session.spec().roles.split;
    if (std::exchange(m_offeredFor, prepared.dataset) != prepared.dataset || m_choices.empty())
        m_choices = splitChoices(prepared);
    if (std::ranges::count(m_choices, chosen) == 0)
        m_choices.push_back(chosen);
    QStringList captions;
    std::ranges::transform(m_choices, std::back_inserter(captions), captionOf);
    setItems(m_choice, captions, int(std::ranges::find(m_choices, chosen) - m_choices.begin()));
}

QString SplitLine::sentence(const View& view) const
{
    const Prepared& prepared = m_session.prepared();
    if (!view.set.plan)
        return {};
    if (!prepared.repeatedTestRows.empty())
        return answerOf([&] { return scoreWithoutSentence(*view.outcome(), prepared.repeatedTestRows); })
            .value.value_or(QString());
    if (!prepared.splitText.isEmpty())
        return prepared.splitText;
    return fill(view.data->givenTrainRows > 0 ? tr("Tested by %1.")
                                              : tr("Tested by %1, with every row dealt alone at random."),
                view.set.plan->description());
}

QString SplitLine::comparison(const View& view) const
{
    const Answer<double> score = answerOf([&] { return randomSplitScore(view, m_session.spec().experiment.seed); });
    return score.value ? fill(tr("A random split would claim %1."), formatScore(view.set.goal.metric, *score.value))
                       : score.message;
}

void SplitLine::refresh(const View& view)
{
    setVisible(m_session.spec().source.table != nullptr);
    offerChoices();
    const bool canCompare = view.set.plan && !view.data->facts.isEmpty() && view.data->givenTrainRows == 0;
    const bool isCompared = canCompare && m_comparedUnder == view.set.plan;
    m_compare->setVisible(canCompare && !isCompared);
    m_text->setText(sentence(view) + (isCompared ? ' ' + comparison(view) : QString()));
    const Prepared& prepared = m_session.prepared();
    const char* role = !prepared.repeatedTestRows.empty() ? "bad" : prepared.splitText.isEmpty() ? "quiet" : "";
    if (m_text->property("role") != role)
        m_text->style()->polish(withRole(m_text, role));
}

} // namespace cawpe
