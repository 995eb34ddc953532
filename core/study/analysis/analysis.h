#pragma once

#include "core/metrics/metrics.h"
#include "core/study/analysis/score_table.h"
#include "core/study/running/study_status.h"

namespace cawpe {

/// The alphas at which each ensemble is scored on its training and test rows.
inline constexpr std::array<double, 12> StudyAlphas{0, 1, 2, 3, 4, 5, 6, 8, 10, 15, 32, INFINITY};

/// Anything that gets a score: a member alone, or some members under a combiner.
struct Classifier {
    QString name;
    Ink ink;
    std::vector<int> members;
    /// Has no id for a member alone.
    Recipe combiner;
    double alpha = DefaultAlpha;
    bool scoresTrain = false;
};

/// One classifier on one resample. Scores are indexed by Metric, and only the analysis's are filled in.
struct ResampleScores {
    std::array<double, GoalMetrics.size()> test;
    std::array<double, GoalMetrics.size()> train;
    /// An ensemble pays for its members' cross-validation; a member alone does not. NaN if unknown, but
    /// an ensemble counts the times that are known.
    double seconds;
};

/// One dataset's scores.
struct AnalysedDataset {
    DatasetEntry entry;
    DatasetTraits traits;
    /// [resample][classifier], over the resamples that some member has. A classifier has a score if all of its
    /// members have usable predictions.
    std::vector<std::vector<std::optional<ResampleScores>>> resampleScores;
};

/// An ensemble's classifiers.
struct AnalysedEnsemble {
    /// Under the study's first combiner.
    int headline;
    /// By recipe: the study's combiners, and those of the ablation and of tuned alpha.
    QMap<QString, int> byCombiner;
    /// One for each of StudyAlphas.
    std::vector<int> byAlpha;
};

/// Every score of a study. It keeps no probabilities.
struct Analysis {
    QString title;
    /// The goal's metric, then the paper's others.
    std::vector<Metric> metrics;
    double rope = DefaultRope;
    /// The study's members and ensembles, whether or not they have results.
    StudyClassifiers declared;
    /// The members come first, in the order of `declared`.
    std::vector<Classifier> classifiers;
    /// One for each declared ensemble.
    std::vector<AnalysedEnsemble> ensembles;
    /// CAWPE over random subsets of the members.
    std::vector<int> subsets;
    std::vector<AnalysedDataset> datasets;
    /// A sentence for each thing that is not in the scores, with the reason.
    QStringList leftOut;
    /// Sentences on what made the results, and the warnings about their data.
    QStringList notes;

    /// How many resamples of all the datasets it has a score on.
    int resampleCount(int classifier) const;
    bool hasScores(int classifier) const { return resampleCount(classifier) > 0; }
    /// Means over the resamples that all of `chosen` have, for the datasets with such a resample and a defined score.
    ScoreTable table(const std::vector<int>& chosen, Metric metric, Part part = Part::Test) const;
    /// The same for the seconds that one resample takes, which may be NaN.
    ScoreTable secondsTable(const std::vector<int>& chosen) const;
    /// Every dataset, with each classifier's mean over its own resamples, or NaN.
    ScoreTable unpairedTable(const std::vector<int>& chosen, Metric metric) const;
    /// Null if there is none of that name.
    const AnalysedDataset* dataset(const QString& name) const;
    /// "9 datasets, 30 resamples each".
    QString scope() const;
};

Measure measureOf(Metric metric);

/// Reads one resample at a time on each worker. Throws InputError if there are no usable results.
Analysis analyse(const StudyStatus& status, JobPool& pool, const Progress& progress = {});

} // namespace cawpe
