#include "core/learn/handout.h"

#include "core/support/text.h"

namespace cawpe::lessons {
namespace {

QStringList predictionNotes(const Question& prediction, const Facts& facts)
{
    QStringList answers;
    for (const Paragraph& answer : prediction.answers) {
        const bool isRight = answers.size() == prediction.rightAnswer(facts);
        answers << (isRight ? "- [x] " : "- [ ] ") + quoteFacts(answer.markdown, facts).simplified();
    }
    return {"### " + quoteFacts(prediction.question, facts), answers.join('\n'),
            narrate(prediction.explanation, facts)};
}

void removeWords(Panel& panel)
{
    panel.title.clear();
    panel.x.hidden = panel.y.hidden = true;
    std::erase_if(panel.marks, [](const Mark& mark) {
        return std::holds_alternative<Note>(mark) || std::holds_alternative<Rule>(mark);
    });
    for (Mark& mark : panel.marks) {
        std::visit(
            [](auto& any) {
                if constexpr (requires { any.name; })
                    any.name.clear();
            },
            mark);
        if (auto* bars = std::get_if<Bars>(&mark))
            std::ranges::for_each(bars->bars, [](Bar& bar) { bar.label.clear(); });
        if (auto* cells = std::get_if<Cells>(&mark))
            std::ranges::for_each(cells->cells, [](Cell& cell) { cell.label.clear(); });
        if (auto* points = std::get_if<Points>(&mark))
            std::ranges::for_each(points->points, [](Point& point) { point.size *= 0.55F; });
    }
}

Chart cover(const DemoInput& input, int figure, const std::stop_token& stop)
{
    DemoCache cache;
    Chart chart{.panels = play(input, cache, QDeadlineTimer(60), stop).figures[figure].chart.panels};
    chart.panels.resize(std::min<std::size_t>(chart.panels.size(), 2));
    std::ranges::for_each(chart.panels, removeWords);
    return chart;
}

} // namespace

DemoInput openingInput(const Step& step, std::uint64_t seed)
{
    return {step.demo, step.settings, seed};
}

Report handoutOf(const Lesson& lesson, std::uint64_t seed)
{
    Report handout{lesson.title};
    const auto say = [&handout](const QString& markdown) {
        handout.blocks.emplace_back(Report::Paragraph{markdown, Report::Paragraph::Markdown});
    };
    say(lesson.question);
    DemoCache cache;
    for (int number = 1; const Step& step : lesson.steps) {
        const Scene scene = play(openingInput(step, seed), cache);
        handout.blocks.emplace_back(Report::Heading{step.title});
        say(narrate(step.text, scene.facts));
        for (const int figure : step.figures) {
            handout.blocks.emplace_back(Report::Figure{fill("%1-%2-%3", lesson.id, number, step.demo->figures[figure]),
                                                       scene.figures[figure].chart});
        }
        if (step.prediction)
            std::ranges::for_each(predictionNotes(*step.prediction, scene.facts), say);
        ++number;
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
    notes.removeAll(QString());
    return notes.join("\n\n") + '\n';
}

Chart coverOf(const Lesson& lesson, const std::stop_token& stop)
{
    const Step& step = lesson.steps.front();
    return cover(openingInput(step, 0), step.figures.front(), stop);
}

Chart sandboxCover(const std::stop_token& stop)
{
    const Demo& demo = findDemo("regions");
    return cover({&demo, {{"shape", "blobs"}}}, int(demo.figures.indexOf("members")), stop);
}

} // namespace cawpe::lessons
