#include "core/charts/working.h"

#include "core/combiners/weighting.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int Columns = Working::Product + 1;
/// Past this, the lightest members share one row.
constexpr int MostRows = 9;
/// Below this, three decimals would hide a power's size.
constexpr double SmallPower = 0.01;

/// One line of the table. NaN leaves a cell empty.
struct WorkingRow {
    QString name;
    Ink ink;
    std::array<double, Columns> values;
};

WorkingRow sumOf(std::span<const WorkingRow> rows, const QString& name, Ink ink)
{
    WorkingRow sum{.name = name, .ink = ink, .values = {NAN, 0, 0, NAN, 0}};
    for (const WorkingRow& row : rows)
        std::ranges::transform(sum.values, row.values, sum.values.begin(), std::plus());
    return sum;
}

std::vector<WorkingRow> rowsOf(const Working& working)
{
    std::vector<double> scores;
    std::ranges::transform(working.members, std::back_inserter(scores), &Working::Member::score);
    const std::vector<double> weights = cawpeWeights(scores, working.alpha);
    std::vector<WorkingRow> rows;
    for (const Working::Member& member : working.members) {
        const double weight = weights[rows.size()];
        const double power = std::isinf(working.alpha) ? NAN : std::pow(member.score, working.alpha);
        rows.push_back({.name = member.name,
                        .ink = member.ink,
                        .values = {member.score, power, weight, member.probability, weight * member.probability}});
    }
    if (std::ssize(rows) > MostRows) {
        std::ranges::stable_sort(rows, std::greater(),
                                 [](const WorkingRow& row) { return row.values[Working::Weight]; });
        const std::span lightest = std::span(rows).subspan(MostRows - 1);
        rows[MostRows - 1] = sumOf(lightest, fill(tr("%1 others"), lightest.size()), {Ink::Muted});
        rows.resize(MostRows);
    }
    rows.push_back(sumOf(rows, tr("Sum"), {Ink::Muted}));
    return rows;
}

/// In two lines each, so that the table fits a narrow card.
std::vector<Mark> headsOf(const Working& working)
{
    constexpr double Between = 0.75;
    constexpr int LongestClassName = 4;
    const QString& name = working.className;
    const std::vector<QStringList> heads{
        {working.scoreName.section(' ', 0, -2), working.scoreName.section(' ', -1)},
        {tr("to the"), fill(tr("power %1"), alphaText(working.alpha))},
        {std::isinf(working.alpha) ? tr("the limit") : tr("÷ sum"), tr("= weight")},
        {tr("× its"), name.size() > LongestClassName ? QString("P") : fill("P(%1)", name)},
        {QString(), tr("= its part")}};
    std::vector<Mark> marks;
    for (int column = 0; column < Columns; ++column) {
        for (int line = 0; const Qt::Alignment side : {Qt::AlignTop, Qt::AlignBottom})
            marks.emplace_back(Note{.x = double(column),
                                    .y = Between,
                                    .text = heads[column][line++],
                                    .ink = {Ink::Muted},
                                    .side = side | Qt::AlignRight});
    }
    return marks;
}

QString textOf(int column, double value)
{
    return column == Working::Power && value > 0 && value < SmallPower ? roundedNumber(value, 2)
                                                                       : fixedNumber(value, 3);
}

} // namespace

Panel Working::table(int firstHidden) const
{
    const std::vector<WorkingRow> rows = rowsOf(*this);
    Panel panel{.x = {.min = 0, .max = Columns, .hidden = true},
                .y = {.categories = QStringList(HeadRows, {})},
                .marks = headsOf(*this)};
    const auto write = [&](int column, int y, const QString& text, Ink ink) {
        panel.marks.emplace_back(
            Note{.x = double(column), .y = double(y), .text = text, .ink = ink, .side = Qt::AlignRight});
    };
    for (const WorkingRow& row : rows) {
        const int y = int(panel.y.categories.size());
        panel.y.categories << row.name;
        for (int column = 0; column < Columns; ++column) {
            const double value = row.values[column];
            if (std::isnan(value))
                continue;
            if (column >= firstHidden) {
                write(column, y, "?", {Ink::Accent});
                continue;
            }
            const auto bar = [&](double share, Ink ink) {
                return Bar{.position = double(y), .from = double(column), .to = column + BarRoom * share, .ink = ink};
            };
            const bool isAnswer = &row == &rows.back() && column == Product;
            if (&row != &rows.back() || isAnswer)
                panel.marks.emplace_back(
                    Bars{.bars = {bar(1, Ink{Ink::Muted}.faded(0.1F)),
                                  bar(value, (isAnswer ? Ink{Ink::Accent} : row.ink).faded(0.42F))},
                         .horizontal = true,
                         .thickness = 0.72});
            write(column, y, textOf(column, value), {Ink::Strong});
        }
    }
    for (const double y : {HeadRows - 0.5, double(rows.size()) + HeadRows - 1.5})
        panel.marks.emplace_back(Rule{.vertical = false, .value = y, .dashed = false});
    return panel;
}

} // namespace cawpe
