#include "ui/explore/pages/quality_page.h"

#include "core/explore/quality_charts.h"
#include "core/support/text.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>
#include <QSlider>

namespace cawpe {

QualityPage::QualityPage(Document& document)
    : Page(document), m_threshold(new QSlider(Qt::Horizontal)), m_thresholdValue(label())
{
    m_positive = comboBox(tr("Positive class"), {},
                          [this](int index) { session().setOption(&ViewOptions::positiveClass, index); });
    m_positive->setFixedWidth(190);
    m_threshold->setObjectName("threshold-slider");
    m_threshold->setAccessibleName(tr("Threshold"));
    m_threshold->setRange(0, 100);
    m_threshold->setFixedWidth(260);
    connect(m_threshold, &QSlider::valueChanged, this,
            [this](int value) { session().setOption(&ViewOptions::threshold, value / 100.0); });
    m_thresholdControls = frame(row({label(tr("Threshold"), "quiet"), m_threshold, m_thresholdValue}));
    ChartCard* matrix = chartCard("threshold");
    selectCellsIn(matrix, thresholdDecisions);
    setLayout(column(
        {row({Space{4}, label(tr("Positive class"), "quiet"), m_positive, Space{16}, m_thresholdControls, Stretch()}),
         {column({{row({{chartCard("roc"), 1}, {chartCard("precision-recall"), 1}, {matrix, 1}}, CardGap), 1},
                  {row({{chartCard("reliability"), 1}, {chartCard("confidence"), 1}, {chartCard("learning-curve"), 1}},
                       CardGap),
                   1}},
                 CardGap),
          1}},
        7));
}

void QualityPage::refresh(const View& view)
{
    setItems(m_positive, view.data ? view.data->classes : QStringList(), view.data ? view.positiveClass() : -1);
    m_thresholdControls->setVisible(view.data && view.data->classCount() == 2);
    const QSignalBlocker blocker(m_threshold);
    m_threshold->setValue(int(std::lround(100 * view.options.threshold)));
    m_thresholdValue->setText(percent(view.options.threshold, 0));
}

} // namespace cawpe
