#include "core/charts/editing.h"

#include "core/support/matrix.h"

#include <algorithm>

namespace cawpe {
namespace {

std::optional<LegendEntry> entryOf(const Mark& mark)
{
    if (const auto* line = std::get_if<Line>(&mark))
        return LegendEntry{line->name, line->ink, line->dashed ? LegendEntry::Dashes : LegendEntry::Stroke, line->width,
                           line->note};
    if (const auto* band = std::get_if<Band>(&mark))
        return LegendEntry{band->name, band->ink};
    if (const auto* bars = std::get_if<Bars>(&mark); bars && !bars->bars.empty())
        return LegendEntry{bars->name, bars->bars.front().ink, bars->asDots ? LegendEntry::Dot : LegendEntry::Swatch};
    if (const auto* points = std::get_if<Points>(&mark); points && !points->points.empty())
        return LegendEntry{points->name, points->points.front().ink, LegendEntry::Dot};
    return {};
}

/// Applies one series' edits to the marks that belong to it.
class SeriesEditor {
public:
    /// A series that no mark names is known by its ink alone.
    SeriesEditor(const Chart& chart, LegendEntry entry, SeriesEdits edits)
        : m_entry(std::move(entry)), m_edits(std::move(edits)),
          m_isKnownByInk(std::ranges::count(chart.legend, m_entry.name, &LegendEntry::name) > 0)
    {
    }

    bool wouldHideAnyOf(const Mark& mark) const
    {
        const auto ownsAny = [this](const QString& name, const auto& items) {
            return std::ranges::any_of(items, [&](const auto& item) { return owns(name, item.ink); });
        };
        if (const auto* bars = std::get_if<Bars>(&mark))
            return ownsAny(bars->name, bars->bars);
        if (const auto* points = std::get_if<Points>(&mark))
            return ownsAny(points->name, points->points);
        const std::optional<LegendEntry> entry = entryOf(mark);
        return entry && owns(entry->name, entry->ink);
    }

    /// These return whether the whole mark is hidden.
    bool operator()(Line& line) const { return edit(line.name, line.ink); }
    bool operator()(Band& band) const { return edit(band.name, band.ink); }
    bool operator()(LegendEntry& entry) const { return entry.name == m_entry.name && edit(entry.name, entry.ink); }
    bool operator()(Bars& bars) const { return editEach(bars.name, bars.bars); }
    bool operator()(Points& points) const
    {
        if (m_edits.isHidden && points.tip) {
            // A tip is asked for by the point's place in the list, which hiding others changes.
            std::vector<int> places = indices(int(points.points.size()));
            std::erase_if(places, [&](int i) { return owns(points.name, points.points[i].ink); });
            points.tip = [tip = points.tip, places](int i) { return tip(places[i]); };
        }
        return editEach(points.name, points.points);
    }
    bool operator()(Raster& raster) const
    {
        for (Ink& ink : raster.inks) {
            if (owns({}, ink))
                recolour(ink);
        }
        return false;
    }
    bool operator()(auto& /*mark*/) const { return false; }

private:
    bool owns(const QString& name, Ink ink) const
    {
        return name.isEmpty() ? m_isKnownByInk && ink.role == m_entry.ink.role && ink.index == m_entry.ink.index
                              : name == m_entry.name;
    }

    void recolour(Ink& ink) const
    {
        constexpr int Hexadecimal = 16;
        bool isColour = false;
        const int rgb = m_edits.colour.mid(1).toInt(&isColour, Hexadecimal);
        if (isColour)
            ink = {Ink::Chosen, rgb, ink.opacity};
    }

    void rename(QString& name) const
    {
        if (name == m_entry.name && !m_edits.name.isEmpty())
            name = m_edits.name;
    }

    bool edit(QString& name, Ink& ink) const
    {
        if (!owns(name, ink))
            return false;
        recolour(ink);
        rename(name);
        return m_edits.isHidden;
    }

