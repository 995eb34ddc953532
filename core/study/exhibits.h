#pragma once

#include "core/charts/report.h"
#include "core/study/contenders.h"
#include "core/study/pair_charts.h"

namespace cawpe {

/// One chart or table of an analysis. The window shows these, and a report is a list of them.
struct Exhibit {
    /// Fit for a file's name.
    QString id;
    /// A chart's own title takes the place of this.
    QString title;
    std::optional<Chart> chart;
    /// Beside a chart, these are the numbers that it shows.
    std::optional<TextTable> table;
    /// On paper, as a share of the width.
    double height = 0.46;
    /// The datasets that the chart's keys stand for.
    QStringList datasets;
};

using Exhibits = std::vector<Exhibit>;

/// The critical-difference diagram, the matrix of pairs and the rank histograms.
Exhibits rankExhibits(const ScoreTable& table);
/// The scatter and the ordered gains, then, if the datasets' traits are known, the gains by size and by trait.
Exhibits pairExhibits(const PairComparison& compared);
PairComparison pairComparisonOf(const Analysis& analysis, int first, int second, Metric metric);
PairComparison pairComparisonOf(const ScoreTable& table, int first, int second);
/// Sensitivity to alpha, tuned alpha, the ablation, and the random subsets.
Exhibits weightingExhibits(const Analysis& analysis, int ensemble, Metric metric);
/// The summary, score against time, and timing.
Exhibits summaryExhibits(const Analysis& analysis, Metric metric);

/// A whole analysis, in the order in which it is read.
struct Dossier {
    struct Section {
        QString heading;
        QStringList paragraphs;
        Exhibits exhibits;
    };

    QString title;
    std::vector<Section> sections;
    /// Every score in full, by file name. Too wide for a page.
    QMap<QString, TextTable> scores;

    Report toReport() const;
};

Dossier studyDossier(const Analysis& analysis, const Study& study, const std::vector<Metric>& metrics);
Dossier tableDossier(const ScoreTable& table);

} // namespace cawpe
