#include "ui/explore/goal_control.h"

#include "core/explore/summary.h"
#include "core/support/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/steady.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>

namespace cawpe {
namespace {

/// Shows 10 as "10", not "10.000".
class CostBox : public Steady<QDoubleSpinBox> {
    QString textFromValue(double value) const override
    {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }
};

QString goalName(Metric metric)
{
    return metric == Metric::Cost ? tr("Cost of mistakes") : metricName(metric);
}

/// Why the goal is what it is, and what the answer then is. Nothing for the plain case.
QString noteOn(const View& view, const GoalChoice& choice)
{
    const std::optional<OutcomePtr> outcome = answerOf([&] { return view.outcome(); }).value;
    if (!outcome || (*outcome)->combiners.front().rule.isMostProbable())
        return {};
    const bool wasGuessed = !choice.metric && !choice.threshold && view.set.goal.metric == Metric::BalancedAccuracy;
    return (wasGuessed ? tr("One class has most rows. ") : QString()) + ruleSentence(**outcome);
}

} // namespace

GoalControl::GoalControl(Session& session)
    : m_session(session), m_costLayout(column({}, 3)), m_note(wrappedLabel({}, "quiet"))
{
    m_metric = comboBox(tr("Goal"), {}, [this](int index) { chooseMetric(GoalMetrics[index]); });
    m_metric->setObjectName("goal");
    for (const Metric metric : GoalMetrics) {
        m_metric->addItem(goalName(metric));
        m_metric->setItemData(m_metric->count() - 1, literalTip(metricHelp(metric)), Qt::ToolTipRole);
    }
    m_metric->setToolTip(literalTip(
        tr("The score that matters. It sets the weights, the headline and how probabilities become answers.")));
    m_note->setObjectName("goal-note");
    m_dropThreshold = button(
        tr("Let the goal set the threshold"), [this] { m_session.setThreshold({}); }, "flat");
    QLabel* heading = label(tr("GOAL"), "section");
    heading->setFixedWidth(62);
    setLayout(column({row({heading, {m_metric, 1}}), m_costLayout, m_note, row({m_dropThreshold, Stretch()})}, 4));
}

void GoalControl::chooseMetric(Metric metric)
{
    GoalChoice goal = m_session.spec().experiment.goal;
    goal.metric = metric;
    goal.threshold.reset();
    m_session.setGoal(goal);
}

void GoalControl::addCostRow()
{
    auto* cost = new CostBox;
    cost->setDecimals(3);
    cost->setRange(LeastCost, GreatestCost);
    cost->setKeyboardTracking(false);
    cost->setFixedWidth(84);
    connect(cost, &QDoubleSpinBox::valueChanged, this, [this, index = m_costs.size()](double value) {
        GoalChoice goal = m_session.spec().experiment.goal;
        goal.costs[m_session.prepared().classes.value(qsizetype(index))] = value;
        goal.threshold.reset();
        m_session.setGoal(goal);
    });
    auto* name = new ElidedLabel;
    m_costs.push_back({frame(row({{name, 1}, cost})), name, cost});
    m_costLayout->addWidget(m_costs.back().box);
}

void GoalControl::refreshCosts(const View& view)
{
    const Goal& goal = view.set.goal;
    const int shown = view.data && goal.metric == Metric::Cost ? view.data->classCount() : 0;
    while (std::ssize(m_costs) < shown)
        addCostRow();
    for (int index = 0; index < std::ssize(m_costs); ++index) {
        const auto& [box, name, cost] = m_costs[index];
        box->setVisible(index < shown);
        if (index >= shown)
            continue;
        name->setText(fill(tr("Missing a “%1” costs"), view.data->classes[index]));
        cost->setAccessibleName(name->text());
        const QSignalBlocker blocker(cost);
        if (cost->value() != goal.cost(index)) // Setting an equal value would wipe what is being typed.
            cost->setValue(goal.cost(index));
    }
}

void GoalControl::refresh()
{
    const View view = m_session.view();
    const GoalChoice& choice = m_session.spec().experiment.goal;
    m_metric->setCurrentIndex(int(std::ranges::find(GoalMetrics, view.set.goal.metric) - GoalMetrics.begin()));
    refreshCosts(view);
    m_note->setText(noteOn(view, choice));
    m_note->setVisible(!m_note->text().isEmpty());
    m_dropThreshold->setVisible(choice.threshold.has_value());
}

} // namespace cawpe
