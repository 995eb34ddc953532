#include "core/learn/demos/diagram.h"

namespace cawpe::lessons {

Diagram::Box Diagram::add(const Box& box, const QString& text, Ink ink)
{
    constexpr double LinePitch = 0.05;
    m_panel.marks.emplace_back(Band{.ink = ink,
                                    .x = {box.centre.x() - box.width / 2, box.centre.x() + box.width / 2},
                                    .low = {box.top().y(), box.top().y()},
                                    .high = {box.bottom().y(), box.bottom().y()}});
    const QStringList lines = text.split('\n', Qt::SkipEmptyParts);
    for (int line = 0; line < lines.size(); ++line)
        write(box.centre + QPointF(0, LinePitch * (line - double(lines.size() - 1) / 2)), lines[line], {Ink::Strong});
    return box;
}

void Diagram::link(QPointF from, QPointF to, Ink ink)
{
    m_panel.marks.emplace_back(Line{.ink = ink, .x = {from.x(), to.x()}, .y = {from.y(), to.y()}, .width = 1.5});
    m_panel.marks.emplace_back(Points{.points = {{.x = float(to.x()), .y = float(to.y()), .ink = ink, .size = 3}}});
}

void Diagram::write(QPointF at, const QString& text, Ink ink, Qt::Alignment side)
{
    m_panel.marks.emplace_back(Note{.x = at.x(), .y = at.y(), .text = text, .ink = ink, .side = side});
}

} // namespace cawpe::lessons
