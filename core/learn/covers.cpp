#include "core/learn/covers.h"

namespace cawpe::lessons {
namespace {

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

Chart coverOf(const Lesson& lesson, const std::stop_token& stop)
{
    const Step& step = lesson.steps.front();
    return cover(step.input(0), step.figures.front(), stop);
}

Chart sandboxCover(const std::stop_token& stop)
{
    const Demo& demo = findDemo("regions");
    return cover({&demo, {{"shape", "blobs"}}}, int(demo.figures.indexOf("members")), stop);
}

} // namespace cawpe::lessons
