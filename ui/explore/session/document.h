#pragma once

#include "core/support/files.h"
#include "ui/explore/session/recovery.h"
#include "ui/explore/session/session.h"
#include "ui/widgets/read_remedies.h"

namespace cawpe {

/// Something that could not be opened or saved. What was open stays open.
struct Problem {
    QString text;
    /// Set if a file could not be read. `retry` then reads it again with other options.
    std::exception_ptr failure;
    ReadAgain retry;
};

/// Brings files into the Session and saves it, off the window's thread.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(Session& session);

    Session& session() const { return m_session; }

    /// Asked before unsaved work is replaced. It calls `proceed` if and when the user agrees.
    std::function<void(const std::function<void()>& proceed)> confirmDiscard = [](const auto& proceed) { proceed(); };

    /// A data file, a bundled example or a project. New data keeps the present members.
    void open(const QString& path, const ReadOptions& options = {});
    void paste(const QString& text, const ReadOptions& options = {});
    void openDataset(const Dataset& data, const std::optional<Experiment>& experiment = {});
    void openPredictions(const PredictionSet& set);
    /// Opens what `read` gives on a worker. `what` names it meanwhile.
    void replaceWith(const QString& what, std::function<Project(const Progress&)> read,
                     const std::function<void()>& onOpened = {}, ReadAgain retry = {});
    /// Opens a Recovery copy as unsaved work.
    void restore(const QString& path);
    /// These two can be undone.
    void reread(const ReadOptions& options);
    void setTestFile(const QString& path);
    void save(const QString& path, const std::function<void()>& then = {});

    /// Empty until the work has been saved, unless it was opened from a project.
    const QString& projectPath() const { return m_projectPath; }
    /// That file as it was last read or written here.
    const FileStamp& stamp() const { return m_stamp; }
    QString name() const;
    bool isModified() const;
    bool isSaving() const { return m_saving.isRunning(); }
    const Problem& problem() const { return m_problem; }
    /// Empty text dismisses the problem.
    void report(Problem problem);
    Activity activity() const;
    /// Stops reading. A save always finishes, but without the models that were still to be fitted.
    void stop();

signals:
    void changed();
    /// Other data has replaced what was open.
    void opened();

private:
    void readSource(Source RunSpec::*source, const Source& wanted);
    JobRunner::OnFailure reporter(ReadAgain retry = {});
    Experiment inheritedExperiment() const;
    void markSaved(const Project& project);
    void keepUnsavedWork();

    Session& m_session;
    JobRunner m_reading;
    JobRunner m_saving;
    std::stop_source m_stopStoring;
    Recovery m_recovery;
    QTimer m_quietTimer;
    QString m_readingName;
    QString m_projectPath;
    FileStamp m_stamp;
    /// What the file on disk gives. None if the work has no file at all.
    std::optional<RunSpec> m_saved = RunSpec();
    QStringList m_savedMembers;
    EditsByChart m_savedFigures;
    Problem m_problem;
};

} // namespace cawpe
