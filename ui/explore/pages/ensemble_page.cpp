#include "ui/explore/pages/ensemble_page.h"

#include "core/explore/figures/ensemble_charts.h"
#include "ui/explore/pages/headline_strip.h"
#include "ui/explore/pages/split_line.h"
#include "ui/widgets/chart_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table_card.h"

#include <QComboBox>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>

namespace cawpe {
namespace {

/// From this height of the window the score table fits below all four charts. In less, it takes the place of the lower
/// two.
constexpr int RoomyHeight = 930;

} // namespace

EnsemblePage::EnsemblePage(Document& document)
    : Page(document), m_headlines(new HeadlineStrip), m_splitLine(new SplitLine(session())),
      m_scores(new TableCard(tr("How does each classifier score on held-out rows?"))),
      m_attempts(new TableCard(tr("What has been tried? Click a row to bring it back"))),
      m_attemptsToggle(button(
          tr("Attempts"), [this] { showScores(false); }, "chip")),
      m_scoresToggle(button(
          tr("Scores"),
          [this] {
              m_userChoseScores = true;
              m_attemptsToggle->setChecked(false);
              showScores(m_scoresToggle->isChecked());
          },
          "chip"))
{
    m_attemptsToggle->setCheckable(true);
    m_attemptsToggle->setToolTip(tr("Compare this result with the earlier ones on this data"));
    m_scoresToggle->setCheckable(true);
    m_scoresToggle->setToolTip(tr("Show the table of every score"));
    m_scores->setObjectName("scores");
    m_scores->setCopiedTable([this] {
        return answerOf([this] { return annotatedScoreTable(session().view()); }).value.value_or(TextTable());
    });
    QWidget* upperCharts = frame(row({{weightsCard(), 1}, {alphaCard(), 1}}, CardGap));
    ChartCard* splits = chartCard("splits");
    QPushButton* splitsToggle = button(tr("Splits"), {}, "chip");
    splitsToggle->setCheckable(true);
    splitsToggle->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    splitsToggle->setToolTip(tr("Show which rows train and which are tested"));
    connect(splitsToggle, &QPushButton::toggled, this, [=, this](bool shown) {
        upperCharts->setVisible(!shown);
        splits->setVisible(shown);
        follow();
    });
    QWidget* summary = frame(
        column({row({{m_headlines, 1}, m_attemptsToggle, m_scoresToggle}, 6), row({{m_splitLine, 1}, splitsToggle}, 6)},
               2, {13, 7, 10, 6}),
        "card");
    m_lowerCharts = frame(row({{confusionCard(), 1}, {probabilitiesCard(), 1}}, CardGap));
    setLayout(column({summary, {upperCharts, 1}, {splits, 1}, {m_lowerCharts, 1}, m_scores, m_attempts}, CardGap));
    splits->hide();
    m_scores->hide();
    m_attempts->setObjectName("attempts");
    m_attempts->hide();
    for (const auto signal : {&QTableView::clicked, &QTableView::activated})
        connect(m_attempts->view(), signal, this, [this](const QModelIndex& index) { restoreAttempt(index.row()); });
    connect(&session(), &Session::attemptsChanged, this, &EnsemblePage::follow);
}

ChartCard* EnsemblePage::weightsCard()
{
    ChartCard* card = chartCard("weights");
    connect(card->view(), &ChartView::dragged, this, [this](const ChartPointer& pointer) {
        if (pointer.hasMoved)
            session().setHandWeight(pointer.key, pointer.value.x());
    });
    QLabel* hint = label(tr("Drag a bar to ask what if"), "quiet");
    card->addControl(hint);
    return card;
}

ChartCard* EnsemblePage::alphaCard()
{
    QStringList names;
    for (const Metric metric : GoalMetrics)
        names << metricName(metric);
    m_metric = comboBox(tr("Metric"), names,
                        [this](int index) { session().setOption(&ViewOptions::metric, GoalMetrics[index]); });
    ChartCard* card = chartCard("alpha-curve");
    card->addControl(m_metric);
    dragAlphaIn(card);
    return card;
}

ChartCard* EnsemblePage::confusionCard()
{
    m_confusionOf = comboBox(tr("Whose confusion matrix"), {}, [this](int index) {
        session().setOption(&ViewOptions::confusionOf,
                            index > 0 ? session().view().set.members[index - 1].id : QString());
    });
    m_confusionUnit = comboBox(tr("Counts or shares"), {tr("Counts"), tr("Shares")},
                               [this](int index) { session().setOption(&ViewOptions::confusionAsShares, index == 1); });
    ChartCard* card = chartCard("confusion");
    card->addControl(m_confusionOf);
    card->addControl(m_confusionUnit);
    selectCellsIn(card, shownDecisions);
    return card;
}

ChartCard* EnsemblePage::probabilitiesCard()
{
    ChartCard* card = chartCard("probabilities");
    card->addControl(iconButton("left", tr("Previous row"), [this] { session().stepChosenCase(-1); }));
    card->addControl(iconButton("right", tr("Next row"), [this] { session().stepChosenCase(1); }));
    return card;
}

bool EnsemblePage::isRoomy() const
{
    return window()->height() >= RoomyHeight;
}

void EnsemblePage::showScores(bool shown)
{
    const bool roomy = isRoomy();
    m_scoresToggle->setChecked(shown);
    m_scores->setVisible(shown);
    m_attempts->setVisible(m_attemptsToggle->isChecked());
    m_lowerCharts->setVisible((!shown && !m_attemptsToggle->isChecked()) || roomy);
    follow();
}

void EnsemblePage::restoreAttempt(int row)
{
    const Attempts attempts = session().attempts();
    if (row < std::ssize(attempts))
        session().restore(*attempts[attempts.size() - 1 - row]);
}

void EnsemblePage::resizeEvent(QResizeEvent*)
{
    showScores(!m_attemptsToggle->isChecked() && (m_userChoseScores ? m_scoresToggle->isChecked() : isRoomy()));
}

void EnsemblePage::refresh(const View& view)
{
    const auto shown = std::ranges::find(view.set.members, view.options.confusionOf, &Member::id);
    setItems(m_confusionOf, QStringList{tr("Ensemble")} + view.memberNames(),
             shown == view.set.members.end() ? 0 : int(shown - view.set.members.begin()) + 1);
    m_metric->setCurrentIndex(int(std::ranges::find(GoalMetrics, view.metric()) - GoalMetrics.begin()));
    m_metric->setToolTip(literalTip(metricHelp(view.metric())));
    m_confusionUnit->setCurrentIndex(view.options.confusionAsShares);
    m_splitLine->refresh(view);
    if (!m_attempts->isHidden()) {
        showTable(m_attempts, answerOf([&] { return attemptTable(view, session().attempts()); }));
        m_attempts->fitRows(8);
    }
    m_headlines->setHeadlines(outcomeOf(view) ? headlines(view) : std::vector<Headline>());
    if (m_scores->isHidden())
        return;
    std::vector<Ink> inks;
    for (const Member& member : view.set.members)
        inks.push_back(Ink::member(member.colour));
    inks.emplace_back();
    showTable(m_scores, answerOf([&] { return scoreTable(view); }), inks, resultTableTips(view.set.goal));
    m_scores->fitRows(10);
}

} // namespace cawpe
