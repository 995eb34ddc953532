#pragma once

#include "core/charts/report.h"
#include "core/study/analysis/analysis.h"

namespace cawpe {

/// What the user wants of a study's report.
struct ReportChoices {
    /// Some of the analysis's, or none for all.
    /// The first that is defined is reported in full. The PDF has the ranks and scores for the rest.
    std::vector<Metric> metrics;
    /// Classifiers to rank, ahead of the study's own comparisons.
    QStringList classifiers;
    /// The classifier to compare the others with, or nothing.
    QString control;
};

/// Opens with the findings. Throws InputError for a name that has no scores.
Report studyReport(const Analysis& analysis, const Study& study, const ReportChoices& choices = {});
Report tableReport(const ScoreTable& table, const QString& control = {});

} // namespace cawpe
