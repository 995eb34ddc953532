#include "ui/learn/step_text.h"

#include "core/support/text.h"
#include "ui/learn/prose.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layout.h"

namespace cawpe::lessons {

StepText::StepText(LessonSession& session, bool oneBeat) : m_session(session), m_oneBeat(oneBeat), m_text(new Prose)
{
    QVBoxLayout* all = column({wrappedLabel(session.step().title, "figure"), m_text}, 12, {20, 14, 18, 10});
    setLayout(all);
    if (session.step().prediction)
        all->addWidget(m_prediction = buildPrediction());
    for (int task = 0; task < std::ssize(session.step().tasks); ++task)
        all->addWidget(buildTask(task));
    all->addStretch(1);
}

QWidget* StepText::buildPrediction()
{
    m_question = new Prose("strong");
    QVBoxLayout* box = column({label(tr("PREDICT"), "section"), m_question}, 6, {13, 10, 13, 10});
    for (int index = 0; index < std::ssize(m_session.step().prediction->answers); ++index) {
        auto* text = new Prose("small");
        auto* choice = new PanelButton(row({label(QString::number(index + 1), "quiet"), {text, 1}}, 10, {11, 6, 10, 7}),
                                       [this, index] { m_session.answer(index); });
        choice->setObjectName(fill("answer-%1", index + 1));
        m_answers.push_back({choice, text});
        box->addWidget(choice);
    }
    m_skip = button(
        tr("Just show me"), [this] { m_session.answer(-1); }, "flat");
    m_verdict = new Prose(m_oneBeat ? "body" : "small");
    m_verdict->setObjectName("verdict");
    m_explanation = new Prose(m_oneBeat ? "body" : "small");
    m_return = button(
        tr("Back to this picture and its explanation"), [this] { m_session.returnToQuestion(); }, "flat");
    box->addWidget(m_skip, 0, Qt::AlignRight);
    box->addWidget(m_verdict);
    box->addWidget(m_explanation);
    box->addWidget(m_return, 0, Qt::AlignRight);
    return frame(box, "info");
}

QWidget* StepText::buildTask(int task)
{
    TaskRow made{.mark = label({}, "section"),
                 .instruction = new Prose(m_oneBeat ? "strong" : "task"),
                 .solve = button(
                     tr("Show me"), [this, task] { m_session.solve(task); }, "flat"),
                 .feedback = new Prose(m_oneBeat ? "body" : "small")};
    made.solve->setObjectName(fill("solve-%1", task + 1));
    made.feedback->setObjectName(fill("feedback-%1", task + 1));
    made.box = frame(
        column({row({made.mark, Stretch(), made.solve}), made.instruction, made.feedback}, 4, {13, 5, 8, 10}), "card");
    m_tasks.push_back(made);
    return made.box;
}

void StepText::refresh()
{
    const Step& step = m_session.step();
    const Facts facts = m_session.facts();
    const int current = m_session.currentTask();
    const bool isPastText = current >= 0 || (step.prediction && m_session.isRevealed());
    // Text that leads up to a question keeps to that question, whatever the controls do afterwards.
    const QString text = narrate(step.text, step.prediction ? m_session.questionFacts() : facts);
    // A lecture moves on from the text, but the class still needs its formulas.
    m_text->setMarkdown(m_oneBeat && isPastText ? text.split("\n\n").filter("$$").join("\n\n") : text);
    if (m_prediction) {
        m_prediction->setVisible(!m_oneBeat || current < 0);
        refreshPrediction();
    }
    for (int task = 0; task < std::ssize(m_tasks); ++task) {
        const TaskRow& shown = m_tasks[task];
        const bool isMet = m_session.isMetNow(task);
        shown.box->setVisible(m_oneBeat ? task == current : m_session.isRevealed());
        shown.mark->setText(m_session.isDone(task) ? tr("✓ DONE") : tr("TRY"));
        shown.instruction->setMarkdown(quoteFacts(step.tasks[task].instruction, facts));
        shown.feedback->setMarkdown(isMet ? narrate(step.tasks[task].feedback, facts) : QString());
    }
}

void StepText::refreshPrediction()
{
    const Question& prediction = *m_session.step().prediction;
    const Facts facts = m_session.questionFacts();
    const bool isRevealed = m_session.isRevealed();
    m_question->setMarkdown(quoteFacts(prediction.question, facts));
    for (std::size_t i = 0; i < m_answers.size(); ++i) {
        m_answers[i].text->setMarkdown(quoteFacts(prediction.answers[i].markdown, facts));
        m_answers[i].button->setAccessibleName(m_answers[i].text->accessibleName());
        m_answers[i].button->setVisible(!isRevealed);
    }
    m_skip->setVisible(!isRevealed && !m_oneBeat);
    m_verdict->setMarkdown(isRevealed ? verdict(facts) : QString());
    const bool explains = isRevealed && m_session.showsQuestion() && m_session.player().scene();
    m_explanation->setMarkdown(explains ? narrate(prediction.explanation, facts) : QString());
    m_return->setVisible(!m_session.showsQuestion());
}

QString StepText::verdict(const Facts& facts) const
{
    const auto said = [&](int answer) {
        return quoteFacts(m_session.step().prediction->answers[answer].markdown, facts);
    };
    const int given = m_session.givenAnswer();
    const int right = m_session.rightAnswer();
    if (right < 0)
        return given < 0 ? QString() : fill(tr("You said: %1."), said(given));
    if (given == right)
        return fill(tr("**✓ Yes.** %1."), said(right));
    if (given < 0)
        return fill(tr("**Answer:** %1."), said(right));
    return fill(tr("You said “%1”.\n\n**Answer:** %2."), said(given), said(right));
}

QWidget* StepText::focusOfAttention() const
{
    for (auto task = m_tasks.rbegin(); task != m_tasks.rend(); ++task) {
        if (!task->feedback->markdown().isEmpty())
            return task->box;
    }
    return m_session.isRevealed() ? m_prediction : nullptr;
}

} // namespace cawpe::lessons
