#include "core/study/figures/rank_charts.h"

#include "core/study/figures/comparison_text.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int LongestLabel = 32;
constexpr int MostToLabelInFull = 8;

Chart titled(const QString& question, const ScoreTable& table, const QString& subtitle)
{
    Chart chart{.title = fill("%1: %2", table.title, question), .subtitle = subtitle};
    if (table.columnCount() > MostClassifiersToDraw)
        chart.message = fill(tr("Choose at most %1 classifiers to see this chart."), MostClassifiersToDraw);
    return chart;
}

QString shortened(const QString& name)
{
    return name.size() > LongestLabel ? name.first(LongestLabel - 1) + u'…' : name;
}

void addRankAxis(Panel& panel, int count)
{
    const Ink ink{Ink::Muted};
    const int step = count > 16 ? 2 : 1;
    panel.marks.emplace_back(Line{.ink = ink, .x = {1, double(count)}, .y = {0, 0}, .width = 1.2});
    for (int rank = 1; rank <= count; rank += step) {
        panel.marks.emplace_back(Line{.ink = ink, .x = {double(rank), double(rank)}, .y = {0, 0.18}, .width = 1.2});
        panel.marks.emplace_back(Note{double(rank), 0.18, asText(rank), ink, Qt::AlignTop});
    }
}

/// Each clique's row below the axis. Cliques that are well apart share one.
std::vector<int> cliqueRows(const Comparison& comparison, double gap)
{
    std::vector<int> rows;
    std::vector<double> rowEnds;
    for (const std::vector<int>& clique : comparison.cliques) {
        const double start = comparison.meanRanks[clique.front()];
        rows.push_back(
            int(std::ranges::find_if(rowEnds, [&](double end) { return end + gap < start; }) - rowEnds.begin()));
        rowEnds.resize(std::max<std::size_t>(rowEnds.size(), rows.back() + 1));
        rowEnds[rows.back()] = comparison.meanRanks[clique.back()];
    }
    return rows;
}

QString cliqueLetters(const Comparison& comparison, int column)
{
    QString letters;
    for (const int c : comparison.cliquesHolding(column))
        letters += QChar(c < 26 ? 'a' + c : 'A' + c - 26);
    return letters;
}

/// True if a bar ends so near an outsider that the eye cannot tell whether it is joined.
bool isCrowded(const Comparison& comparison)
{
    const std::vector<double>& ranks = comparison.meanRanks;
    const double near = 0.02 * double(ranks.size() - 1);
    return std::ranges::any_of(comparison.cliques, [&](const std::vector<int>& clique) {
        const auto touches = [&](double rank) {
            return rank > ranks[clique.front()] - near && rank < ranks[clique.back()] + near;
        };
        return std::ranges::count_if(ranks, touches) > std::ssize(clique);
    });
}

QStringList leaderLabels(const ScoreTable& table, const Comparison& comparison, bool withLetters)
{
    QStringList labels;
    for (const int k : comparison.order) {
        labels << fill("%1 (%2) %3", shortened(table.columns[k].name), fixedNumber(comparison.meanRanks[k], 2),
                       withLetters ? cliqueLetters(comparison, k) : QString())
                      .trimmed();
    }
    return labels;
}

/// The room for labels on each side, in ranks.
double labelMargin(const QStringList& labels)
{
    const qsizetype letters = std::ranges::max(labels, {}, &QString::size).size();
    const double share = std::clamp(0.05 + 0.009 * double(letters), 0.14, 0.3);
    return double(labels.size() - 1) * share / (1 - 2 * share);
}

Cell pairCell(const Comparison& comparison, int row, int column)
{
    const PairTest test = comparison.pair(comparison.order[row], comparison.order[column]);
    const bool differs = test.pHolm <= SignificanceLevel;
    if (row > column)
        return {column, row, double(test.record.wins - test.record.losses), Ink{Ink::Muted}.faded(0.1F),
                fill("%1–%2", test.record.wins, test.record.losses)};
    const int decimals = std::ssize(comparison.order) > MostToLabelInFull ? 2 : 3;
    const double least = std::pow(10, -decimals);
    const QString label = test.pHolm < least ? '<' + fixedNumber(least, decimals) : fixedNumber(test.pHolm, decimals);
    return {column, row, test.pHolm, Ink{Ink::Accent}.faded(differs ? 0.45F : 0.05F), label};
}

/// counts[column][rank - 1]. Classifiers that tie share the ranks that they span.
std::vector<std::vector<double>> rankCounts(const Comparison& comparison)
{
    const std::size_t count = comparison.order.size();
    std::vector<std::vector<double>> counts(count, std::vector<double>(count));
    for (const std::vector<double>& ranks : comparison.ranks) {
        for (std::size_t k = 0; k < count; ++k) {
            const int tied = int(std::ranges::count(ranks, ranks[k]));
            const int first = int(ranks[k] - (tied + 1) / 2.0);
            for (int place = first; place < first + tied; ++place)
                counts[k][place] += 1.0 / tied;
        }
    }
    return counts;
}

} // namespace

