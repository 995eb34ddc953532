#include "ui/explore/pages/features_page.h"

#include "core/data/matching.h"
#include "core/explore/figures/feature_charts.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>

namespace cawpe {

FeaturesPage::FeaturesPage(Document& document)
    : Page(document),
      m_feature(comboBox(tr("Feature"), {}, [this](int index) { session().setOption(&ViewOptions::effectOf, index); })),
      m_class(comboBox(tr("Class"), {}, [this](int index) { session().setPositiveClass(index); }))
{
    m_feature->setObjectName("effect-of");
    m_feature->setFixedWidth(140);
    m_class->setFixedWidth(100);
    ChartCard* effect = chartCard("feature-effect");
    effect->addControl(m_feature);
    effect->addControl(m_class);
    setLayout(row(
        {{column({{choosingCard("importance"), 1}, {choosingCard("single-features"), 1}}, CardGap), 4}, {effect, 5}},
        CardGap));
}

ChartCard* FeaturesPage::choosingCard(const QString& id)
{
    ChartCard* card = chartCard(id);
    connect(card->view(), &ChartView::pressed, this, [this](const ChartPointer& pointer) {
        if (pointer.key >= 0)
            session().setOption(&ViewOptions::effectOf, pointer.key);
    });
    return card;
}

void FeaturesPage::refresh(const View& view)
{
    if (std::exchange(m_listedFor, view.data) != view.data)
        setItems(m_feature, view.data ? featureNames(*view.data) : QStringList(), -1);
    if (view.data)
        m_feature->setCurrentIndex(answerOf([&] { return featureOfInterest(view); }).value.value_or(-1));
    setItems(m_class, view.data ? view.data->classes : QStringList(), view.set.goal.positive);
    m_class->setVisible(m_class->count() > 2);
}

} // namespace cawpe
