#include "ui/learn/sandbox_view.h"

#include "core/support/text.h"
#include "ui/explore/session/document.h"
#include "ui/learn/control_panel.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QKeyEvent>
#include <QPushButton>
#include <QScrollArea>

#include <span>

namespace cawpe::lessons {
namespace {

constexpr int Eraser = MostSpotClasses;
constexpr std::size_t MostUndone = 100;

} // namespace

SandboxView::SandboxView(Document& document, QWidget* leading)
    : m_player(document.session().pool()), m_canvas(new ChartCard("sandbox-ensemble")),
      m_members(new ChartCard("sandbox-members")), m_weights(new ChartCard("sandbox-weights")),
      m_brushes(new QButtonGroup(this)),
      m_explore(button(
          tr("Open in Explore"),
          [this, &document] { document.openDataset(*m_sandbox.dataset(), m_sandbox.experiment()); }, "primary")),
      m_count(wrappedLabel({}, "quiet"))
{
    setFocusPolicy(Qt::ClickFocus);
    m_explore->setObjectName("open-in-explore");
    QLayout* charts = row({{m_canvas, 5}, {column({{m_members, 2}, {m_weights, 1}}, CardGap), 4}}, CardGap,
                          {CardGap, CardGap, CardGap, CardGap});
    setLayout(row({buildSide(leading), {charts, 1}}, 0));
    connect(m_canvas->view(), &ChartView::pressed, this, &SandboxView::remember);
    connect(m_canvas->view(), &ChartView::dragged, this, &SandboxView::stroke);
    connect(&m_player, &ScenePlayer::changed, this, &SandboxView::refresh);
}

QLayout* SandboxView::buildBrushes()
{
    auto* grid = new QGridLayout;
    grid->setSpacing(5);
    for (int brush = 0; brush <= Eraser; ++brush) {
        QPushButton* choice = button(brush == Eraser ? tr("Erase") : spotClassName(brush));
        if (brush != Eraser)
            choice->setIcon(swatch(Ink::ofClass(brush)));
        choice->setObjectName(fill("brush-%1", brush));
        choice->setCheckable(true);
        choice->setChecked(brush == 0);
        m_brushes->addButton(choice, brush);
        grid->addWidget(choice, brush / 3, brush % 3);
    }
    return grid;
}

QWidget* SandboxView::buildSide(QWidget* leading)
{
    const auto panel = [this](std::span<const Control> controls) {
        return m_panels.emplace_back(
            new ControlPanel({controls.begin(), controls.end()}, 1, [this](const QString& key, const QString& value) {
                if (key != m_lastKey)
                    remember();
                m_lastKey = key;
                m_sandbox.set(key, value);
                refresh();
            }));
    };
    const auto action = [this](const QString& caption, void (Sandbox::*change)()) {
        return button(caption, [this, change] {
            remember();
            (m_sandbox.*change)();
            refresh();
        });
    };
    m_undo = button(tr("Undo"), [this] { undo(); });
    m_undo->setObjectName("undo");
    m_undo->setShortcut(QKeySequence::Undo);
    const std::span<const Control> controls = Sandbox::controls();
    QLayout* tools =
        column({row({leading, Stretch()}), label(tr("PAINT"), "section"), buildBrushes(),
                row({m_undo, action(tr("Clear"), &Sandbox::clear)}, 5), Space{4}, label(tr("GENERATE"), "section"),
                panel(controls.first(controls.size() - 2)), action(tr("New random draw"), &Sandbox::drawAgain),
                Space{4}, label(tr("COMBINE"), "section"), panel(controls.last(2)), Stretch(), m_count, m_explore},
               6, {14, 6, 14, 10});
    QWidget* side = frame(column({scrolling(frame(tools))}), "side");
    side->setFixedWidth(250);
    return side;
}

void SandboxView::stroke(const ChartPointer& pointer)
{
    if (m_brushes->checkedId() == Eraser)
        m_sandbox.erase(pointer.value.x(), pointer.value.y());
    else
        m_sandbox.paint({pointer.value.x(), pointer.value.y(), m_brushes->checkedId()});
    refresh();
}

void SandboxView::remember()
{
    m_lastKey.clear();
    m_history.push_back(m_sandbox);
    if (m_history.size() > MostUndone)
        m_history.erase(m_history.begin());
}

void SandboxView::undo()
{
    m_lastKey.clear();
    m_sandbox = m_history.back();
    m_history.pop_back();
    refresh();
}

void SandboxView::refresh()
{
    if (m_sandbox.dataset())
        m_player.show(m_sandbox.input());
    else
        m_player.clear();
    const Scene* scene = m_player.scene();
    const auto chartOf = [&](const QString& figure) {
        if (scene)
            return scene->figures[m_sandbox.input().demo->figures.indexOf(figure)].chart;
        return Chart{.message =
                         m_sandbox.dataset() ? m_player.error() : tr("Paint two points or more of two classes.")};
    };
    m_canvas->setChart(m_sandbox.canvas(scene));
    m_members->setChart(chartOf("members"));
    m_weights->setChart(chartOf("weights"));
    for (ControlPanel* panel : m_panels)
        panel->setValues(m_sandbox.settings());
    m_undo->setEnabled(!m_history.empty());
    m_explore->setEnabled(m_sandbox.dataset() != nullptr);
    m_count->setText(m_sandbox.isFull()
                         ? fill(tr("You can paint %1 points. Erase some to add more."), Sandbox::MostPainted)
                         : counted(std::ssize(m_sandbox.spots()), tr("%1 point"), tr("%1 points")));
}

bool SandboxView::event(QEvent* event)
{
    if (event->type() == QEvent::Show) {
        setFocus();
        refresh();
    }
    return QWidget::event(event);
}

} // namespace cawpe::lessons
