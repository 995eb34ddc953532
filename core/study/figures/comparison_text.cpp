#include "core/study/figures/comparison_text.h"

#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int MostNamesInAFinding = 12;

QString sentences(QStringList parts)
{
    parts.removeAll(QString());
    return parts.join(' ');
}

QString datasetsText(const ScoreTable& table)
{
    return counted(table.datasetCount(), tr("%1 dataset"), tr("%1 datasets"));
}

/// A share of random draws is never a certainty.
QString probabilityText(double probability)
{
    return probability < 0.005 ? tr("under 1%") : probability > 0.995 ? tr("over 99%") : percent(probability, 0);
}

/// What the tests say of one classifier, `b` in each of the pairs, beside the others.
QString verdictsText(const ScoreTable& table, const std::vector<PairTest>& pairs)
{
    QStringList beaten;
    QStringList better;
    QStringList level;
    for (const PairTest& test : pairs)
        (test.pHolm > SignificanceLevel ? level : test.favoursFirst ? better : beaten) << table.columns[test.a].name;
    const auto say = [](const QString& pattern, const QStringList& names) {
        return names.isEmpty() ? QString() : fill(pattern, listed(names, MostNamesInAFinding));
    };
    return sentences({say(tr("It is significantly better than %1."), beaten),
                      say(tr("It is significantly worse than %1."), better),
                      say(tr("It shows no significant difference from %1."), level)});
}

} // namespace

QString printedP(double p)
{
    constexpr double Finest = 0.001;
    constexpr int MostDecimals = 6;
    if (p < Finest || p > 1 - Finest)
        return p < Finest ? "< 0.001" : "> 0.999";
    int decimals = 3;
    while (decimals < MostDecimals && p != SignificanceLevel &&
           fixedNumber(p, decimals) == fixedNumber(SignificanceLevel, decimals))
        ++decimals;
    return fixedNumber(p, decimals);
}

TextTable ranksTable(const ScoreTable& table, const Comparison& comparison)
{
    TextTable text{{tr("Classifier"), tr("Mean rank"), tr("Mean"), tr("Cliques")}};
    std::vector<double> rankMerits;
    std::vector<double> meanMerits;
    for (const int k : comparison.order) {
        QStringList cliques;
        for (const int c : comparison.cliquesHolding(k))
            cliques << asText(c + 1);
        text.rows.push_back({table.columns[k].name, fixedNumber(comparison.meanRanks[k], 2),
                             table.measure.text(mean(table.columns[k].scores)), cliques.join(", ")});
        rankMerits.push_back(-comparison.meanRanks[k]);
        meanMerits.push_back(table.measure.merit(mean(table.columns[k].scores)));
    }
    text.markBestInColumn(1, rankMerits);
    text.markBestInColumn(2, meanMerits);
    return text;
}

TextTable pairsTable(const ScoreTable& table, const std::vector<PairTest>& pairs)
{
    const Measure& measure = table.measure;
    TextTable text{{tr("Classifier"), tr("Against"), tr("Wins"), tr("Losses"), tr("Ties"), tr("p"), tr("Holm's p"),
                    measure.gainAxis(tr("Mean gain")).title, tr("95% interval")}};
    if (pairs.front().equivalence)
        text.header << tr("P(better)") << tr("P(equivalent)") << tr("P(worse)");
    const int pColumn = int(text.header.indexOf(tr("p")));
    for (const PairTest& test : pairs) {
        text.annotations[{int(text.rows.size()), pColumn}].printed = printedP(test.p);
        text.annotations[{int(text.rows.size()), pColumn + 1}].printed = printedP(test.pHolm);
        QStringList& row = text.rows.emplace_back(
            QStringList{table.columns[test.a].name, table.columns[test.b].name, asText(test.record.wins),
                        asText(test.record.losses), asText(test.record.ties), roundedNumber(test.p, 6),
                        roundedNumber(test.pHolm, 6), measure.gainText(test.gain.value),
                        std::isnan(test.gain.low)
                            ? QString()
                            : fill("[%1, %2]", measure.gainText(test.gain.low), measure.gainText(test.gain.high))});
        if (const std::optional<Equivalence>& found = test.equivalence)
            row << fixedNumber(found->better, 2) << fixedNumber(found->equivalent, 2) << fixedNumber(found->worse, 2);
    }
    return text;
}

