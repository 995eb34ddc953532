#pragma once

#include "core/study/analysis/analysis.h"
#include "core/study/running/study_run.h"
#include "core/support/files.h"
#include "ui/jobs/job_runner.h"

#include <QObject>

namespace cawpe {

/// The study that is open, and what is known of it. An edit drops the status and the analysis at once, and both are
/// worked out again in the background.
class StudySession : public QObject {
    Q_OBJECT
public:
    enum class Activity { Idle, Reading, Running, Analysing };

    /// The bundled studies, and new ones, keep their results under `home`.
    explicit StudySession(QString home);

    void open(const QString& path);
    void openBundled(const QString& name);
    void openBlank();
    /// False if the file could not be written, which is then the problem.
    bool saveAs(const QString& path);
    void edit(const std::function<void(Study&)>& change);
    void setMetric(Metric metric);
    /// Looks at the files again, for the work of other machines.
    void refresh();
    void run();
    /// Also runs again the jobs whose results another version made.
    void rerun();
    void stop();
    void report(const QString& problem);

    const Study& study() const { return m_study; }
    /// Empty until the study has a file.
    const QString& path() const { return m_path; }
    /// That file as it was last read or written here.
    const FileStamp& stamp() const { return m_stamp; }
    bool isModified() const { return m_study != m_saved; }
    /// The one that the user chose, if the analysis has it, else the goal's. Needs an analysis.
    Metric metric() const;
    Activity activity() const { return m_activity; }
    /// Null while the study is being read, or if it is at fault.
    const std::shared_ptr<const StudyStatus>& status() const { return m_status; }
    /// Null until there are results and they have been analysed.
    const std::shared_ptr<const Analysis>& analysis() const { return m_analysis; }
    const QString& problem() const { return m_problem; }
    /// True if the problem is that the study's datasets are not where it says.
    bool lacksDatasets() const { return m_lacksDatasets; }
    /// What the analysis leaves out, what made the results, and which data has warnings.
    QStringList notes() const;
    bool canRun() const;
    bool canRerun() const;
    /// One line on what is happening, with the time left.
    QString statusText() const;
    /// How far the activity has got.
    double fraction() const;
    /// Studies have workers of their own, so that hours of jobs never stand in the way of Explore.
    JobPool& pool() { return m_pool; }

signals:
    void studyChanged();
    /// The activity, the status or the problem has.
    void progressChanged();
    /// The analysis or the metric has.
    void analysisChanged();
    /// A run went to its end, and its results can be seen.
    void runAnalysed();

private:
    void adopt(Study study, const QString& path);
    void read();
    void start(const StudyStatus& status);
    void analyseResults(StudyStatus status);
    void setActivity(Activity activity);
    void fail(const std::exception_ptr& failure);
    void tick();

    QString m_home;
    Study m_study;
    Study m_saved;
    QString m_path;
    FileStamp m_stamp;
    std::optional<Metric> m_metric;
    Activity m_activity = Activity::Idle;
    QString m_problem;
    bool m_lacksDatasets = false;
    std::shared_ptr<const StudyStatus> m_status;
    std::shared_ptr<const Analysis> m_analysis;
    std::shared_ptr<StudyRun> m_run;
    JobPool m_pool;
    JobRunner m_runner{m_pool};
    JobRunner m_opener{m_pool};
    QTimer m_ticker;
};

} // namespace cawpe
