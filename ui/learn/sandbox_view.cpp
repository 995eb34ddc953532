#include "ui/learn/sandbox_view.h"

#include "core/support/text.h"
#include "ui/explore/session/document.h"
#include "ui/learn/control_panel.h"
#include "ui/learn/member_menu.h"
#include "ui/widgets/announce.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/recent_files.h"
#include "ui/widgets/theme.h"

#include <QButtonGroup>
#include <QFileInfo>
#include <QKeyEvent>
#include <QMenu>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QShortcut>

#include <span>

namespace cawpe::lessons {
namespace {

constexpr int Eraser = MostSpotClasses;
constexpr std::size_t MostUndone = 100;
constexpr double FullScreenScale = 1.3;

} // namespace

SandboxView::SandboxView(Document& document, QWidget* leading)
    : m_player(document.session().pool()), m_canvas(new ChartCard("sandbox-ensemble")),
      m_members(new ChartCard("sandbox-members")), m_weights(new ChartCard("sandbox-weights")),
      m_brushes(new QButtonGroup(this)),
      m_explore(button(
          tr("Open in Explore"),
          [this, &document] { document.openDataset(*m_sandbox.dataset(), m_sandbox.experiment()); }, "primary")),
      m_count(wrappedLabel({}, "quiet")), m_banner(new Banner)
{
    setFocusPolicy(Qt::ClickFocus);
    m_explore->setObjectName("open-in-explore");
    QLayout* charts = row({{m_canvas, 5}, {column({{m_members, 2}, {m_weights, 1}}, CardGap), 4}}, CardGap,
                          {CardGap, CardGap, CardGap, CardGap});
    m_body = frame(column({m_banner, {row({buildSide(leading), {charts, 1}}, 0), 1}}, 0));
    m_body->setObjectName("sandbox-body");
    m_body->installEventFilter(this);
    new QShortcut(Qt::Key_Escape, m_body, [this] { setFullScreen(false); });
    setLayout(row({{m_body, 1}}, 0));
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
    m_memberButton = button({});
    m_memberButton->setObjectName("members");
    auto* menu = new QMenu(m_memberButton);
    m_memberButton->setMenu(menu);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        fillMemberMenu(*menu, m_sandbox.members(), [this](std::vector<Recipe> members) {
            remember();
            m_sandbox.setMembers(std::move(members));
            refresh();
        });
    });
    m_fullScreen = button(
        {}, [this] { setFullScreen(!m_body->isWindow()); }, "flat");
    m_fullScreen->setObjectName("full-screen");
    m_fullScreen->setText(tr("Full screen"));
    new QShortcut(Qt::Key_F11, m_fullScreen, [this] { m_fullScreen->click(); });
    const std::span<const Control> controls = Sandbox::controls();
    QLayout* tools =
        column({row({leading, Stretch(), m_fullScreen}, 0), label(tr("PAINT"), "section"), buildBrushes(),
                row({m_undo, action(tr("Clear"), &Sandbox::clear)}, 5), Space{4}, label(tr("GENERATE"), "section"),
                panel(controls.first(controls.size() - 1)), action(tr("New random draw"), &Sandbox::drawAgain),
                Space{4}, label(tr("COMBINE"), "section"), m_memberButton, panel(controls.last(1)), Stretch(), m_count,
                row({button(tr("Save…"), [this] { save(); }), {m_explore, 1}}, 5)},
               6, {14, 6, 14, 10});
    QWidget* side = frame(column({scrolling(frame(tools))}), "side");
    side->setFixedWidth(250);
    return side;
}

void SandboxView::load(Sandbox sandbox, const QString& path)
{
    remember();
    m_sandbox = std::move(sandbox);
    m_savedContent = m_sandbox.fileContent();
    m_fileName = QFileInfo(path).fileName();
    refresh();
}

bool SandboxView::save()
{
    const QString path = askFileToSave(m_body, tr("Save the sandbox"), m_fileName, tr("Sandboxes (*.sandbox)"));
    if (path.isEmpty())
        return false;
    try {
        m_sandbox.save(path);
        m_savedContent = m_sandbox.fileContent();
        rememberRecentFile(path);
        m_fileName = QFileInfo(path).fileName();
        m_banner->setMessage({}, {});
        announceSaved(m_body, path);
        return true;
    } catch (const Error& error) {
        m_banner->setMessage(Banner::Tone::Problem, error.message());
        return false;
    }
}

bool SandboxView::hasUnsavedWork() const
{
    return m_savedContent.isEmpty() ? m_sandbox.isPainted() : m_sandbox.fileContent() != m_savedContent;
}

void SandboxView::setFullScreen(bool isFull)
{
    if (isFull == m_body->isWindow())
        return;
    m_body->setWindowFlags(isFull ? Qt::Window : Qt::Widget);
    m_fullScreen->setText(isFull ? tr("Leave (Esc)") : tr("Full screen"));
    for (ChartCard* card : {m_canvas, m_members, m_weights})
        card->setTextScale(isFull ? FullScreenScale : 1);
    if (isFull) {
        layout()->removeWidget(m_body);
        m_body->setGeometry(screen()->geometry());
        m_body->showFullScreen();
    } else {
        layout()->addWidget(m_body);
        m_body->showNormal();
    }
    m_body->activateWindow();
}

bool SandboxView::eventFilter(QObject*, QEvent* event)
{
    if (event->type() != QEvent::Close)
        return false;
    event->ignore();
    setFullScreen(false);
    return true;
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
    m_memberButton->setText(
        counted(std::ssize(m_sandbox.members()), tr("Change the %1 member…"), tr("Change the %1 members…")));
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
    if (event->type() == QEvent::Hide && !event->spontaneous())
        setFullScreen(false);
    return QWidget::event(event);
}

} // namespace cawpe::lessons
