#pragma once

#include "core/study/running/job_files.h"
#include "core/study/study_datasets.h"
#include "core/support/progress.h"
#include "core/support/text_table.h"

namespace cawpe {

class JobPool;

inline constexpr int MostJobs = 2'000'000;

/// One member on one resample of one dataset.
struct Job {
    int dataset;
    int member;
    int resample;

    bool operator==(const Job&) const = default;
};

/// What is known of one of a study's datasets.
struct DatasetStatus {
    DatasetEntry entry;
    /// Why it cannot be used, or nothing.
    QString error;
    QStringList warnings;
    /// The learners' guesses at one job's seconds, by member.
    std::vector<double> guesses;
    /// Of the data that its files give now.
    QString fingerprint;
    QString sourceHash;
    /// The fingerprint of the results in use, if another version read the files differently. No job is added to those.
    QString earlierFingerprint;
    /// How many of its unfinished jobs have results from another seed or from other data.
    int unusedResults = 0;
};

/// How many jobs are in each state.
struct JobCounts {
    int waiting = 0;
    int running = 0;
    int done = 0;
    int failed = 0;

    void add(JobState state);
    int total() const { return waiting + running + done + failed; }
    /// "12 of 30 jobs done, 1 failed".
    QString text() const;
};

/// A study as it stands on disk.
struct StudyStatus {
    Study study;
    StudyClassifiers classifiers;
    std::vector<DatasetStatus> datasets;
    /// By dataset, then member, then resample.
    std::vector<JobRecord> records;

    int datasetCount() const { return int(datasets.size()); }
    /// datasetCount() if there is none of that name.
    int indexOfDataset(const QString& name) const;
    const JobRecord& record(Job job) const { return records[indexOf(job)]; }
    JobRecord& record(Job job) { return records[indexOf(job)]; }
    /// The resamples of one member on one dataset.
    std::span<const JobRecord> cell(int dataset, int member) const;
    JobCounts counts() const;
    /// The jobs that a run would try, failed ones included, with the quickest datasets first.
    std::vector<Job> outstanding() const;
    /// One job's seconds, [dataset][member]: as measured, else the guess corrected by what was measured elsewhere.
    std::vector<std::vector<double>> expectedSeconds() const;
    /// On one core, for the jobs that are waiting or running.
    double secondsLeft() const;
    /// A row for each dataset, member and cause.
    TextTable failures() const;
    /// A row for each warning about the data.
    TextTable warningsTable() const;
    /// The same as sentences. Datasets with the same warning share one.
    QStringList dataWarnings() const;
    /// Sentences on the results that another version, another seed or other data made.
    QStringList provenanceNotes() const;
    /// True if some results in use are not those that this version would make.
    bool hasEarlierResults() const;
    /// The same study with such results counted as waiting.
    StudyStatus forRerun() const;
    JobFiles filesOf(Job job) const;
    /// The files of a finished job. Throws InputError if they are gone or malformed.
    FilePair read(Job job) const;

private:
    std::size_t indexOf(Job job) const;
};

JobCounts countJobs(std::span<const JobRecord> records);

/// Reads every dataset, or those in `only`, and the start of every result. Throws InputError for a bad study.
StudyStatus statusOf(const Study& study, JobPool& pool, const Progress& progress = {}, const QStringList& only = {});

} // namespace cawpe
