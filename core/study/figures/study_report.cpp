#include "core/study/figures/study_report.h"

#include "core/combiners/alpha.h"
#include "core/study/figures/comparison_text.h"
#include "core/study/figures/report_parts.h"
#include "core/study/figures/study_charts.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// Past this, the warnings would push the contents off the first pages, and follow the results instead.
constexpr int MostCautionsUpFront = 8;

/// A heading and its paragraphs, or nothing if there are none.
void addSection(Report& report, const QString& heading, QStringList paragraphs)
{
    paragraphs.removeAll(QString());
    if (!paragraphs.isEmpty())
        report.blocks.emplace_back(Report::Heading{heading});
    for (const QString& paragraph : std::as_const(paragraphs))
        report.blocks.emplace_back(Report::Paragraph{paragraph});
}

/// Leaves all but the first `printed` figures to the report's folder.
Report printingOnly(int printed, Report part)
{
    for (Report::Block& block : part.blocks) {
        if (auto* figure = std::get_if<Report::Figure>(&block); figure && printed-- <= 0)
            figure->isPrinted = false;
    }
    return part;
}

QString testsText(const Measure& measure)
{
    QString text =
        fill(tr("Classifiers are ranked on each dataset. If Friedman's test finds that their ranks differ, "
                "pairs are compared by Wilcoxon's signed-rank test with Holm's correction, two-sided, at the "
                "level %1. No significant difference is not evidence of no difference. The interval of a mean "
                "gain is Student's, over the datasets, and is not corrected for the number of pairs."),
             SignificanceLevel);
    if (!std::isnan(measure.rope))
        text += fill(tr(" Probabilities of practical equivalence come from the Bayesian signed-rank test of Benavoli "
                        "and others (2017), with a margin of %1."),
                     measure.rope);
    return text;
}

/// Writes one study's report.
class StudyReporter {
public:
    StudyReporter(const Analysis& analysis, const Study& study, const ReportChoices& choices)
        : m_analysis(analysis), m_study(study),
          m_sets(mainSets(analysis)), m_controlSet{.classifiers = headlineClassifiers(analysis)}
    {
        if (!choices.classifiers.isEmpty()) {
            m_controlSet = chosenSet(analysis, choices.classifiers);
            m_sets.insert(m_sets.begin(), m_controlSet);
        }
        if (!choices.control.isEmpty()) {
            const int control = classifierNamed(analysis, choices.control);
            m_control = analysis.classifiers[control].name;
            m_controlSet = m_controlSet.including(control);
        }
        for (const Metric metric : choices.metrics) {
            if (std::ranges::count(analysis.metrics, metric) == 0)
                throw InputError(fill(tr("%1 is scored only in a study that has it as a goal."), metricName(metric)));
        }
        std::ranges::copy_if(choices.metrics.empty() ? analysis.metrics : choices.metrics,
                             std::back_inserter(m_metrics), [&](Metric metric) {
                                 return std::ranges::any_of(headlineClassifiers(analysis), [&](int classifier) {
                                     return analysis.table({classifier}, metric).datasetCount() > 0;
                                 });
                             });
    }

    Report report() const
    {
        Report report{m_analysis.title};
        QStringList cautions = m_analysis.leftOut + m_analysis.notes;
        addSection(report, tr("Findings"), findings());
        const bool cautionsFit = cautions.size() <= MostCautionsUpFront;
        addSection(report, tr("Read with care"),
                   cautionsFit ? cautions
                               : cautions.first(MostCautionsUpFront - 1)
                                     << fill(tr("These and %1 more are listed under \"All cautions\"."),
                                             cautions.size() - MostCautionsUpFront + 1));
        report.blocks.emplace_back(Report::Contents());
        addSection(report, tr("Method"), method());
        report.blocks.emplace_back(meansBlock(m_analysis));
        for (const Metric metric : m_metrics)
            append(report, metricReport(metric), metricId(metric));
        report.blocks.emplace_back(timingBlock(m_analysis));
        report.blocks.emplace_back(
            Report::Table{.cells = datasetsTable(m_analysis), .id = "datasets", .title = tr("The datasets analysed")});
        if (!cautionsFit)
            addSection(report, tr("All cautions"), cautions);
        return report;
    }

private:
    PairComparison cawpeAgainst(int ensemble, const QString& combiner, Metric metric) const
    {
        const QMap<QString, int>& under = m_analysis.ensembles[ensemble].byCombiner;
        return pairComparisonOf(m_analysis, under["cawpe"], under[combiner], metric);
    }

