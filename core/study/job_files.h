#pragma once

#include "core/study/imported.h"
#include "core/study/study_classifiers.h"

namespace cawpe {

enum class JobState { Waiting, Running, Done, Failed };

struct JobRecord {
    JobState state = JobState::Waiting;
    double seconds = 0;
    /// Of a failure.
    QString cause;
};

/// The files of one member on one resample of one dataset. Each carries a stamp of all that its content depends on,
/// and a file with another stamp counts as absent.
class JobFiles {
public:
    JobFiles(const StudyMember& member, QString dataset, const QByteArray& fingerprint, int resample, int seed);

    JobRecord inspect() const;
    /// True if writing would destroy another tool's work.
    bool areForeign() const;
    void write(const Plan& plan, const Predictions& predictions, double fitSeconds) const;
    void writeFailure(const QString& cause) const;
    /// Throws InputError if a file is missing, malformed or out of date.
    FilePair read() const;

private:
    QString path(Part part) const;
    QString failurePath() const;

    const StudyMember& m_member;
    QString m_dataset;
    int m_resample;
    QString m_folder;
    QString m_stamp;
};

} // namespace cawpe
