#include "ui/explore/pages/combiners_page.h"

#include "core/combiners/combiners.h"
#include "core/explore/figures/combiner_charts.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/recipe_form.h"

#include <QComboBox>
#include <QPushButton>

namespace cawpe {
namespace {

/// From this width the scores fit beside the comparison. In less, they take its place when asked for.
constexpr int RoomyWidth = 1450;

} // namespace

CombinersPage::CombinersPage(Document& document)
    : Page(document), m_combiner(comboBox(tr("Combiner in use"), {}, [this](int index) { choose(index); })),
      m_settings(button(tr("Settings…"), [this] { editSettings(); })), m_note(wrappedLabel({}, "quiet")),
      m_metric(comboBox(tr("Metric"), {},
                        [this](int index) { session().setOption(&ViewOptions::metric, GoalMetrics[index]); })),
      m_scoresToggle(button(
          tr("Scores"), [this] { arrange(); }, "chip")),
      m_scores(choosingCard("combiner-scores")), m_leads(choosingCard("combiners"))
{
    for (const CombinerSpec& spec : combinerSpecs()) {
        m_combiner->addItem(spec.name);
        m_combiner->setItemData(m_combiner->count() - 1, literalTip(spec.help), Qt::ToolTipRole);
    }
    m_combiner->setObjectName("combiner");
    m_combiner->setMaxVisibleItems(m_combiner->count());
    m_combiner->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_combiner->setToolTip(literalTip(tr("The combiner that the other pages show and that Predict uses. A click on a "
                                         "dot chooses it too.")));
    m_note->setObjectName("combiner-note");
    for (const Metric metric : GoalMetrics)
        m_metric->addItem(metricName(metric));
    m_metric->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_scoresToggle->setCheckable(true);
    m_scoresToggle->setToolTip(tr("Show each combiner's own score and interval"));

    QWidget* chooser =
        frame(row({label(tr("In use"), "heading"), m_combiner, m_settings, {m_note, 1}, m_metric, m_scoresToggle}, 10,
                  {13, 7, 10, 7}),
              "card");
    QWidget* steps = frame(column({{chartCard("ablation"), 1}, {chartCard("growth"), 1}}, CardGap));
    setLayout(column({chooser, {row({{m_scores, 1}, {m_leads, 1}, {steps, 1}}, CardGap), 1}}, CardGap));
    m_scores->hide();
}

ChartCard* CombinersPage::choosingCard(const QString& id)
{
    ChartCard* card = chartCard(id);
    connect(card->view(), &ChartView::pressed, this, [this](const ChartPointer& pointer) {
        if (pointer.key >= 0)
            choose(pointer.key);
    });
    return card;
}

void CombinersPage::choose(int index)
{
    const QString& id = combinerSpecs()[index].id;
    if (id != session().spec().experiment.combiner.id)
        session().setCombiner({id});
}

void CombinersPage::editSettings()
{
    const Recipe recipe = session().spec().experiment.combiner;
    const CombinerSpec& spec = combinerSpec(recipe.id);
    if (const auto edited = editRecipe(this, spec.name, spec.help, recipe, spec.params))
        session().setCombiner(*edited);
}

void CombinersPage::arrange()
{
    const bool roomy = width() >= RoomyWidth;
    m_scoresToggle->setVisible(!roomy);
    m_scores->setVisible(roomy || m_scoresToggle->isChecked());
    m_leads->setVisible(roomy || !m_scoresToggle->isChecked());
    follow();
}

void CombinersPage::resizeEvent(QResizeEvent*)
{
    arrange();
}

void CombinersPage::refresh(const View& view)
{
    const CombinerSpec& spec = combinerSpec(view.combinerChoice.combiner.id);
    m_combiner->setCurrentIndex(int(&spec - combinerSpecs().data()));
    m_settings->setVisible(!spec.params.empty());
    m_note->setText(combinerNote(view));
    m_metric->setCurrentIndex(int(std::ranges::find(GoalMetrics, view.metric()) - GoalMetrics.begin()));
    m_metric->setToolTip(literalTip(metricHelp(view.metric())));
}

} // namespace cawpe
