#include "core/charts/for_print.h"

#include "core/charts/region_numbers.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <algorithm>

namespace cawpe {
namespace {

/// The names of a larger matrix would take the room that its cells need.
constexpr int MostNamedRows = 10;
/// Names this short are as good as numbers.
constexpr int LongestShortName = 3;
/// A longer name is written in full only once, and in short wherever else it stands.
constexpr int LongestRepeatedName = 16;
constexpr int MostParts = 26;

QString sentence(const QString& text)
{
    return text.isEmpty() || text.endsWith('.') || text.endsWith('?') ? text : text + '.';
}

bool areLong(const QStringList& names)
{
    return std::ranges::any_of(names, [](const QString& name) { return name.size() > LongestRepeatedName; });
}

/// Each name's first word, if these are short and tell the names apart. Otherwise none.
QStringList firstWords(const QStringList& names)
{
    QStringList words;
    for (const QString& name : names)
        words << name.section(' ', 0, 0, QString::SectionSkipEmpty);
    return areLong(words) || words.removeDuplicates() > 0 ? QStringList() : words;
}

/// The rows keep their names, and the columns get a first word or the row's number.
void shortenColumnNames(Panel& panel, const QStringList& shared)
{
    const QStringList words = firstWords(shared);
    for (QString& name : panel.x.categories) {
        if (const qsizetype i = shared.indexOf(name); i >= 0)
            name = words.value(i, QString::number(i + 1));
    }
    for (QString& name : panel.y.categories) {
        if (words.isEmpty() && shared.contains(name))
            name = fill("%1 (%2)", name, shared.indexOf(name) + 1);
    }
}

/// A bar's label needs only the first word of a name that the legend has in full.
void shortenBarLabels(Chart& chart)
{
    QStringList names;
    for (const LegendEntry& entry : chart.legend)
        names << entry.name;
    const QStringList words = areLong(names) ? firstWords(names) : QStringList();
    for (Mark& mark : chart.panels.front().marks) {
        auto* bars = std::get_if<Bars>(&mark);
        for (int i = 0; bars && i < words.size(); ++i) {
            for (Bar& bar : bars->bars)
                bar.label.replace(names[i], words[i]);
        }
    }
}

/// Names on both axes become numbers, and those on one axis, such as a margin's, become initials.
void numberMatrix(Chart& chart)
{
    Panel& panel = chart.panels.front();
    QStringList shared = panel.y.categories;
    shared.removeIf([&](const QString& name) { return !panel.x.categories.contains(name); });
    if (shared.size() <= MostNamedRows) {
        if (areLong(shared))
            shortenColumnNames(panel, shared);
        return;
    }
    const bool areShort =
        std::ranges::all_of(shared, [](const QString& name) { return name.size() <= LongestShortName; });
    for (int i = 0; i < shared.size() && !areShort; ++i)
        chart.key << fill("%1 %2", i + 1, shared[i]);
    for (Axis* axis : {&panel.y, &panel.x}) {
        for (QString& name : axis->categories) {
            if (!shared.contains(name)) {
                chart.key << fill("%1 %2", name.left(1), name);
                name = name.left(1);
            } else if (!areShort) {
                name = QString::number(shared.indexOf(name) + 1);
            }
        }
    }
}

} // namespace

Chart inPaperStyle(Chart chart)
{
    const QString lead = chart.caption.isEmpty() ? chart.title : chart.caption;
    chart.caption =
        QStringList{sentence(lead), sentence(chart.subtitle), sentence(chart.source)}.join(' ').simplified();
    chart.title = chart.subtitle = QString();
    return chart;
}

Chart forPrint(Chart chart)
{
    for (Panel& panel : chart.panels) {
        if (panel.x.hasSpareRoom)
            panel.x.max = NAN;
    }
    numberRegions(chart);
    if (chart.panels.size() == 1) {
        numberMatrix(chart);
        shortenBarLabels(chart);
    }
    return chart;
}

Chart lettered(std::vector<Chart> charts)
{
    if (charts.size() == 1)
        return charts.front();
    if (charts.size() > MostParts)
        throw InputError(fill(tr("A figure can have at most %1 panels."), MostParts));
    const QString source = sentence(charts.front().source);
    const bool sharesSource =
        std::ranges::all_of(charts, [&](const Chart& chart) { return chart.caption.endsWith(source); });
    QStringList captions;
    for (char letter = 'a'; Chart & chart : charts) {
        const QString label = fill("(%1)", QString(QChar(letter++)));
        captions << label << (sharesSource ? chart.caption.chopped(source.size()) : chart.caption);
        chart.title = QStringList{label, chart.title}.join(' ').trimmed();
    }
    if (sharesSource)
        captions << source;
    return {.caption = captions.join(' ').simplified(), .parts = std::move(charts)};
}

} // namespace cawpe
