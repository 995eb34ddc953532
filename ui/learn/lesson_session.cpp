#include "ui/learn/lesson_session.h"

#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

// In milliseconds: the whole run of a played slider, and the limits on each of its stops.
constexpr int PlayMilliseconds = 12'000;
constexpr int ShortestStop = 200;
constexpr int LongestStop = 1500;

} // namespace

LessonSession::LessonSession(JobPool& pool) : m_player(pool)
{
    connect(&m_player, &ScenePlayer::changed, this, &LessonSession::update);
    m_playTimer.callOnTimeout(this, &LessonSession::playNextStop);
}

void LessonSession::open(Lesson lesson, int step)
{
    m_lesson = std::move(lesson);
    m_states.clear();
    for (const Step& one : m_lesson.steps)
        m_states.push_back({one.settings});
    m_seed = 0;
    m_usesOwn = false;
    goTo(step);
}

void LessonSession::close()
{
    m_playTimer.stop();
    m_player.clear();
    m_lesson = {};
}

void LessonSession::goTo(int step)
{
    m_index = std::clamp(step, 0, int(m_states.size()) - 1);
    ++m_visit;
    m_playTimer.stop();
    m_player.clear();
    update();
}

void LessonSession::nextStep()
{
    if (m_index + 1 < std::ssize(m_states))
        goTo(m_index + 1);
    else
        emit finished();
}

void LessonSession::advance()
{
    if (!isRevealed())
        answer(-1);
    else if (state().task >= 0 && !state().isSolved)
        solve(state().task);
    else if (state().task + 1 < std::ssize(step().tasks))
        pose(state().task + 1);
    else
        nextStep();
}

void LessonSession::retreat()
{
    if (state().isSolved) {
        pose(state().task);
    } else if (state().task > 0) {
        solve(state().task - 1);
    } else if (state().task == 0) {
        pose(-1);
    } else if (state().answer) {
        m_playTimer.stop();
        state() = {.settings = step().settings};
        update();
    } else if (m_index > 0) {
        goTo(m_index - 1);
    }
}

Facts LessonSession::facts() const
{
    return m_player.scene() ? m_player.scene()->facts : step().demo->factsOf(settings());
}

std::vector<Chart> LessonSession::charts() const
{
    if (const Scene* scene = m_player.scene())
        return step().charts(*scene, isRevealed());
    return {step().figures.size(),
            {.message = m_player.error().isEmpty() ? tr("Fitting the first models…") : m_player.error()}};
}

void LessonSession::set(const QString& key, const QString& value)
{
    m_playTimer.stop();
    state().settings[key] = value;
    state().showsSolution = false;
    update();
}

void LessonSession::togglePlay()
{
    if (isPlaying()) {
        m_playTimer.stop();
    } else {
        const Control& control = step().demo->control(step().played);
        set(step().played, exactNumber(control.stops.front()));
        m_playTimer.start(std::clamp(PlayMilliseconds / int(control.stops.size()), ShortestStop, LongestStop));
    }
    emit changed();
}

void LessonSession::playNextStop()
{
    if (!m_player.isCurrent() && m_player.isBusy())
        return;
    const Control& control = step().demo->control(step().played);
    const int next = control.nearestStop(settings()[step().played].toDouble()) + 1;
    if (next + 1 >= std::ssize(control.stops))
        m_playTimer.stop();
    state().settings[step().played] = exactNumber(control.stops[next]);
    update();
}

void LessonSession::drag(int figure, Touch touch)
{
    const Scene* scene = m_player.scene();
    if (!scene || !isRevealed() || !scene->figures[step().figures[figure]].drag)
        return;
    const QMap<QString, double> wanted = scene->figures[step().figures[figure]].drag(touch);
    for (auto value = wanted.begin(); value != wanted.end(); ++value) {
        const Control& control = step().demo->control(value.key());
        set(value.key(), exactNumber(control.stops[control.nearestStop(*value)]));
    }
}

void LessonSession::resetControls()
{
    pose(state().task);
}

void LessonSession::pose(int task)
{
    m_playTimer.stop();
    state().settings = step().settings;
    state().task = task;
    state().isSolved = state().showsSolution = false;
    update();
}

void LessonSession::drawAgain()
{
    ++m_seed;
    update();
}

void LessonSession::offerData(DatasetPtr data)
{
    if (std::exchange(m_offered, data) != data && isOpen())
        update();
}

void LessonSession::useOwnData(bool uses)
{
    m_usesOwn = uses;
    update();
}

void LessonSession::answer(int index)
{
    if (isRevealed() || index >= std::ssize(step().prediction->answers))
        return;
    state().answer = index;
    state().asked = input();
    update();
}

Facts LessonSession::questionFacts() const
{
    return isRevealed() ? state().askedFacts.value_or(step().demo->factsOf(step().settings)) : facts();
}

int LessonSession::rightAnswer() const
{
    return state().askedFacts ? step().prediction->rightAnswer(*state().askedFacts) : -1;
}

void LessonSession::returnToQuestion()
{
    m_seed = state().asked.seed;
    m_usesOwn = state().asked.ownData != step().data;
    state().settings = step().settings;
    state().asked = input(); // Explore's data may have changed since.
    pose(-1);
}

bool LessonSession::isMetNow(int task) const
{
    return isRevealed() && m_player.scene() && step().tasks[task].goal.holds(facts());
}

void LessonSession::solve(int task)
{
    state().settings = step().settings;
    state().settings.insert(step().tasks[task].solution);
    state().task = task;
    state().isSolved = state().showsSolution = true;
    m_playTimer.stop();
    m_usesOwn = m_usesOwn && !step().tasks[task].solution.contains("data");
    update();
}

DemoInput LessonSession::input() const
{
    DemoInput input = step().input(m_seed, settings());
    if (usesOwnData())
        input.ownData = m_offered;
    return input;
}

void LessonSession::update()
{
    m_player.show(input());
    if (m_player.isCurrent()) {
        if (state().answer && showsQuestion())
            state().askedFacts = facts();
        for (int task = 0; task < std::ssize(step().tasks); ++task) {
            if (!isMetNow(task))
                continue;
            state().isSolved |= task == state().task;
            if (!state().showsSolution && !isPlaying() && state().done.insert(task).second)
                emit taskDone(task);
        }
    }
    emit changed();
}

} // namespace cawpe::lessons
