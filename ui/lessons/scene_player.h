#pragma once

#include "core/lessons/stage.h"
#include "ui/session/job_runner.h"

#include <QElapsedTimer>

namespace cawpe::lessons {

/// Plays a cue in the background: a first scene at once, then better ones as repeats come in.
class ScenePlayer : public QObject {
    Q_OBJECT
public:
    explicit ScenePlayer(JobPool& pool);

    void show(const Cue& cue);
    /// Stops, and forgets the scene.
    void clear();

    /// Null until one comes. For half a second it may still answer an earlier cue, so that a drag does not flicker.
    const Scene* scene() const { return m_scene ? &*m_scene : nullptr; }
    bool isCurrent() const { return m_scene && m_played == m_wanted; }
    bool isBusy() const { return m_runner.isRunning(); }
    /// Why the cue could not be played.
    const QString& error() const { return m_error; }

signals:
    void changed();

private:
    void startPass();

    JobRunner m_runner;
    const std::shared_ptr<Memo> m_memo = std::make_shared<Memo>();
    Cue m_wanted{};
    Cue m_played{};
    std::optional<Scene> m_scene;
    QString m_error;
    /// Valid while a cue's first pass runs.
    QElapsedTimer m_firstPass;
    QTimer m_expiry;
};

} // namespace cawpe::lessons
