#pragma once

#include "core/study/running/study_status.h"

namespace cawpe {

/// Slurm's default limit on the size of an array.
inline constexpr int MostBatches = 1000;

/// Jobs for one worker.
struct Batch {
    /// Each is DATASET/MEMBER/FIRST-LAST.
    QStringList ranges;
    double seconds = 0;
};

/// The outstanding jobs in batches of about equal length, longest first. With a `count` of 0, a few minutes each.
std::vector<Batch> batchJobs(const StudyStatus& status, int count);

/// The paths of the two files that start the workers.
struct WrittenPlan {
    QString parallelList;
    QString slurmScript;
};

/// Writes a copy of the study, and the commands that run it with `program`, under the study's results folder.
WrittenPlan writePlan(const Study& study, const std::vector<Batch>& batches, const QString& program, bool rerun);

QStringList datasetsOfRanges(const QStringList& ranges);
/// The outstanding jobs among `ranges`. Throws InputError for a range that the study does not have.
std::vector<Job> jobsInRanges(const StudyStatus& status, const QStringList& ranges);

} // namespace cawpe
