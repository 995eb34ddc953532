#include "core/learn/handout.h"

#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

constexpr double FigureHeight = 0.5;

QStringList questionText(const Question& prediction, const Facts& facts, Answers answers)
{
    const bool isShown = answers == Answers::Shown;
    QStringList choices;
    for (const Paragraph& answer : prediction.answers) {
        const bool isTicked = isShown && choices.size() == prediction.rightAnswer(facts);
        choices << (isTicked ? "- [x] " : "- [ ] ") + quoteFacts(answer.markdown, facts).simplified();
    }
    return {fill(tr("**Predict:** %1"), quoteFacts(prediction.question, facts)) + '\n' + choices.join('\n'),
            isShown ? narrate(prediction.explanation, facts) : QString()};
}

QString solutionText(const Step& step, const Task& task, const Facts& solved)
{
    QStringList settings;
    for (const QString& key : task.solution.keys())
        settings << fill("%1 = {%2}", step.demo->control(key).param.label, key);
    return quoteFacts(fill("*%1.* ", settings.join(", ")), solved) + narrate(task.feedback, solved);
}

} // namespace

Report handoutOf(const Lesson& lesson, std::uint64_t seed, Answers answers, const Progress& progress)
{
    Report handout{.title = lesson.title};
    const auto say = [&handout](const QString& markdown) {
        for (const QString& paragraph : markdown.split("\n\n", Qt::SkipEmptyParts))
            handout.blocks.emplace_back(Report::Paragraph{.text = paragraph, .style = Report::Paragraph::Markdown});
    };
    DemoCache cache;
    const auto played = [&](const DemoInput& input) {
        return play(input, cache, QDeadlineTimer::Forever, progress.stopToken());
    };
    say(lesson.question);
    for (int index = 0; const Step& step : lesson.steps) {
        progress.report(double(index++) / double(lesson.steps.size()));
        const Scene scene = played(step.input(seed));
        handout.blocks.emplace_back(Report::Heading{step.title});
        say(narrate(step.text, scene.facts));
        for (int i = 0; const Chart& chart : step.charts(scene, answers == Answers::Shown || !step.prediction))
            handout.blocks.emplace_back(
                Report::Figure{.id = fill("%1-%2-%3", lesson.id, index, step.demo->figures[step.figures[i++]]),
                               .chart = chart,
                               .height = FigureHeight});
        if (step.prediction)
            std::ranges::for_each(questionText(*step.prediction, scene.facts, answers), say);
        for (const Task& task : step.tasks) {
            say(fill(tr("**Try:** %1"), quoteFacts(task.instruction, scene.facts)));
            if (answers == Answers::Shown)
                say(solutionText(step, task, played(step.input(seed, task.solution)).facts));
        }
    }
    return handout;
}

QString notesOf(const Report& handout)
{
    QStringList notes{"# " + handout.title};
    for (const Report::Block& block : handout.blocks) {
        if (const auto* heading = std::get_if<Report::Heading>(&block))
            notes << "## " + heading->text;
        else if (const auto* paragraph = std::get_if<Report::Paragraph>(&block))
            notes << paragraph->text;
        else if (const auto* figure = std::get_if<Report::Figure>(&block))
            notes << fill("![%1](<%1.png>)", figure->id);
    }
    return notes.join("\n\n") + '\n';
}

} // namespace cawpe::lessons
