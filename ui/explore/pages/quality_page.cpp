#include "ui/explore/pages/quality_page.h"

#include "core/explore/summary.h"
#include "core/support/text.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QComboBox>
#include <QSlider>

namespace cawpe {
namespace {

constexpr int ThresholdSteps = 100;

} // namespace

QualityPage::QualityPage(Document& document)
    : Page(document), m_threshold(new QSlider(Qt::Horizontal)), m_thresholdValue(label()),
      m_thresholdCurve(chartCard("threshold-curve")), m_scores(new TableCard(tr("How does the ensemble score?")))
{
    m_positive = comboBox(tr("Positive class"), {}, [this](int index) { session().setPositiveClass(index); });
    m_positive->setFixedWidth(150);
    m_threshold->setObjectName("threshold-slider");
    m_threshold->setAccessibleName(tr("Threshold"));
    m_threshold->setRange(0, ThresholdSteps);
    m_threshold->setFixedWidth(200);
    connect(m_threshold, &QSlider::valueChanged, this,
            [this](int step) { session().setThreshold(double(step) / ThresholdSteps); });
    connect(m_thresholdCurve->view(), &ChartView::dragged, this, [this](const ChartPointer& pointer) {
        session().setThreshold(std::round(std::clamp(pointer.value.x(), 0.0, 1.0) * 1000) / 1000);
    });
    m_thresholdControls = frame(row({label(tr("Threshold"), "quiet"), m_threshold, m_thresholdValue}));
    m_scores->setObjectName("detailed-scores");
    ChartCard* matrix = chartCard("threshold");
    selectCellsIn(matrix, [](const View& view) { return view.outcome()->decided; });
    const auto cards = [](std::initializer_list<Item> items) { return row(items, CardGap); };
    QWidget* answers = frame(
        column({{cards({{m_thresholdCurve, 1}, {matrix, 1}}), 1}, {cards({{chartCard("gains"), 1}, {m_scores, 1}}), 1}},
               CardGap));
    QWidget* probabilities = frame(
        column({{cards({{chartCard("roc"), 1}, {chartCard("precision-recall"), 1}, {chartCard("reliability"), 1}}), 1},
                {cards({{chartCard("confidence"), 1}, {chartCard("learning-curve"), 1}}), 1}},
               CardGap));
    QLayout* decision =
        row({label(tr("Positive class"), "quiet"), m_positive, Space{8}, m_thresholdControls, Stretch()});
    setLayout(column(
        {stackedWhenNarrow(row(
             {sectionChips({{tr("Answers"), {answers}}, {tr("Probabilities"), {probabilities}}}), {decision, 1}}, 16)),
         {answers, 1},
         {probabilities, 1}},
        7));
}

void QualityPage::refresh(const View& view)
{
    setItems(m_positive, view.data ? view.data->classes : QStringList(), view.data ? view.set.goal.positive : -1);
    const bool hasThreshold = view.data && view.data->classCount() == 2;
    m_thresholdControls->setVisible(hasThreshold);
    m_thresholdCurve->setVisible(hasThreshold);
    if (const OutcomePtr outcome = outcomeOf(view); outcome && hasThreshold) {
        const QSignalBlocker blocker(m_threshold);
        m_threshold->setValue(int(std::lround(ThresholdSteps * outcome->meanThreshold())));
        m_thresholdValue->setText(
            fill(view.combinerChoice.threshold ? tr("%1, set by hand") : "%1", percent(outcome->meanThreshold())));
    }
    if (m_scores->isVisibleTo(this))
        showTable(m_scores, answerOf([&] { return detailedScores(view); }));
}

} // namespace cawpe