    QStringList findings() const
    {
        if (m_metrics.empty())
            return {tr("The chosen scores are undefined on every dataset.")};
        const Metric metric = m_metrics.front();
        QStringList found{fill(tr("%1. These findings are for %2."), m_analysis.scope(), metricNoun(metric))};
        if (const ScoreTable table = m_controlSet.table(m_analysis, metric);
            !m_control.isEmpty() && table.canBeCompared())
            found << controlFinding(table, table.columnNamed(m_control));
        for (const RankedSet& set : m_sets) {
            if (const ScoreTable table = set.table(m_analysis, metric); table.canBeCompared())
                found << fill("%1: %2", set.title, ranksFinding(table));
        }
        for (const int ensemble : scoredEnsembles(m_analysis)) {
            if (const ScoreTable table = cawpeAgainst(ensemble, "pick-best", metric).table; table.canBeCompared())
                found << pairFinding(table);
        }
        return found;
    }

    QStringList method() const
    {
        QStringList paragraphs{
            fill(tr("The seed is %1, and alpha is %2. A dataset's score is its mean over the resamples that all "
                    "classifiers in the comparison have. Weights and the best member are chosen on training rows "
                    "alone."),
                 m_study.seed, alphaText(m_study.alpha)),
            testsText({.rope = m_analysis.rope})};
        paragraphs << fill(tr("Weights and answers serve the goal %1."),
                           m_study.options.value("goal", {metricId(m_analysis.metrics.front())}).join(' '));
        for (const Metric metric : m_metrics)
            paragraphs << fill("%1. %2", metricName(metric), metricHelp(metric));
        for (const int e : scoredEnsembles(m_analysis)) {
            const StudyEnsemble& ensemble = m_analysis.declared.ensembles[e];
            QStringList members;
            for (const int member : ensemble.members)
                members << m_analysis.declared.members[member].name;
            paragraphs << fill(tr("%1 combines %2 by %3."), ensemble.name, listed(members, 100),
                               m_analysis.declared.combiners.front().toText());
        }
        return paragraphs;
    }

    Report weightingSection(int ensemble, Metric metric) const
    {
        Report section;
        append(section, pairReport(cawpeAgainst(ensemble, "pick-best", metric)), "over-pick-best");
        append(section, {.blocks = {pairReport(cawpeAgainst(ensemble, "wmc", metric)).blocks.back()}}, "over-wmc");
        append(section, alphaReport(m_analysis, ensemble, metric));
        return section;
    }

    Report metricReport(Metric metric) const
    {
        const bool inFull = metric == m_metrics.front();
        const auto shortened = [inFull](int figures, Report part) {
            return inFull ? part : printingOnly(figures, std::move(part));
        };
        const auto heading = [&](const QString& subject) {
            return Report::Heading{fill("%1: %2", metricName(metric), subject)};
        };
        Report report{.blocks = {heading(tr("ranks"))}};
        if (!m_control.isEmpty())
            append(report, controlReport(m_controlSet.table(m_analysis, metric), m_control));
        for (const RankedSet& set : m_sets)
            append(report, shortened(1, ranksReport(set.table(m_analysis, metric))), set.id);
        for (const int e : scoredEnsembles(m_analysis)) {
            if (inFull)
                report.blocks.emplace_back(
                    heading(fill(tr("the weights of %1"), m_analysis.declared.ensembles[e].name)));
            append(report, shortened(0, weightingSection(e, metric)), fill("ensemble-%1", e + 1));
        }
        append(report, shortened(0, {.blocks = {subsetsFigure(m_analysis, metric), timeFigure(m_analysis, metric)}}));
        append(report, scoresReport(m_analysis, metric));
        report.blocks.emplace_back(
            Report::Table{.cells = m_analysis.unpairedTable(namedClassifiers(m_analysis), metric).toTextTable(),
                          .id = "scores",
                          .isPrinted = false});
        return report;
    }

    const Analysis& m_analysis;
    const Study& m_study;
    std::vector<RankedSet> m_sets;
    RankedSet m_controlSet;
    QString m_control;
    std::vector<Metric> m_metrics;
};

} // namespace

Report studyReport(const Analysis& analysis, const Study& study, const ReportChoices& choices)
{
    return StudyReporter(analysis, study, choices).report();
}

Report tableReport(const ScoreTable& table, const QString& control)
{
    const Comparison comparison = compare(table);
    const PairComparison bestTwo = pairComparisonOf(table, comparison.order[0], comparison.order[1]);
    Report report{table.title};
    addSection(report, tr("Findings"),
               {table.measure.higherIsBetter ? tr("Higher is better.") : tr("Lower is better."),
                control.isEmpty() ? QString() : controlFinding(table, table.columnNamed(control)), ranksFinding(table),
                pairFinding(bestTwo.table)});
    addSection(report, tr("Read with care"), table.notes + QStringList{table.leftOutText()});
    addSection(report, tr("Method"), {testsText(table.measure)});
    report.blocks.emplace_back(
        Report::Table{.cells = ranksTable(table, comparison), .id = "summary", .title = tr("Mean ranks and scores")});
    if (!control.isEmpty())
        append(report, controlReport(table, control));
    append(report, ranksReport(table));
    append(report, pairReport(bestTwo), "best-two");
    report.blocks.emplace_back(Report::Table{.cells = table.toRoundedTable(), .id = "by-dataset", .isPrinted = false});
    return report;
}

} // namespace cawpe
