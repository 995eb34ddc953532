#include "ui/pages/page.h"

#include "core/evaluation/alpha_curve.h"
#include "core/figures/chart_list.h"
#include "core/figures/confusion.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"

#include <QPushButton>

namespace cawpe {
namespace {

/// Rather than squeeze many named rows until they cannot be read, the card grows and the page scrolls.
void showWithRoom(ChartCard& card, Chart chart)
{
    constexpr int RowPixels = 13;
    constexpr int Tallest = 520;
    if (!chart.panels.empty()) {
        const Panel& panel = chart.panels.front();
        const int frame = panel.x.categories.size() > 6 ? 130 : 70;
        card.view()->setMinimumHeight(std::clamp(frame + RowPixels * int(panel.y.categories.size()), 120, Tallest));
    }
    card.setChart(std::move(chart));
}

} // namespace

Page::Page(Document& document) : m_document(document)
{
    connect(&session(), &Session::changed, this, &Page::follow);
}

ChartCard* Page::chartCard(const QString& id)
{
    BoundCard bound{new ChartCard(id), &chartSpec(id)};
    if (bound.spec->costly) {
        bound.askButton = button(
            tr("Work it out"),
            [this, index = m_cards.size()] {
                m_cards[index].askedUnder = session().view().planKey;
                follow();
            },
            "chip");
        bound.card->addControl(bound.askButton);
    }
    m_cards.push_back(bound);
    return bound.card;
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
    try {
        return view.outcome();
    } catch (const std::exception&) {
        return nullptr; // The charts say why.
    }
}

void Page::follow()
{
    if (!isVisible())
        return;
    const View view = session().view();
    refresh(view);
    for (const BoundCard& bound : m_cards) {
        const bool unasked = bound.askButton && bound.askedUnder != view.planKey;
        if (bound.askButton)
            bound.askButton->setVisible(unasked);
        if (unasked)
            bound.card->setChart({.title = bound.spec->title,
                                  .message = tr("This fits every member again, so it waits until you ask.")});
        else if (bound.card->isVisibleTo(this))
            showWithRoom(*bound.card, buildChart(*bound.spec, view));
    }
}

void Page::showEvent(QShowEvent*)
{
    follow();
}

} // namespace cawpe
