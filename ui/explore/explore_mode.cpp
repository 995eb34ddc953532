#include "ui/explore/explore_mode.h"

#include "ui/explore/explore_banners.h"
#include "ui/explore/project_saving.h"
#include "ui/explore/side_panel.h"
#include "ui/explore/status_line.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QPushButton>
#include <QScrollArea>
#include <QShortcut>
#include <QStackedWidget>
#include <QTabBar>

namespace cawpe {

ExploreMode::ExploreMode(Document& document)
    : m_document(document), m_pages(m_specs.size()), m_tabs(new QTabBar), m_stack(new QStackedWidget)
{
    Session& session = document.session();
    m_tabs->setObjectName("pages");
    m_tabs->setAccessibleName(tr("Pages"));
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    for (const PageSpec& spec : m_specs) {
        const int index = m_tabs->addTab(spec.title);
        new QShortcut(QKeySequence(Qt::ALT | Qt::Key(Qt::Key_1 + index)), this, this, [this, index] {
            showVisibleTab(index);
            m_tabs->setFocus(Qt::ShortcutFocusReason);
        });
    }
    // Beside the tabs and not in a banner, which would move the chart under the drag that brings it up.
    m_byHand = frame(row({new ElidedLabel(tr("Weights by hand: not an honest estimate")),
                          button(
                              tr("Reset"), [&session] { session.clearHandWeights(); }, "flat")},
                         4, {10, 0, 2, 0}),
                     "warning");
    m_byHand->setFixedHeight(26);
    auto* side = new SidePanel(document);
    QLayout* pages = column({row({m_tabs, Stretch(), m_byHand}), new ExploreBanners(document), {m_stack, 1}}, 7,
                            {CardGap, 2, CardGap, CardGap});
    setLayout(column({{row({side, {pages, 1}}, 0), 1}, new StatusLine(document)}, 0));
    document.confirmDiscard = [this](const auto& proceed) { askToDiscardProject(m_document, this, proceed); };
    connect(m_tabs, &QTabBar::currentChanged, this, &ExploreMode::showTab);
    connect(&session, &Session::changed, this, &ExploreMode::refresh);
    showPage("ensemble");
    refresh();
}

void ExploreMode::showPage(const QString& id)
{
    const int index = int(std::ranges::find(m_specs, id, &PageSpec::id) - m_specs.begin());
    if (index == m_tabs->count() || !m_tabs->isTabVisible(index))
        return;
    m_tabs->setCurrentIndex(index);
    showTab(index);
}

void ExploreMode::save(bool askName)
{
    askAndSaveProject(m_document, this, askName);
}

bool ExploreMode::mayClose()
{
    if (m_document.isSaving()) {
        QTimer::singleShot(50, window(), &QWidget::close);
        return false;
    }
    if (std::exchange(m_closeIsAgreed, false) || !m_document.isModified())
        return true;
    askToDiscardProject(m_document, this, [this] {
        m_closeIsAgreed = true;
        QTimer::singleShot(0, window(), &QWidget::close);
    });
    return false;
}

void ExploreMode::showVisibleTab(int place)
{
    for (int index = 0; index < m_tabs->count(); ++index) {
        if (m_tabs->isTabVisible(index) && place-- == 0)
            m_tabs->setCurrentIndex(index);
    }
}

void ExploreMode::showTab(int index)
{
    if (!m_pages[index])
        m_stack->addWidget(m_pages[index] = scrolling(m_specs[index].create(m_document)));
    m_stack->setCurrentWidget(m_pages[index]);
}

void ExploreMode::refresh()
{
    Session& session = m_document.session();
    for (int index = 0; index < m_tabs->count(); ++index) {
        const bool applies = !m_specs[index].applies || m_specs[index].applies(session);
        if (!applies && index == m_tabs->currentIndex())
            showPage("ensemble");
        if (applies != m_tabs->isTabVisible(index)) {
            m_tabs->setTabVisible(index, applies);
            m_tabs->updateGeometry();
        }
    }
    m_byHand->setVisible(!session.view().combinerChoice.handWeights.empty());
}

} // namespace cawpe
