#include "core/explore/result_table.h"

#include "core/statistics/summaries.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

/// The margins of the confusion matrix give the others.
constexpr int MostClassesListed = 50;

ResultRow rowOf(const QString& name, const PredictionSet& set, CaseAnswers answers)
{
    const Scorer scorer(*set.plan, set.goal);
    ResultRow row{.name = name, .score = scorer.interval(set.goal.metric, answers)};
    for (const Metric metric : summaryMetrics(set.goal))
        row.scores.push_back(metric == set.goal.metric ? row.score.value : scorer.score(metric, answers));
    return row;
}

} // namespace

QString boundsText(Metric metric, Interval interval)
{
    const auto text = [metric](double value) { return formatScore(metric, value).remove('%'); };
    return std::isnan(interval.low) ? QString() : fill(tr("%1 to %2"), text(interval.low), text(interval.high));
}

ResultRow ResultRow::of(const QString& name, const Outcome& outcome)
{
    return rowOf(name, outcome.set, outcome.answers());
}

std::vector<ResultRow> memberRows(const PredictionSet& set)
{
    std::vector<ResultRow> rows;
    for (int j = 0; j < set.memberCount(); ++j) {
        const Member& member = set.members[j];
        const AssessmentPtr assessed = set.assessment(j);
        ResultRow& row = rows.emplace_back(rowOf(member.name, set, {member.predictions->test, assessed->decided}));
        row.training = assessed->meanTrainingScore();
        row.seconds = member.predictions->seconds;
    }
    return rows;
}

TextTable resultTable(const Goal& goal, const std::vector<ResultRow>& rows)
{
    const std::vector<Metric> metrics = summaryMetrics(goal);
    const bool hasNotes = std::ranges::any_of(rows, [](const ResultRow& row) { return !row.note.isEmpty(); });
    TextTable table{{tr("Classifier")}};
    std::ranges::transform(metrics, std::back_inserter(table.header), metricName);
    table.header.insert(2, tr("95% interval"));
    table.header << tr("On training rows") << tr("Weight") << tr("Seconds") << QStringList(hasNotes, tr("Note"));
    for (const ResultRow& row : rows) {
        QStringList cells{row.name};
        std::ranges::transform(metrics, row.scores, std::back_inserter(cells), formatScore);
        cells.insert(2, boundsText(goal.metric, row.score));
        if (!std::isnan(row.seconds))
            cells << formatScore(goal.metric, row.training) << percent(row.weight) << fixedNumber(row.seconds, 2);
        cells.resize(table.header.size() - hasNotes);
        table.rows.push_back(cells << QStringList(hasNotes, row.note));
    }
    return table;
}

void annotateResults(TextTable& table, const Outcome& outcome)
{
    const PredictionSet& set = outcome.set;
    const Scorer scorer(*set.plan, set.goal);
    std::vector<AssessmentPtr> assessed;
    std::vector<CaseAnswers> answers;
    for (int j = 0; j < set.memberCount(); ++j)
        answers.push_back({set.members[j].predictions->test, assessed.emplace_back(set.assessment(j))->decided});
    answers.push_back(outcome.answers());
    for (const Metric metric : summaryMetrics(set.goal)) {
        const int column = int(table.header.indexOf(metricName(metric)));
        std::vector<double> merits;
        for (int row = 0; row < std::ssize(answers); ++row) {
            merits.push_back((higherIsBetter(metric) ? 1 : -1) * scorer.score(metric, answers[row]));
            if (const double spread = standardDeviation(scorer.splitScores(metric, answers[row])); !std::isnan(spread))
                table.annotations[{row, column}].spread = formatScore(metric, spread);
        }
        table.markBestInColumn(column, merits);
    }
    table.spreadNote =
        fill(set.plan->isCrossValidation()
                 ? tr("Each score is over all held-out rows, ± its standard deviation over the %1 folds.")
                 : tr("Each score is the mean ± the standard deviation over the %1 resamples."),
             set.plan->splitCount());
}

QStringList resultTableTips(const Goal& goal)
{
    QStringList tips{QString()};
    std::ranges::transform(summaryMetrics(goal), std::back_inserter(tips), metricHelp);
    tips.insert(2, tr("Covers the luck of the test rows, not of the training rows."));
    return tips << fill(tr("The %1, cross-validated within each split's training rows. The weights come from this."),
                        metricNoun(goal.metric))
                << tr("The mean over splits.") << tr("All of the member's fits, added up over threads.");
}

TextTable detailedScores(const Outcome& outcome)
{
    const QStringList& classes = outcome.data().classes;
    TextTable table{{tr("Score"), tr("Value"), tr("95% interval")}};
    const auto add = [&](const QString& name, Metric metric, int positive) {
        Goal goal = outcome.set.goal;
        goal.positive = positive;
        const Interval interval = Scorer(outcome.plan(), goal).interval(metric, outcome.answers());
        table.rows.push_back({name, formatScore(metric, interval.value), boundsText(metric, interval)});
    };
    const Goal& goal = outcome.set.goal;
    std::vector<Metric> metrics = summaryMetrics(goal);
    for (const Metric metric : {Metric::F1, Metric::Mcc, Metric::Sensitivity, Metric::Specificity}) {
        if (metric != goal.metric)
            metrics.push_back(metric);
    }
    for (const Metric metric : metrics) {
        const bool needsClass = classes.size() > 2 && (metric == Metric::Sensitivity || metric == Metric::Specificity);
        add(needsClass ? fill(tr("%1 for %2"), metricName(metric), classes[goal.positive]) : metricName(metric), metric,
            goal.positive);
    }
    for (int label = 0; label < classes.size(); ++label) {
        if (label >= MostClassesListed && label != goal.positive)
            continue;
        add(fill(tr("Recall of %1"), classes[label]), Metric::Sensitivity, label);
        add(fill(tr("Precision of %1"), classes[label]), Metric::Precision, label);
    }
    return table;
}

} // namespace cawpe
