#include "ui/study/analysis_page.h"

#include "core/study/figures/study_report.h"
#include "core/support/text.h"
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
    return titles;
}

QStringList classifierNames(const Analysis& analysis)
{
    QStringList names;
    for (const int classifier : namedClassifiers(analysis))
        names << analysis.classifiers[classifier].name;
    return names;
}

QStringList ensembleNames(const Analysis& analysis)
{
    QStringList names;
    for (const StudyEnsemble& ensemble : analysis.declared.ensembles)
        names << ensemble.name;
    return names;
}

QString naturalRival(const Analysis& analysis)
{
    return analysis.ensembles.empty() ? analysis.classifiers.back().name
                                      : analysis.classifiers[analysis.ensembles.front().byCombiner["pick-best"]].name;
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
    using Chosen = std::vector<int>;
    return {{.name = tr("Ranks"),
             .choosers = {{tr("Compare"), setTitles}},
             .lack = tr("Ranks need at least two classifiers."),
             .build =
                 [](const Analysis& analysis, Metric metric, const Chosen& chosen) {
                     return ranksReport(mainSets(analysis)[chosen[0]].table(analysis, metric));
                 }},
            {.name = tr("Head to head"),
             .choosers = {{tr("Classifier"), classifierNames}, {tr("Against"), classifierNames, naturalRival}},
             .hint = tr("Click a dataset to open it in Explore"),
             .build =
                 [](const Analysis& analysis, Metric metric, const Chosen& chosen) {
                     const std::vector<int> named = namedClassifiers(analysis);
                     return pairReport(pairComparisonOf(analysis, named[chosen[0]], named[chosen[1]], metric));
                 }},
            {.name = tr("Weighting"),
             .choosers = {{tr("Ensemble"), ensembleNames}},
             .lack = tr("This page needs an ensemble with results."),
             .build = [](const Analysis& analysis, Metric metric,
                         const Chosen& chosen) { return weightingReport(analysis, chosen[0], metric); }},
            {.name = tr("Summary"), .build = [](const Analysis& analysis, Metric metric, const Chosen&) {
                 return summaryReport(analysis, metric);
             }}};
}

AnalysisPage::AnalysisPage(StudySession& session, AnalysisView view)
    : m_session(session), m_view(std::move(view)), m_grid(new ReportGrid(session.pool()))
{
    QStringList metrics;
    for (const Metric metric : AllMetrics)
        metrics << metricName(metric);
    m_metric = comboBox(tr("Metric"), metrics, [&session](int index) { session.setMetric(AllMetrics[index]); });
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
    setLayout(column({m_controls, {m_grid, 1}}, CardGap));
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
    if (!analysis || !isVisible())
        return m_grid->showMessage(waitingText(m_session));
    m_metric->setCurrentIndex(int(m_session.metric()));
    m_metric->setToolTip(literalTip(metricHelp(m_session.metric())));
    if (!fillChoosers(*analysis))
        return m_grid->showMessage(m_view.lack);
    std::vector<int> chosen;
    for (const QComboBox* box : m_choosers)
        chosen.push_back(box->currentIndex());
    m_grid->build([build = m_view.build, analysis, metric = m_session.metric(), chosen] {
        return build(*analysis, metric, chosen);
    });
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
