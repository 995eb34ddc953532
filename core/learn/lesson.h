#pragma once

#include "core/learn/demo.h"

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
};

struct Step {
    QString title;
    const Demo* demo = nullptr;
    /// Where every control stands when the step opens.
    ControlValues settings;
    /// The keys of the controls on show.
    QStringList controls;
    /// Indices into Demo::figures.
    std::vector<int> figures;
    Passage text;
    std::optional<Question> prediction;
    std::vector<Task> tasks;
};

struct Lesson {
    QString id;
    QString title;
    /// What the lesson answers.
    QString question;
    std::vector<Step> steps;
};

/// Reads the format of docs/lessons.md. Throws InputError with `name`, the line and the cause.
Lesson parseLesson(const QString& text, const QString& name);
/// The paragraphs that apply, with their facts filled in, as Markdown.
QString narrate(const Passage& passage, const Facts& facts);

} // namespace cawpe::lessons
