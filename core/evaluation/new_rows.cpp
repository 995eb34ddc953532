#include "core/evaluation/new_rows.h"

#include "core/data/conversion.h"
#include "core/data/guesses/copies.h"
#include "core/data/matching.h"
#include "core/data/rows.h"
#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

void noteRowsSeenInTraining(const Dataset& known, const Dataset& fresh, std::vector<Notice>& notices)
{
    const auto repeats = std::ssize(repeatedRows(known, fresh));
    if (repeats > 0)
        notices.push_back({Notice::Level::Warning,
                           fill(tr("The ensemble was fitted on %1 of these %2, so their scores are too good."),
                                groupedNumber(repeats), rowsText(fresh.rowCount()))});
}

} // namespace

NewRows NewRows::from(const Table& table, const Dataset& known, const Table& source)
{
    if (table.rowCount() == 0)
        throw InputError(fill(tr("%1 has no rows of data."), table.name));
    const MatchedRows matched = matchRows(known, source, table);
    NewRows rows{matched.data, matched.data.labels, matched.data.classes, table.notices, Rows(known).classCounts()};
    // What was said of the training file needs no repeating.
    std::erase_if(rows.notices, [&](const Notice& notice) {
        return notice.level == Notice::Level::Info &&
               std::ranges::count(source.notices, notice.text, &Notice::text) > 0;
    });
    rows.trainCounts.resize(rows.classes.size());
    rows.notices.insert(rows.notices.end(), matched.notices.begin(), matched.notices.end());
    noteRowsSeenInTraining(known, matched.data, rows.notices);
    rows.data.classes = known.classes;
    std::ranges::fill(rows.data.labels, -1);
    for (int feature = 0; feature < known.featureCount(); ++feature) {
        const Column::Type& type = known.features[feature]->type();
        ColumnPtr& column = rows.data.features[feature];
        if (column->categories().size() > type.categories.size())
            column = recoded(*column, type,
                             [&](double code) { return code < double(type.categories.size()) ? code : Missing; });
    }
    return rows;
}

int NewRows::labelledCount() const
{
    return int(truth.size() - std::ranges::count(truth, -1));
}

QMap<QString, double> scoresOn(const NewRows& rows, const EnsembleAnswers& answers, Goal goal)
{
    if (rows.labelledCount() == 0)
        return {};
    // A class that the ensemble does not know has the probability 0.
    Matrix padded(rows.labelledCount(), int(rows.classes.size()));
    std::vector<int> labels;
    std::vector<int> decided;
    for (int row = 0; row < answers.probabilities.rows(); ++row) {
        if (rows.truth[row] < 0)
            continue;
        std::ranges::copy(answers.probabilities.row(row), padded.row(int(labels.size())).begin());
        labels.push_back(rows.truth[row]);
        decided.push_back(answers.decided[row]);
    }
    if (!goal.costs.empty())
        goal.costs.resize(rows.classes.size(), 1);
    QMap<QString, double> scores;
    for (const Metric metric : summaryMetrics(goal))
        scores[metricId(metric)] = pooledScore(metric, {{labels, padded, decided}}, rows.trainCounts, goal);
    return scores;
}

QString scoresSentence(const NewRows& rows, const QMap<QString, double>& scores)
{
    QStringList parts;
    for (const Metric metric : GoalMetrics) {
        if (scores.contains(metricId(metric)))
            parts << metricName(metric) + ' ' + formatScore(metric, scores[metricId(metric)]);
    }
    return fill(tr("On the %1 with a value for %2: %3."), rowsText(rows.labelledCount()), rows.data.target,
                parts.join("; "));
}

} // namespace cawpe
