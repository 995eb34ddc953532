#include "ui/study/analysis_page.h"

#include "core/study/figures/report_parts.h"
#include "core/support/text.h"
#include "ui/study/tick_list.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

#include <QComboBox>

namespace cawpe {
namespace {

QStringList setTitles(const Analysis& analysis)
{
    QStringList titles;
    for (const RankedSet& set : mainSets(analysis))
        titles << set.title;
    return titles.isEmpty() ? titles : titles << tr("Chosen classifiers…");
}

QStringList namesOf(const Analysis& analysis, const std::vector<int>& classifiers)
{
    QStringList names;
    for (const int classifier : classifiers)
        names << analysis.classifiers[classifier].name;
    return names;
}

QStringList classifierNames(const Analysis& analysis)
{
    return namesOf(analysis, namedClassifiers(analysis));
}

QStringList controlNames(const Analysis& analysis)
{
    return QStringList{tr("Each other")} + classifierNames(analysis);
}

QStringList ensembleNames(const Analysis& analysis)
{
    QStringList names;
    for (const int ensemble : scoredEnsembles(analysis))
        names << analysis.declared.ensembles[ensemble].name;
    return names;
}

QString naturalRival(const Analysis& analysis)
{
    const std::vector<int> ensembles = scoredEnsembles(analysis);
    return ensembles.empty() ? classifierNames(analysis).last()
                             : analysis.classifiers[analysis.ensembles[ensembles.front()].byCombiner["pick-best"]].name;
}

Report ranksPage(const Analysis& analysis, const PageChoices& choices)
{
    const RankedSet set = choices.ticked ? chosenSet(analysis, *choices.ticked) : mainSets(analysis)[choices.chosen[0]];
    if (choices.chosen[1] == 0)
        return comparisonPage(set.table(analysis, choices.metric), {});
    const int control = namedClassifiers(analysis)[choices.chosen[1] - 1];
    return comparisonPage(set.including(control).table(analysis, choices.metric), analysis.classifiers[control].name);
}

Report headToHeadPage(const Analysis& analysis, const PageChoices& choices)
{
    const std::vector<int> named = namedClassifiers(analysis);
    return pairPage(pairComparisonOf(analysis, named[choices.chosen[0]], named[choices.chosen[1]], choices.metric));
}

Report weightingPage(const Analysis& analysis, const PageChoices& choices)
{
    return weightingReport(analysis, scoredEnsembles(analysis)[choices.chosen[0]], choices.metric);
}

QString waitingText(const StudySession& session)
{
    switch (session.activity()) {
    case StudySession::Activity::Running:
        return tr("The analysis appears when the run ends. Stop it to see what is done so far.");
    case StudySession::Activity::Idle:
        return tr("There is nothing to analyse yet. Press Run.");
    default:
        return session.statusText();
    }
}

} // namespace

std::vector<AnalysisView> analysisViews()
{
    return {{.name = tr("Ranks"),
             .choosers = {{tr("Compare"), setTitles}, {tr("With"), controlNames}},
             .lack = tr("Ranks need at least two classifiers."),
             .offersTicks = true,
             .build = ranksPage},
            {.name = tr("Head to head"),
             .choosers = {{tr("Classifier"), classifierNames}, {tr("Against"), classifierNames, naturalRival}},
             .hint = tr("Click a dataset to open it in Explore"),
             .build = headToHeadPage},
            {.name = tr("Weighting"),
             .choosers = {{tr("Ensemble"), ensembleNames}},
             .lack = tr("This page needs an ensemble with results."),
             .build = weightingPage},
            {.name = tr("Summary"),
             .build = [](const Analysis& analysis,
                         const PageChoices& choices) { return summaryReport(analysis, choices.metric); }},
            {.name = tr("Scores"), .build = [](const Analysis& analysis, const PageChoices& choices) {
                 return scoresReport(analysis, choices.metric);
             }}};
}

AnalysisPage::AnalysisPage(StudySession& session, AnalysisView view)
    : m_session(session), m_view(std::move(view)), m_ticks(new TickList(tr("Classifiers to compare"))),
      m_ticksCard(frame(column({m_ticks}, 0, {10, 10, 10, 10}), "card")), m_grid(new ReportGrid(session.pool()))
{
    m_metric =
        comboBox(tr("Metric"), {}, [&session](int index) { session.setMetric(session.analysis()->metrics[index]); });
    m_metric->setMinimumContentsLength(15);
    QHBoxLayout* controls = row({label(tr("Metric"), "quiet"), m_metric});
    for (const AnalysisView::Chooser& chooser : m_view.choosers) {
        QComboBox* box = m_choosers.emplace_back(comboBox(chooser.caption, {}, [this](int) { refresh(); }));
        box->setMinimumContentsLength(21);
        controls->addLayout(row({Space{6}, label(chooser.caption, "quiet"), box}));
    }
    auto* hint = new ElidedLabel(m_view.hint, "quiet");
    hint->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    controls->addWidget(hint, 1);
    m_controls = frame(controls);
    m_ticksCard->setFixedWidth(220);
    setLayout(column({m_controls, {row({m_ticksCard, {m_grid, 1}}, CardGap), 1}}, CardGap));
    connect(m_ticks, &QListWidget::itemChanged, this, &AnalysisPage::refresh);
    connect(&session, &StudySession::analysisChanged, this, &AnalysisPage::refresh);
}

void AnalysisPage::showEvent(QShowEvent*)
{
    refresh();
}

void AnalysisPage::refresh()
{
    const std::shared_ptr<const Analysis> analysis = m_session.analysis();
    m_controls->setVisible(analysis != nullptr);
    if (!analysis || !isVisible()) {
        m_ticksCard->hide();
        return m_grid->showMessage(waitingText(m_session));
    }
    QStringList metrics;
    std::ranges::transform(analysis->metrics, std::back_inserter(metrics), metricName);
    setItems(m_metric, metrics, int(metrics.indexOf(metricName(m_session.metric()))));
    m_metric->setToolTip(literalTip(metricHelp(m_session.metric())));
    const bool canChoose = fillChoosers(*analysis);
    const bool showsTicks =
        canChoose && m_view.offersTicks && m_choosers.front()->currentIndex() + 1 == m_choosers.front()->count();
    m_ticksCard->setVisible(showsTicks);
    if (!canChoose)
        return m_grid->showMessage(m_view.lack);
    PageChoices choices{.metric = m_session.metric()};
    for (const QComboBox* box : m_choosers)
        choices.chosen.push_back(box->currentIndex());
    if (showsTicks) {
        m_ticks->offer(classifierNames(*analysis), namesOf(*analysis, headlineClassifiers(*analysis)));
        choices.ticked = m_ticks->ticked();
    }
    m_grid->build([build = m_view.build, analysis, choices] { return build(*analysis, choices); });
}

bool AnalysisPage::fillChoosers(const Analysis& analysis)
{
    for (std::size_t i = 0; i < m_choosers.size(); ++i) {
        const AnalysisView::Chooser& chooser = m_view.choosers[i];
        const QStringList items = chooser.items(analysis);
        const QString current = m_choosers[i]->currentText();
        const QString wanted = items.contains(current) || !chooser.initial ? current : chooser.initial(analysis);
        setItems(m_choosers[i], items, std::max(0, int(items.indexOf(wanted))));
    }
    return std::ranges::all_of(m_choosers, [](const QComboBox* box) { return box->count() > 0; });
}

} // namespace cawpe