Chart criticalDifferenceChart(const ScoreTable& table, const Comparison& comparison)
{
    const bool crowded = isCrowded(comparison);
    Chart chart = titled(tr("which rank best?"), table,
                         fill(tr("%1: mean ranks, best on the right. %2"), table.measure.name,
                              cliquesText(table, comparison, crowded ? tr("a bar and a letter") : tr("a bar"))));
    if (!chart.message.isEmpty())
        return chart;
    constexpr double CliqueStep = 0.36;
    const int count = table.columnCount();
    const int rightCount = (count + 1) / 2;
    const double overhang = (crowded ? 0.0005 : 0.004) * (count - 1);
    const std::vector<int> rows = cliqueRows(comparison, 0.05 * (count - 1));
    const double firstLeader = -1.1 - CliqueStep * (rows.empty() ? 0 : std::ranges::max(rows) + 1);
    const QStringList labels = leaderLabels(table, comparison, crowded);
    const double margin = labelMargin(labels);
    Panel panel{.x = {.title = tr("Mean rank"), .min = count + margin, .max = 1 - margin, .hidden = true},
                .y = {.min = firstLeader - std::max(rightCount, 3) + 0.7, .max = 1, .hidden = true}};
    addRankAxis(panel, count);
    for (int place = 0; place < count; ++place) {
        const ScoreColumn& column = table.columns[comparison.order[place]];
        const double rank = comparison.meanRanks[comparison.order[place]];
        const bool onRight = place < rightCount;
        const double y = firstLeader - (onRight ? place : count - 1 - place);
        const double end = onRight ? panel.x.max : panel.x.min;
        panel.marks.emplace_back(Line{.ink = column.ink, .x = {rank, rank, end}, .y = {0, y, y}, .width = 1.6});
        // Above its leader and running inwards, so that a narrow chart cannot cut it off.
        panel.marks.emplace_back(
            Note{end, y, labels[place], {Ink::Strong}, Qt::AlignTop | (onRight ? Qt::AlignLeft : Qt::AlignRight)});
    }
    for (std::size_t c = 0; c < rows.size(); ++c) {
        const double y = -0.1 - CliqueStep * (rows[c] + 1);
        panel.marks.emplace_back(Line{.x = {comparison.meanRanks[comparison.cliques[c].front()] - overhang,
                                            comparison.meanRanks[comparison.cliques[c].back()] + overhang},
                                      .y = {y, y},
                                      .width = 3.6});
    }
    chart.panels = {panel};
    return chart;
}

Chart pairMatrixChart(const ScoreTable& table, const Comparison& comparison)
{
    Chart chart = titled(tr("which pairs differ?"), table,
                         fill(tr("%1. Above: Wilcoxon's p after Holm's correction, shaded up to 0.05. Below: the "
                                 "row's wins and losses"),
                              table.measure.name));
    if (!chart.message.isEmpty())
        return chart;
    QStringList names;
    QStringList tips;
    Cells cells;
    for (int row = 0; row < table.columnCount(); ++row) {
        names << table.columns[comparison.order[row]].name;
        for (int column = 0; column < table.columnCount(); ++column) {
            if (row == column)
                continue;
            const PairTest test = comparison.pair(comparison.order[row], comparison.order[column]);
            cells.cells.push_back(pairCell(comparison, row, column));
            tips << fill(tr("%1 against %2\n%3\np = %4, after Holm's correction %5"), table.columns[test.a].name,
                         table.columns[test.b].name, test.record.text(), pText(test.p), pText(test.pHolm));
        }
    }
    cells.tip = [tips](int i) { return tips[i]; };
    chart.panels = {{.x = {.categories = names}, .y = {.categories = names}, .marks = {cells}}};
    return chart;
}

Chart rankHistogramChart(const ScoreTable& table, const Comparison& comparison)
{
    Chart chart = titled(tr("how often is each first, second, last?"), table,
                         fill(tr("%1: the number of datasets at each rank. Ties are shared out"), table.measure.name));
    if (!chart.message.isEmpty())
        return chart;
    const std::vector<std::vector<double>> counts = rankCounts(comparison);
    double most = 1;
    for (const std::vector<double>& row : counts)
        most = std::max(most, std::ranges::max(row));
    Axis ranks{.min = 0.5, .max = table.columnCount() + 0.5};
    for (int rank = 1; rank <= table.columnCount(); rank += (table.columnCount() + 5) / 6)
        ranks.ticks.push_back({double(rank), asText(rank)});
    for (const int k : comparison.order) {
        const ScoreColumn& column = table.columns[k];
        Bars bars{.thickness = 0.8};
        for (int place = 0; place < table.columnCount(); ++place)
            bars.bars.push_back({place + 1.0,
                                 0,
                                 counts[k][place],
                                 column.ink,
                                 {},
                                 fill(tr("%1 has rank %2 on %3 of %4 datasets"), column.name, place + 1,
                                      roundedNumber(counts[k][place], 3), table.datasetCount())});
        chart.panels.push_back({.title = column.name,
                                .x = ranks,
                                .y = {.format = Axis::Integer, .min = 0, .max = std::ceil(most)},
                                .marks = {bars}});
    }
    return chart;
}

} // namespace cawpe
