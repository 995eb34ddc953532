#pragma once

#include "core/charts/chart.h"
#include "core/data/table.h"
#include "core/support/text_table.h"

namespace cawpe {

/// One classifier's scores, by dataset. NaN where there is none.
struct ScoreColumn {
    QString name;
    std::vector<double> scores;
    /// The resamples' scores behind each of `scores`. Empty for a table read from a file.
    std::vector<std::vector<double>> resamples;
    Ink ink;
};

/// What a score is.
struct Measure {
    QString name;
    bool higherIsBetter = true;
    /// Shown as a percentage, with differences in points.
    bool isShare = false;

    /// How much better `a` is than `b`.
    double gain(double a, double b) const { return higherIsBetter ? a - b : b - a; }
    QString text(double score) const;
    QString gainText(double gain) const;
    Axis scoreAxis(const QString& title) const;
    Axis gainAxis(const QString& title) const;
};

/// Datasets by classifiers.
struct ScoreTable {
    QString title;
    Measure measure;
    QStringList datasets;
    std::vector<ScoreColumn> columns;
    /// The datasets that complete() dropped.
    QStringList leftOut;

    int datasetCount() const { return int(datasets.size()); }
    int columnCount() const { return int(columns.size()); }
    QStringList names() const;
    /// Without the datasets on which some classifier has no score.
    ScoreTable complete() const;
    /// One sentence on `leftOut`, or nothing.
    QString leftOutText() const;
    /// In full precision, as scoreTableOf() reads it.
    TextTable toTextTable() const;
};

/// The columns that hold scores: all but the one that names the datasets.
QStringList scoreColumnNames(const Table& table);
/// The named columns, over the datasets that have all of them. Throws InputError if they cannot be compared.
ScoreTable scoreTableOf(const Table& table, const QStringList& columns, bool higherIsBetter);

} // namespace cawpe