    bool editEach(QString& name, auto& items) const
    {
        std::erase_if(items, [&](const auto& item) { return m_edits.isHidden && owns(name, item.ink); });
        for (auto& item : items) {
            if (owns(name, item.ink))
                recolour(item.ink);
        }
        rename(name);
        return false;
    }

    LegendEntry m_entry;
    SeriesEdits m_edits;
    bool m_isKnownByInk;
};

/// Edits the items, and removes those that are hidden.
template <typename Item>
void editAll(std::vector<Item>& items, const auto& edit)
{
    std::vector<Item> kept;
    for (Item& item : items) {
        if (!edit(item))
            kept.push_back(std::move(item));
    }
    items = std::move(kept);
}

void editSeries(Chart& chart, const std::map<QString, SeriesEdits>& series)
{
    // Names change last and through a mark of their own, so that two series may swap names.
    const QString pending(QChar::ObjectReplacementCharacter);
    const auto apply = [&chart](const LegendEntry& entry, const SeriesEdits& edits) {
        const SeriesEditor editor(chart, entry, edits);
        for (Panel& panel : chart.panels)
            editAll(panel.marks, [&](Mark& mark) { return std::visit(editor, mark); });
        editAll(chart.legend, editor);
    };
    for (const LegendEntry& entry : legendOf(chart)) {
        const auto found = series.find(entry.name);
        if (found == series.end())
            continue;
        SeriesEdits edits = found->second;
        edits.name = pending + (edits.name.isEmpty() ? entry.name : edits.name);
        apply(entry, edits);
    }
    for (const LegendEntry& entry : legendOf(chart)) {
        if (entry.name.startsWith(pending))
            apply(entry, {.name = entry.name.mid(1)});
    }
}

void editAxis(Chart& chart, Axis Panel::*which, const AxisEdits& edits)
{
    const QString shared = (chart.panels.front().*which).title;
    for (Panel& panel : chart.panels) {
        Axis& axis = panel.*which;
        if (axis.title != shared)
            continue;
        axis.title = edits.title.value_or(shared);
        const double unit = axis.format == Axis::Percent || axis.format == Axis::Points ? 0.01 : 1;
        for (const auto& [limit, wanted] : {std::pair{&axis.min, edits.min}, {&axis.max, edits.max}}) {
            if (takesLimits(axis) && wanted && std::isfinite(*wanted))
                *limit = *wanted * unit;
        }
    }
}

} // namespace

std::vector<LegendEntry> legendOf(const Chart& chart)
{
    std::vector<LegendEntry> entries;
    for (const Panel& panel : chart.panels) {
        for (const Mark& mark : panel.marks) {
            const std::optional<LegendEntry> entry = entryOf(mark);
            if (entry && !entry->name.isEmpty() &&
                std::ranges::find(entries, entry->name, &LegendEntry::name) == entries.end())
                entries.push_back(*entry);
        }
    }
    entries.insert(entries.end(), chart.legend.begin(), chart.legend.end());
    return entries;
}

bool canHide(const Chart& chart, const QString& series)
{
    const std::vector<LegendEntry> entries = legendOf(chart);
    const auto entry = std::ranges::find(entries, series, &LegendEntry::name);
    if (entry == entries.end())
        return false;
    const SeriesEditor editor(chart, *entry, {});
    return std::ranges::any_of(chart.panels, [&](const Panel& panel) {
        return std::ranges::any_of(panel.marks, [&](const Mark& mark) { return editor.wouldHideAnyOf(mark); });
    });
}

bool takesLimits(const Axis& axis)
{
    return axis.categories.isEmpty() && axis.ticks.empty();
}

Chart edited(Chart chart, const FigureEdits& edits)
{
    chart.title = edits.title.value_or(chart.title);
    chart.subtitle = edits.subtitle.value_or(chart.subtitle);
    chart.legendPlace = edits.legend.value_or(chart.legendPlace);
    if (chart.panels.empty())
        return chart;
    editAxis(chart, &Panel::x, edits.x);
    editAxis(chart, &Panel::y, edits.y);
    editSeries(chart, edits.series);
    return chart;
}

} // namespace cawpe
