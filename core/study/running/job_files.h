#pragma once

#include "core/study/imported.h"
#include "core/study/study_classifiers.h"
#include "core/support/version.h"

namespace cawpe {

enum class JobState { Waiting, Running, Done, Failed };

/// How one job stands.
struct JobRecord {
    JobState state = JobState::Waiting;
    double seconds = 0;
    /// Of a failure.
    QString cause;
    /// The version that finished it, if that is not this one.
    QString otherVersion;
};

/// What a job's predictions were made from, beyond its learner and resample. Each of its files carries one.
struct JobStamp {
    int seed = 0;
    /// The dataset's fingerprint.
    QString data;
    /// The sourceHash() of the files that gave it. Version 0.1.0 recorded none.
    QString source;
    QString version = cawpe::version();

    /// Files that give the same data give the same predictions, so `source` does not count.
    bool isSameRun(const JobStamp& other) const
    {
        return seed == other.seed && data == other.data && version == other.version;
    }
};

/// Both files of a job, whole.
struct StoredResult {
    JobStamp stamp;
    double seconds;

    JobRecord record() const;
};

/// The files of one member on one resample of one dataset. The latest lie where tsml expects them, and those with any
/// other stamp are kept in a folder beside them.
class JobFiles {
public:
    JobFiles(const StudyMember& member, QString dataset, int resample);

    std::vector<StoredResult> results() const;
    /// Failed if that is how the job with this stamp last ended, else waiting.
    JobRecord failure(const JobStamp& stamp) const;
    /// True if writing would destroy another tool's work.
    bool areForeign() const;
    void write(const JobStamp& stamp, const Plan& plan, const Predictions& predictions, double fitSeconds) const;
    void writeFailure(const JobStamp& stamp, const QString& cause) const;
    /// Throws InputError if a file with this stamp is missing or malformed. An imported member's files have no stamp.
    FilePair read(const JobStamp& stamp) const;

private:
    QString stampText(const JobStamp& stamp) const;
    /// None if the text is no stamp, or is another job's.
    std::optional<JobStamp> parseStamp(const QString& text) const;
    /// Empty if there is no whole file with this stamp.
    QString find(Part part, const JobStamp& stamp) const;
    void keepAside(Part part, const JobStamp& coming) const;
    QString path(Part part) const;
    QString keptPath(Part part, const JobStamp& stamp) const;
    QString failurePath() const;

    const StudyMember& m_member;
    QString m_dataset;
    int m_resample;
    QString m_folder;
};

} // namespace cawpe
