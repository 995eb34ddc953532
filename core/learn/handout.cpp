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

Handout handoutOf(const Lesson& lesson, std::uint64_t seed)
{
    Handout handout;
    DemoCache cache;
    QStringList notes{"# " + lesson.title, lesson.question};
    for (int number = 1; const Step& step : lesson.steps) {
        const Scene scene = play(openingInput(step, seed), cache);
        notes << "## " + step.title << narrate(step.text, scene.facts);
        for (const int figure : step.figures) {
            const QString name = fill("%1-%2-%3", lesson.id, number, step.demo->figures[figure]);
            handout.figures.emplace_back(name, scene.figures[figure].chart);
            notes << fill("![%1](<%2.png>)", step.demo->figures[figure], name);
        }
        if (step.prediction)
            notes << predictionNotes(*step.prediction, scene.facts);
        ++number;
    }
    notes.removeAll(QString());
    handout.notes = notes.join("\n\n") + '\n';
    return handout;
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
