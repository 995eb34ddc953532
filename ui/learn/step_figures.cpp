#include "ui/learn/step_figures.h"

#include "core/support/text.h"
#include "ui/learn/control_panel.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QWidgetAction>

namespace cawpe::lessons {

StepFigures::StepFigures(LessonSession& session, double scale)
    : m_session(session),
      m_figures(session.step().demo->isStacked ? static_cast<QBoxLayout*>(column({}, CardGap)) : row({}, CardGap)),
      m_ownData(new QCheckBox), m_progress(new QProgressBar), m_controls(new QStackedWidget)
{
    const Step& step = session.step();
    for (const int figure : step.figures) {
        auto* card =
            new ChartCard(fill("%1-%2-%3", session.lesson().id, session.stepIndex() + 1, step.demo->figures[figure]));
        card->setTextScale(scale);
        card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(card->view(), &ChartView::dragged, this,
                [this, place = int(m_cards.size())](const ChartPointer& pointer) {
                    m_session.drag(place, {pointer.panel, pointer.value.x(), pointer.value.y()});
                });
        m_figures->addWidget(card, 1);
        m_cards.push_back(card);
    }
    setLayout(column({{m_figures, 1}, buildControls()}, CardGap, {CardGap, CardGap, CardGap, CardGap}));
}

ControlPanel* StepFigures::panelFor(const std::vector<Control>& controls, int columns)
{
    return m_panels.emplace_back(new ControlPanel(
        controls, columns, [this](const QString& key, const QString& value) { m_session.set(key, value); }));
}

QWidget* StepFigures::buildControls()
{
    const Step& step = m_session.step();
    std::vector<Control> shown;
    for (const QString& key : step.controls) {
        if (!step.fixes(key))
            shown.push_back(step.demo->control(key));
    }
    std::vector<Control> others = step.demo->controls;
    std::erase_if(others, [&](const Control& control) {
        return step.controls.contains(control.param.key) || step.fixes(control.param.key);
    });

    ControlPanel* panel = panelFor(shown, std::max(2, int(shown.size())));
    QPushButton* reset = button(
        tr("Reset"), [this] { m_session.resetControls(); }, "flat");
    m_locked = {reset};
    // A question's picture need not be that of the settings, which would contradict it or give the answer away.
    QLabel* waiting = label(tr("The controls appear once you have answered."), "quiet");
    waiting->setAlignment(Qt::AlignCenter);
    m_controls->addWidget(waiting);
    m_controls->addWidget(panel);
    m_controls->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_ownData->setObjectName("own-data");
    connect(m_ownData, &QCheckBox::clicked, &m_session, &LessonSession::useOwnData);
    m_progress->setFixedWidth(90);
    m_progress->setAccessibleName(tr("Repeats done"));
    m_progress->setToolTip(tr("The picture sharpens as more repeats come in."));

    QHBoxLayout* extras = row({m_ownData, Stretch(), m_progress}, 8);
    if (!step.played.isEmpty()) {
        m_play = button(
            {}, [this] { m_session.togglePlay(); }, "flat");
        m_play->setObjectName("play");
        extras->insertWidget(0, m_locked.emplace_back(m_play));
    }
    if (!others.empty())
        extras->addWidget(m_locked.emplace_back(moreButton(others)));
    if (step.demo->isRandom) {
        QPushButton* again = button(
            tr("New random draw"), [this] { m_session.drawAgain(); }, "flat");
        again->setToolTip(tr("Run it again with other random choices, to see what is luck and what is not."));
        extras->addWidget(again);
    }
    extras->addWidget(reset);
    return frame(column({m_controls, extras}, 5, {16, 10, 14, 5}), "card");
}

QWidget* StepFigures::moreButton(const std::vector<Control>& controls)
{
    QPushButton* more = button(tr("More controls"), {}, "flat");
    auto* menu = new QMenu(more);
    auto* action = new QWidgetAction(menu);
    const int columns = controls.size() > 5 ? 2 : 1;
    QWidget* content = frame(column({panelFor(controls, columns)}, 0, {10, 8, 10, 8}));
    content->setMinimumWidth(260 * columns);
    action->setDefaultWidget(content);
    menu->addAction(action);
    more->setMenu(menu);
    return more;
}

void StepFigures::refresh()
{
    const Step& step = m_session.step();
    const ScenePlayer& player = m_session.player();
    const std::vector<Chart> charts = m_session.charts();
    for (int i = 0; i < std::ssize(m_cards); ++i) {
        m_cards[i]->setChart(charts[i]);
        if (player.scene())
            m_figures->setStretch(i, player.scene()->figures[step.figures[i]].stretch);
    }
    for (ControlPanel* panel : m_panels) {
        panel->setValues(m_session.settings());
        if (auto* data = panel->findChild<QComboBox*>("data"))
            data->setEnabled(!m_session.usesOwnData());
    }
    m_controls->setCurrentIndex(m_session.isRevealed() ? 1 : 0);
    for (QWidget* widget : m_locked)
        widget->setEnabled(m_session.isRevealed());

    if (m_play)
        m_play->setText(m_session.isPlaying() ? tr("■ Stop") : tr("▶ Play"));

    const DatasetPtr& offered = m_session.offeredData();
    m_ownData->setVisible(offered && step.demo->takesOwnData());
    if (offered)
        m_ownData->setText(literalCaption(
            fill(tr("Use %1 from Explore"), fontMetrics().elidedText(offered->name, Qt::ElideMiddle, 160))));
    m_ownData->setChecked(m_session.usesOwnData());
    m_progress->setVisible(player.isBusy());
    m_progress->setValue(player.isCurrent() ? int(100 * player.scene()->progress) : 0);
}

} // namespace cawpe::lessons
