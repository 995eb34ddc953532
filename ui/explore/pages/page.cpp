#include "ui/explore/pages/page.h"

#include "core/combiners/alpha.h"
#include "core/explore/confusion.h"
#include "core/explore/figures/chart_list.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QPushButton>
#include <QResizeEvent>

namespace cawpe {
namespace {

/// The height in which a chart's named rows can be read, within reason.
int legibleHeight(const Chart& chart)
{
    constexpr int RowPixels = 13;
    constexpr int Tallest = 520;
    const Panel& panel = chart.panels.front();
    const int frame = panel.x.categories.size() > 6 ? 130 : 70;
    return std::min(frame + RowPixels * int(panel.y.categories.size()), Tallest);
}

bool holdsCard(QLayout& layout)
{
    for (int i = 0; i < layout.count(); ++i) {
        QLayoutItem* item = layout.itemAt(i);
        if (dynamic_cast<Card*>(item->widget()) || (item->layout() && holdsCard(*item->layout())))
            return true;
    }
    return false;
}

} // namespace

Page::Page(Document& document) : m_document(document)
{
    connect(&session(), &Session::changed, this, &Page::follow);
}

ChartCard* Page::chartCard(const QString& id)
{
    BoundCard bound{new ChartCard(id, &session()), &chartSpec(id)};
    if (bound.spec->isSlow) {
        bound.askButton = button(
            tr("Work it out"),
            [this, index = m_cards.size()] {
                m_cards[index].askedUnder = session().view().set.plan;
                follow();
            },
            "chip");
        bound.card->addControl(bound.askButton);
    }
    m_cards.push_back(bound);
    return bound.card;
}

QLayout* Page::sectionChips(const std::vector<Section>& sections)
{
    const auto show = [sections](std::size_t shown) {
        for (std::size_t index = 0; index < sections.size(); ++index) {
            for (QWidget* widget : sections[index].widgets) {
                if (index != shown || widget->parentWidget()) // One with no parent yet would become a window.
                    widget->setVisible(index == shown);
            }
        }
    };
    auto* group = new QButtonGroup(this);
    QHBoxLayout* chips = row({}, 5);
    for (std::size_t index = 0; index < sections.size(); ++index) {
        QPushButton* chip = button(
            sections[index].caption,
            [this, show, index] {
                show(index);
                follow();
            },
            "chip");
        chip->setCheckable(true);
        chip->setChecked(index == 0);
        chip->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
        group->addButton(chip);
        chips->addWidget(chip, 0, Qt::AlignLeft);
    }
    show(0);
    return chips;
}

void Page::dragAlphaIn(ChartCard* card)
{
    connect(card->view(), &ChartView::dragged, this,
            [this](const ChartPointer& pointer) { session().setAlpha(positionToAlpha(pointer.value.x())); });
}

void Page::selectCellsIn(ChartCard* card, std::vector<int> (*decisions)(const View&))
{
    connect(card->view(), &ChartView::pressed, this, [this, decisions](const ChartPointer& pointer) {
        const View view = session().view();
        if (pointer.key < 0 || !outcomeOf(view))
            return session().selectCases({}, {});
        const QString description = describeCell(view.data->classes, pointer.key);
        const bool again = description == view.selection->description;
        session().selectCases(again ? std::vector<int>() : casesInCell(*view.set.plan, decisions(view), pointer.key),
                              description);
    });
}

OutcomePtr Page::outcomeOf(const View& view)
{
    return answerOf([&] { return view.outcome(); }).value.value_or(nullptr);
}

void Page::showTable(TableCard* card, const Answer<TextTable>& table, const std::vector<Ink>& inks,
                     const QStringList& tips)
{
    card->setTable(table.value.value_or(TextTable()), inks, tips);
    if (table.state == AnswerState::Failed)
        m_document.report({table.message});
}

void Page::actOnView(const std::function<void(const View&)>& act)
{
    const auto acted = answerOf([&] {
        const View view = session().view();
        view.outcome();
        act(view);
        return true;
    });
    if (acted.state == AnswerState::Failed)
        m_document.report({acted.message});
}

void Page::follow()
{
    if (!isVisible())
        return;
    const View view = session().view();
    refresh(view);
    for (BoundCard& bound : m_cards) {
        const bool unasked =
            bound.spec->waitsToBeAsked(view) && (!bound.askedUnder || bound.askedUnder != view.set.plan);
        if (bound.askButton)
            bound.askButton->setVisible(unasked);
        if (unasked)
            bound.card->setChart({.title = bound.spec->title,
                                  .message = tr("This fits every member again, so it waits until you ask.")});
        else if (bound.card->isVisibleTo(this))
            bound.card->setChart(buildChart(*bound.spec, view));
        if (const Chart& chart = bound.card->view()->chart(); !chart.panels.empty())
            bound.legibleHeight = legibleHeight(chart);
    }
    makeRoom();
}

void Page::makeRoom()
{
    // A card with many rows grows and the page scrolls, without squeezing the other cards flat.
    constexpr int Usual = 230;
    const bool scrolls =
        std::ranges::any_of(m_cards, [](const BoundCard& bound) { return bound.legibleHeight > Usual + 50; });
    for (const BoundCard& bound : m_cards)
        bound.card->view()->setMinimumHeight(std::max(bound.legibleHeight, scrolls || m_isNarrow ? Usual : 120));
}

QBoxLayout* Page::stackedWhenNarrow(QBoxLayout* row)
{
    row->setProperty("stacks", true);
    return row;
}

void Page::fitToWidth(int width)
{
    constexpr int NarrowestSideBySide = 860;
    constexpr int StackedCardHeight = 280;
    if (m_isNarrow == (width < NarrowestSideBySide))
        return;
    m_isNarrow = !m_isNarrow;
    for (QHBoxLayout* row : findChildren<QHBoxLayout*>()) {
        if (holdsCard(*row) || row->property("stacks").toBool())
            row->setDirection(m_isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    }
    for (QWidget* child : findChildren<QWidget*>()) {
        const bool isBound = std::ranges::any_of(m_cards, [=](const BoundCard& bound) { return bound.card == child; });
        if (dynamic_cast<Card*>(child) && !isBound)
            child->setMinimumHeight(m_isNarrow ? StackedCardHeight : 0);
    }
    makeRoom();
}

bool Page::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        fitToWidth(static_cast<QResizeEvent*>(event)->size().width());
    return QWidget::eventFilter(watched, event);
}

void Page::showEvent(QShowEvent*)
{
    // The scroll area has the width that is on offer. The page's own is never less than its content's.
    if (QWidget* area = parentWidget() ? parentWidget()->parentWidget() : nullptr) {
        area->installEventFilter(this);
        fitToWidth(area->width());
    }
    follow();
}

} // namespace cawpe
