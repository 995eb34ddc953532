#include "core/study/analysis/score_table.h"

#include "core/statistics/intervals.h"
#include "core/statistics/summaries.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace cawpe {

QString Measure::text(double score) const
{
    return isShare ? percent(score, 2) : roundedNumber(score);
}

QString Measure::gainText(double gain) const
{
    if (isShare)
        return signedPoints(gain, 2);
    return (gain > 0 ? "+" : gain < 0 ? "−" : "") + roundedNumber(std::abs(gain), 3);
}

QString Measure::ropeText() const
{
    return isShare ? fill(100 * rope == 1 ? tr("%1 point") : tr("%1 points"), 100 * rope) : roundedNumber(rope);
}

Axis Measure::scoreAxis(const QString& title) const
{
    return {.title = title, .format = isShare ? Axis::Percent : Axis::Number, .leastSpan = isShare ? 0.05 : 0};
}

Axis Measure::gainAxis(const QString& title) const
{
    return {.title = isShare ? fill(tr("%1 (points)"), title) : title,
            .format = isShare ? Axis::Points : Axis::Number,
            .leastSpan = isShare ? 0.02 : 0};
}

QStringList ScoreTable::names() const
{
    QStringList names;
    for (const ScoreColumn& column : columns)
        names << column.name;
    return names;
}

int ScoreTable::columnNamed(const QString& name) const
{
    if (!names().contains(name))
        throw InputError(
            fill(tr("\"%1\" is not among the classifiers compared, which are %2."), name, listed(names(), 12)));
    return int(names().indexOf(name));
}

ScoreTable ScoreTable::complete() const
{
    ScoreTable kept{.title = title, .measure = measure, .leftOut = leftOut, .notes = notes};
    for (const ScoreColumn& column : columns)
        kept.columns.push_back({.name = column.name, .ink = column.ink});
    for (int d = 0; d < datasetCount(); ++d) {
        if (std::ranges::any_of(columns, [d](const ScoreColumn& column) { return !std::isfinite(column.scores[d]); })) {
            kept.leftOut << datasets[d];
            continue;
        }
        kept.datasets << datasets[d];
        if (!testToTrainRatios.empty())
            kept.testToTrainRatios.push_back(testToTrainRatios[d]);
        for (int k = 0; k < columnCount(); ++k) {
            kept.columns[k].scores.push_back(columns[k].scores[d]);
            if (!columns[k].resamples.empty())
                kept.columns[k].resamples.push_back(columns[k].resamples[d]);
        }
    }
    return kept;
}

QString ScoreTable::leftOutText() const
{
    return leftOut.isEmpty() ? QString() : fill(tr("Left out for want of a score: %1."), listed(leftOut));
}

TextTable ScoreTable::toTextTable() const
{
    TextTable table{QStringList{"dataset"} + names()};
    for (int d = 0; d < datasetCount(); ++d) {
        QStringList& row = table.rows.emplace_back(QStringList{datasets[d]});
        for (const ScoreColumn& column : columns)
            row << (std::isnan(column.scores[d]) ? QString() : exactNumber(column.scores[d]));
    }
    return table;
}

TextTable ScoreTable::toRoundedTable() const
{
    const auto rounded = [this](double score) {
        return measure.isShare ? fixedNumber(100 * score, 2) : fixedNumber(score, 4);
    };
    TextTable table{.header = QStringList{tr("Dataset")} + names(),
                    .spreadNote = tr("Each score is the mean ± the standard deviation over the resamples.")};
    for (int d = 0; d <= datasetCount(); ++d) {
        QStringList& row = table.rows.emplace_back(QStringList{datasets.value(d, tr("Mean"))});
        std::vector<double> merits;
        for (const ScoreColumn& column : columns) {
            const double score = d < datasetCount() ? column.scores[d] : mean(column.scores);
            const double spread = d < std::ssize(column.resamples) ? standardDeviation(column.resamples[d]) : NAN;
            if (!std::isnan(spread))
                table.annotations[{d, int(row.size())}].spread = rounded(spread);
            row << rounded(score);
            merits.push_back(measure.merit(score));
        }
        table.markBestInRow(d, merits);
    }
    return table;
}

} // namespace cawpe
