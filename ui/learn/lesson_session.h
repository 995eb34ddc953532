#pragma once

#include "core/learn/lesson.h"
#include "ui/learn/scene_player.h"

#include <set>

namespace cawpe::lessons {

/// Where a student is in a lesson. The page and the lecture screen both show this.
class LessonSession : public QObject {
    Q_OBJECT
public:
    explicit LessonSession(JobPool& pool);

    void open(Lesson lesson, int step = 0);
    /// Stops all work.
    void close();
    bool isOpen() const { return !m_lesson.steps.empty(); }
    const Lesson& lesson() const { return m_lesson; }
    int stepIndex() const { return m_index; }
    const Step& step() const { return m_lesson.steps[m_index]; }
    /// Rises whenever step() becomes another.
    int visit() const { return m_visit; }
    void goTo(int step);
    /// Past the last step, it emits finished().
    void nextStep();
    /// One beat of a lecture: the answer, then each task and its solution, then the next step.
    void advance();
    void retreat();

    const ScenePlayer& player() const { return m_player; }
    const ControlValues& settings() const { return state().settings; }
    /// What the scene on show found. Before there is one, only the settings.
    Facts facts() const;
    /// The step's figures, without their answers until isRevealed().
    std::vector<Chart> charts() const;
    void set(const QString& key, const QString& value);
    /// `figure` counts among the step's own.
    void drag(int figure, Touch touch);
    void resetControls();
    void drawAgain();
    /// Runs the step's played slider through its stops from the first, or stops it.
    void togglePlay();
    bool isPlaying() const { return m_playTimer.isActive(); }
    std::uint64_t seed() const { return m_seed; }

    /// Explore's dataset, which may be null.
    void offerData(DatasetPtr data);
    const DatasetPtr& offeredData() const { return m_offered; }
    void useOwnData(bool uses);
    bool usesOwnData() const { return m_usesOwn && m_offered && step().demo->takesOwnData(); }

    bool isRevealed() const { return !step().prediction || state().answer.has_value(); }
    /// -1 reveals with no guess.
    void answer(int index);
    int givenAnswer() const { return state().answer.value_or(-1); }
    /// What the question, its answers and its explanation rest on. They stay as they were when it was answered.
    Facts questionFacts() const;
    /// -1 until the result is known.
    int rightAnswer() const;
    /// False once the picture has moved on from the one that the question was about.
    bool showsQuestion() const { return !state().answer || input() == state().asked; }
    void returnToQuestion();

    bool isMetNow(int task) const;
    /// True once the student has met its goal. Being shown the solution does not count.
    bool isDone(int task) const { return state().done.contains(task); }
    void solve(int task);
    /// The thing to try that a lecture has reached, or -1.
    int currentTask() const { return state().task; }

signals:
    void changed();
    void finished();
    void taskDone(int task);

private:
    struct StepState {
        ControlValues settings;
        std::optional<int> answer;
        DemoInput asked{};
        std::optional<Facts> askedFacts;
        std::set<int> done;
        int task = -1;
        bool isSolved = false;
        /// The controls stand where solve() put them.
        bool showsSolution = false;
    };

    StepState& state() { return m_states[m_index]; }
    const StepState& state() const { return m_states[m_index]; }
    DemoInput input() const;
    /// Shows the task, or none for -1, with the controls as the step opened.
    void pose(int task);
    void playNextStop();
    void update();

    ScenePlayer m_player;
    QTimer m_playTimer;
    Lesson m_lesson;
    std::vector<StepState> m_states;
    int m_index = 0;
    int m_visit = 0;
    std::uint64_t m_seed = 0;
    DatasetPtr m_offered;
    bool m_usesOwn = false;
};

} // namespace cawpe::lessons