QString friedmanText(const ScoreTable& table, const Comparison& comparison)
{
    const bool underflows = comparison.friedmanP == 0;
    return fill(tr("Friedman's p %1 on %2."), underflows ? "< 1e-300" : "= " + pText(comparison.friedmanP),
                datasetsText(table));
}

QString cliquesText(const ScoreTable& table, const Comparison& comparison, const QString& joined)
{
    const QString tooFew = tooFewDatasetsText(table, comparison.pairs.size());
    if (comparison.ranksDiffer())
        return sentences({fill(tr("Those that share %1 show no significant difference by Wilcoxon's test with Holm's "
                                  "correction, at %2."),
                               joined, SignificanceLevel),
                          friedmanText(table, comparison), tooFew});
    const auto apart =
        std::ranges::count_if(comparison.pairs, [](const PairTest& test) { return test.pHolm <= SignificanceLevel; });
    return sentences({fill(tr("All share %1, as Friedman's test finds no significant difference (p = %2 on %3)."),
                           joined, pText(comparison.friedmanP), datasetsText(table)),
                      apart == 0 ? tooFew
                                 : fill(tr("Wilcoxon's test with Holm's correction does separate %1."),
                                        counted(apart, tr("%1 pair"), tr("%1 pairs")))});
}

QString tooFewDatasetsText(const ScoreTable& table, std::size_t pairs)
{
    const int fewest = fewestDatasetsToDiffer(pairs);
    return table.datasetCount() < fewest
               ? fill(tr("These are too few datasets for any difference to be found: that takes %1."), fewest)
               : QString();
}

QString gainText(const Measure& measure, const Interval& gain)
{
    QString value = fill(measure.isShare ? tr("%1 points") : "%1", measure.gainText(gain.value));
    if (std::isnan(gain.low))
        return value;
    return fill(tr("%1 (95% interval %2 to %3)"), value, measure.gainText(gain.low), measure.gainText(gain.high));
}

QString equivalenceText(const ScoreTable& table, const PairTest& test)
{
    if (!test.equivalence)
        return {};
    return fill(tr("The probability is %1 that %2 is better by more than %3, %4 that the two are practically "
                   "equivalent, and %5 that it is worse."),
                probabilityText(test.equivalence->better), table.columns[test.a].name, table.measure.ropeText(),
                probabilityText(test.equivalence->equivalent), probabilityText(test.equivalence->worse));
}

QString ranksFinding(const ScoreTable& table)
{
    const Comparison comparison = compare(table);
    const int first = comparison.order.front();
    QStringList leaders;
    std::vector<PairTest> pairs;
    for (const int k : comparison.order) {
        if (comparison.meanRanks[k] == comparison.meanRanks[first])
            leaders << table.columns[k].name;
        if (k != first)
            pairs.push_back(comparison.pair(k, first));
    }
    QString lead = fill(tr("%1 ranks first on %2, with a mean rank of %3 and a mean of %4."), leaders.takeFirst(),
                        datasetsText(table), fixedNumber(comparison.meanRanks[first], 2),
                        table.measure.text(mean(table.columns[first].scores)));
    if (!leaders.isEmpty())
        lead += fill(tr(" It shares that rank with %1."), listed(leaders));
    if (const QString tooFew = tooFewDatasetsText(table, comparison.pairs.size()); !tooFew.isEmpty())
        return sentences({lead, tooFew});
    return sentences({lead, comparison.ranksDiffer() ? verdictsText(table, pairs)
                                                     : cliquesText(table, comparison, tr("one clique"))});
}

QString pairFinding(const ScoreTable& table)
{
    const PairTest test = withEquivalence(testAgainstControl(table, 1), table).front();
    return sentences(
        {fill(tr("%1 against %2: %3, Wilcoxon's p = %4. The mean gain is %5."), table.columns[0].name,
              table.columns[1].name, test.record.text(), pText(test.p), gainText(table.measure, test.gain)),
         equivalenceText(table, test), tooFewDatasetsText(table, 1)});
}

QString controlFinding(const ScoreTable& table, int control)
{
    const std::vector<PairTest> pairs = testAgainstControl(table, control);
    const QString tooFew = tooFewDatasetsText(table, pairs.size());
    return sentences({fill(tr("%1 is the control on %2, so Holm's correction covers its pairs alone."),
                           table.columns[control].name, datasetsText(table)),
                      tooFew.isEmpty() ? verdictsText(table, pairs) : tooFew});
}

} // namespace cawpe
