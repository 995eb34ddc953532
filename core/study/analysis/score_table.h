#pragma once

#include "core/charts/chart.h"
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
    /// The region of practical equivalence: gains up to this size do not matter. NaN if none is set.
    double rope = NAN;

    /// How much better `a` is than `b`.
    double gain(double a, double b) const { return higherIsBetter ? a - b : b - a; }
    /// Higher for the better score.
    double merit(double score) const { return gain(score, 0); }
    QString text(double score) const;
    QString gainText(double gain) const;
    /// "1 point".
    QString ropeText() const;
    Axis scoreAxis(const QString& title) const;
    Axis gainAxis(const QString& title) const;
};

/// Datasets by classifiers.
struct ScoreTable {
    QString title;
    Measure measure;
    QStringList datasets;
    std::vector<ScoreColumn> columns;
    /// For each dataset, a resample's test rows over its training rows. Empty for a table read from a file.
    std::vector<double> testToTrainRatios;
    /// The datasets that complete() dropped.
    QStringList leftOut;
    /// What was decided about its file, in sentences.
    QStringList notes;

    int datasetCount() const { return int(datasets.size()); }
    int columnCount() const { return int(columns.size()); }
    bool canBeCompared() const { return datasetCount() > 0 && columnCount() > 1; }
    QStringList names() const;
    /// Throws InputError if there is none.
    int columnNamed(const QString& name) const;
    /// Without the datasets on which some classifier has no score.
    ScoreTable complete() const;
    /// One sentence on `leftOut`, or nothing.
    QString leftOutText() const;
    /// In full precision, as scoreTableOf() reads it.
    TextTable toTextTable() const;
    /// As a paper would print it, with shares in per cent and a closing row of means.
    TextTable toRoundedTable() const;
};

} // namespace cawpe
