#pragma once

#include "core/learn/demo_context.h"

namespace cawpe::lessons {

/// Markdown that may quote facts, and that may apply only to some results.
struct Paragraph {
    enum class When {
        Always,
        If,
        Else, ///< Applies if none of the If paragraphs directly before it does.
    };

    QString markdown;
    When when = When::Always;
    Condition condition;
};

using Passage = std::vector<Paragraph>;

/// What a student predicts before a step shows its result.
struct Question {
    QString question;
    /// The first that applies is right. One with no condition is never right.
    Passage answers;
    Passage explanation;

    /// -1 if none is.
    int rightAnswer(const Facts& facts) const;
};

/// Something to try with the controls.
struct Task {
    QString instruction;
    Condition goal;
    /// Applied to the step's opening settings, these reach the goal.
    ControlValues solution;
    Passage feedback;
    int solutionLine = 0;
};

/// One screen of a lesson.
struct Step {
    QString title;
    const Demo* demo = &noDemo();
    /// Where every control stands when the step opens.
    ControlValues settings;
    /// The keys of the controls on show.
    QStringList controls;
    /// Indices into Demo::figures.
    std::vector<int> figures;
    Passage text;
    std::optional<Question> prediction;
    std::vector<Task> tasks;
    /// The key of the slider that a play button runs through, if there is one.
    QString played;
    /// The lesson's own, which stand in for the demonstration's. Either may be empty.
    DatasetPtr data;
    std::vector<Recipe> members;

    /// The step as it opens, but for `changes`.
    DemoInput input(std::uint64_t seed, const ControlValues& changes = {}) const;
    /// True for a control that the lesson's own data or members replace.
    bool fixes(const QString& key) const { return (key == "data" && data) || (key == "learners" && !members.empty()); }
    /// Its figures in `scene`. Until they are revealed, they hide the answer to its question.
    std::vector<Chart> charts(const Scene& scene, bool isRevealed) const;
};

/// A lesson file, parsed.
struct Lesson {
    QString id;
    QString title;
    /// What the lesson answers.
    QString question;
    std::vector<Step> steps;
};

/// Reads the format of docs/lessons.md. Throws InputError with `name`, the line and the cause.
/// The files that it names are in `folder`. With none, it can name no data.
Lesson parseLesson(const QString& text, const QString& name, const QString& folder = {});
/// A sentence for each task whose solution does not reach its goal.
QStringList missedGoals(const Lesson& lesson, std::uint64_t seed, const std::stop_token& stop = {});
/// The paragraphs that apply, with their facts filled in, as Markdown.
QString narrate(const Passage& passage, const Facts& facts);

} // namespace cawpe::lessons
