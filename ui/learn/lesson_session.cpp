#include "ui/learn/lesson_session.h"

#include "core/support/text.h"

namespace cawpe::lessons {

LessonSession::LessonSession(JobPool& pool) : m_player(pool)
{
    connect(&m_player, &ScenePlayer::changed, this, &LessonSession::update);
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
    m_player.clear();
    m_lesson = {};
}

void LessonSession::goTo(int step)
{
    m_index = std::clamp(step, 0, int(m_states.size()) - 1);
    ++m_visit;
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
    else if (state().task + 1 < std::ssize(step().tasks))
        solve(state().task + 1);
    else
        nextStep();
}

void LessonSession::retreat()
{
    if (state().task > 0) {
        solve(state().task - 1);
    } else if (state().task == 0) {
        resetControls();
    } else if (state().answer) {
        state() = {step().settings};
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
    std::vector<Chart> shown;
    for (const int index : step().figures) {
        if (const Scene* scene = m_player.scene()) {
            const SceneChart& figure = scene->figures[index];
            shown.push_back(!isRevealed() && figure.beforeAnswer ? *figure.beforeAnswer : figure.chart);
        } else {
            shown.push_back(
                {.message = m_player.error().isEmpty() ? tr("Fitting the first models…") : m_player.error()});
        }
    }
    return shown;
}

void LessonSession::set(const QString& key, const QString& value)
{
    state().settings[key] = value;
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
    state().settings = step().settings;
    state().task = -1;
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
    m_usesOwn = state().asked.ownData != nullptr;
    state().settings = step().settings;
    state().asked = input(); // Explore's data may have changed since.
    resetControls();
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
    m_usesOwn = m_usesOwn && !step().tasks[task].solution.contains("data");
    update();
}

DemoInput LessonSession::input() const
{
    return {step().demo, settings(), m_seed, usesOwnData() ? m_offered : nullptr};
}

void LessonSession::update()
{
    m_player.show(input());
    if (m_player.isCurrent()) {
        if (state().answer && showsQuestion())
            state().askedFacts = facts();
        for (int task = 0; task < std::ssize(step().tasks); ++task) {
            if (isMetNow(task))
                state().done.insert(task);
        }
    }
    emit changed();
}

} // namespace cawpe::lessons
