#include "ui/learn/scene_player.h"

namespace cawpe::lessons {
namespace {

constexpr int PassMilliseconds = 200;
/// A first pass this young is left to finish. Cancelling each one would freeze the picture for as long as a drag lasts.
constexpr int PatienceMilliseconds = 250;

} // namespace

ScenePlayer::ScenePlayer(JobPool& pool) : m_runner(pool)
{
    m_expiry.setSingleShot(true);
    m_expiry.setInterval(2 * PatienceMilliseconds);
    m_expiry.callOnTimeout(this, [this] {
        if (!m_scene || isCurrent())
            return;
        m_scene.reset();
        emit changed();
    });
}

void ScenePlayer::show(const DemoInput& input)
{
    if (input == m_wanted)
        return;
    if (isCurrent())
        m_expiry.start();
    m_wanted = input;
    m_error.clear();
    if (!isBusy() || !m_firstPass.isValid() || m_firstPass.hasExpired(PatienceMilliseconds))
        startPass();
}

void ScenePlayer::clear()
{
    m_runner.cancel();
    m_wanted = m_played = {};
    m_scene.reset();
    m_error.clear();
}

void ScenePlayer::startPass()
{
    const DemoInput input = m_wanted;
    const int milliseconds = isCurrent() ? PassMilliseconds : 0;
    if (isCurrent())
        m_firstPass.invalidate();
    else
        m_firstPass.start();
    m_runner.start(
        Priority::Interactive,
        [input, milliseconds, cache = m_cache](const Progress& progress) {
            return play(input, *cache, QDeadlineTimer(milliseconds), progress.stopToken());
        },
        [this, input](Scene scene) {
            m_played = input;
            m_scene = std::move(scene);
            m_expiry.start();
            if (!isCurrent() || m_scene->progress < 1)
                startPass();
            emit changed();
        },
        [this, input](const std::exception_ptr& failure) {
            if (input != m_wanted)
                return startPass();
            m_scene.reset();
            m_error = describe(failure);
            emit changed();
        });
}

} // namespace cawpe::lessons
