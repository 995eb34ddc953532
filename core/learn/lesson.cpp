#include "core/learn/lesson.h"

#include "core/support/text.h"

namespace cawpe::lessons {

int Question::rightAnswer(const Facts& facts) const
{
    const auto right = std::ranges::find_if(answers, [&](const Paragraph& answer) {
        return answer.when != Paragraph::When::Always && answer.condition.holds(facts);
    });
    return right == answers.end() ? -1 : int(right - answers.begin());
}

DemoInput Step::input(std::uint64_t seed, const ControlValues& changes) const
{
    DemoInput changed{.demo = demo, .settings = settings, .seed = seed, .ownData = data, .ownMembers = members};
    changed.settings.insert(changes);
    return changed;
}

std::vector<Chart> Step::charts(const Scene& scene, bool isRevealed) const
{
    std::vector<Chart> shown;
    for (const int index : figures) {
        const SceneChart& figure = scene.figures[index];
        shown.push_back(!isRevealed && figure.beforeAnswer ? *figure.beforeAnswer : figure.chart);
    }
    return shown;
}

QStringList missedGoals(const Lesson& lesson, std::uint64_t seed, const std::stop_token& stop)
{
    QStringList missed;
    DemoCache cache;
    for (const Step& step : lesson.steps) {
        for (const Task& task : step.tasks) {
            const Facts facts = play(step.input(seed, task.solution), cache, QDeadlineTimer::Forever, stop).facts;
            if (!task.goal.holds(facts))
                missed << fill(tr("Line %1: this solution misses its goal, as %2."), task.solutionLine,
                               task.goal.failure(facts));
        }
    }
    return missed;
}

QString narrate(const Passage& passage, const Facts& facts)
{
    QStringList paragraphs;
    bool elseIsBarred = false;
    for (const Paragraph& paragraph : passage) {
        const bool applies = paragraph.when == Paragraph::When::Else ? !elseIsBarred : paragraph.condition.holds(facts);
        if (applies)
            paragraphs << quoteFacts(paragraph.markdown, facts);
        elseIsBarred =
            paragraph.when == Paragraph::When::If && (elseIsBarred || applies || !paragraph.condition.isKnown(facts));
    }
    return paragraphs.join("\n\n");
}

} // namespace cawpe::lessons
