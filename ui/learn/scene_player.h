#pragma once

#include "core/learn/demo_context.h"
#include "ui/jobs/job_runner.h"

#include <QElapsedTimer>

namespace cawpe::lessons {

/// Plays a demonstration in the background: a first scene at once, then better ones as repeats come in.
class ScenePlayer : public QObject {
    Q_OBJECT
public:
    explicit ScenePlayer(JobPool& pool);

    void show(const DemoInput& input);
    /// Stops, and forgets the scene.
    void clear();

    /// Null until one comes. For half a second it may still answer an earlier input, so that a drag does not flicker.
    const Scene* scene() const { return m_scene ? &*m_scene : nullptr; }
    bool isCurrent() const { return m_scene && m_played == m_wanted; }
    bool isBusy() const { return m_runner.isRunning(); }
    /// Why the input could not be played.
    const QString& error() const { return m_error; }

signals:
    void changed();

private:
    void startPass();

    JobRunner m_runner;
    const std::shared_ptr<DemoCache> m_cache = std::make_shared<DemoCache>();
    DemoInput m_wanted{};
    DemoInput m_played{};
    std::optional<Scene> m_scene;
    QString m_error;
    /// Valid while an input's first pass runs.
    QElapsedTimer m_firstPass;
    QTimer m_expiry;
};

} // namespace cawpe::lessons
