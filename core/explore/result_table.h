#pragma once

#include "core/evaluation/outcome.h"
#include "core/support/text_table.h"

namespace cawpe {

/// One classifier's line in the table of scores that the window, the report and the command share.
struct ResultRow {
    QString name;
    /// In the goal's metric.
    Interval score;
    /// In each of summaryMetrics().
    std::vector<double> scores;
    /// These are NaN where they do not apply.
    double training = NAN;
    double weight = NAN;
    double seconds = NAN;
    QString note;

    static ResultRow of(const QString& name, const Outcome& outcome);
};

/// Each member under its own rule, with no weight yet.
std::vector<ResultRow> memberRows(const PredictionSet& set);
/// The last column is the notes, if any row has one.
TextTable resultTable(const Goal& goal, const std::vector<ResultRow>& rows);
/// Adds each score's standard deviation over the splits, and marks the best. The rows are those of the outcome's
/// members, and then its own.
void annotateResults(TextTable& table, const Outcome& outcome);
/// A sentence on each of its columns.
QStringList resultTableTips(const Goal& goal);
/// Every score of one ensemble, then its classes' recall and precision, with intervals.
TextTable detailedScores(const Outcome& outcome);
/// "84.1 to 88.9". Empty if there are no bounds.
QString boundsText(Metric metric, Interval interval);

} // namespace cawpe
