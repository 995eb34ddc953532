#include "app/cli/compare_command.h"

#include "app/cli/data_options.h"
#include "core/study/analysis/score_reading.h"
#include "core/study/figures/comparison_text.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

/// The Bayesian test takes about a second for this many pairs times datasets.
constexpr std::size_t GainsInASecond = 20'000;
constexpr std::size_t MostGainsByDefault = GainsInASecond / 2;
constexpr std::size_t MostGains = 100 * GainsInASecond;

ScoreTable scoresFrom(const Arguments& arguments)
{
    arguments.rejectTogether("lower-is-better", "higher-is-better");
    ScoreChoices choices{.rope = ropeFrom(arguments)};
    if (arguments.has("columns"))
        choices.columns = namesFrom(arguments, "columns");
    if (arguments.has("lower-is-better") || arguments.has("higher-is-better"))
        choices.higherIsBetter = arguments.has("higher-is-better");
    return scoreTableOf(*readSource(arguments.positionals(1).first(), arguments).table, choices);
}

std::vector<PairTest> pairsFrom(const Arguments& arguments, const ScoreTable& table, const Comparison& comparison)
{
    std::vector<PairTest> pairs = arguments.has("control")
                                      ? testAgainstControl(table, table.columnNamed(arguments.text("control")))
                                  : arguments.has("json") ? comparison.pairs
                                                          : comparison.rankedPairs();
    const std::size_t gains = pairs.size() * table.datasetCount();
    if (arguments.has("rope") && gains > MostGains)
        throw InputError(fill(tr("--rope takes at most %1 pairs times datasets, and there are %2. Choose some "
                                 "classifiers with --columns, or one --control."),
                              groupedNumber(MostGains), groupedNumber(qint64(gains))));
    return arguments.has("rope") || gains <= MostGainsByDefault ? withEquivalence(std::move(pairs), table) : pairs;
}

QJsonObject pairJson(const PairTest& test, const ScoreTable& table)
{
    QJsonObject pair{{"a", table.columns[test.a].name},
                     {"b", table.columns[test.b].name},
                     {"p", test.p},
                     {"p_holm", test.pHolm},
                     {"wins", test.record.wins},
                     {"losses", test.record.losses},
                     {"ties", test.record.ties},
                     {"gain", test.gain.value},
                     {"gain_interval", QJsonArray{test.gain.low, test.gain.high}}};
    if (test.equivalence) {
        pair["p_a_better"] = test.equivalence->better;
        pair["p_equivalent"] = test.equivalence->equivalent;
        pair["p_b_better"] = test.equivalence->worse;
    }
    return pair;
}

QString comparisonText(const ScoreTable& table, const Comparison& comparison, const std::vector<PairTest>& pairs)
{
    QString text =
        fill("%1 %2\n\n%3\n%4", table.measure.higherIsBetter ? tr("Higher is better.") : tr("Lower is better."),
             cliquesText(table, comparison, tr("a clique")), ranksTable(table, comparison).toPlainText(),
             pairsTable(table, pairs).toPlainText());
    if (pairs.front().equivalence)
        text += fill(tr("\nThe probabilities are those of the Bayesian signed-rank test, with scores within %1 counted "
                        "as equivalent.\n"),
                     table.measure.ropeText());
    return text;
}

QJsonObject comparisonJson(const ScoreTable& table, const Comparison& comparison, const std::vector<PairTest>& tests)
{
    const QStringList names = table.names();
    QJsonObject ranks;
    for (int k = 0; k < table.columnCount(); ++k)
        ranks[names[k]] = comparison.meanRanks[k];
    QJsonArray pairs;
    for (const PairTest& test : tests)
        pairs << pairJson(test, table);
    QJsonArray cliques;
    for (const std::vector<int>& clique : comparison.cliques) {
        QJsonArray members;
        for (const int k : clique)
            members << names[k];
        cliques.push_back(members);
    }
    return {{"ranks", ranks},
            {"friedman_p", comparison.friedmanP},
            {"pairs", pairs},
            {"cliques", cliques},
            {"cliques_by", comparison.ranksDiffer() ? "wilcoxon-holm" : "friedman"},
            {"lower_is_better", !table.measure.higherIsBetter},
            {"rope", tests.front().equivalence ? QJsonValue(table.measure.rope) : QJsonValue()},
            {"notes", QJsonArray::fromStringList(table.notes)},
            {"datasets", table.datasetCount()},
            {"left_out", QJsonArray::fromStringList(table.leftOut)}};
}

} // namespace

ScoreTable printComparison(const Arguments& arguments)
{
    ScoreTable table = scoresFrom(arguments);
    for (const QString& note : std::as_const(table.notes))
        warn(note);
    if (!table.leftOut.isEmpty())
        warn(table.leftOutText());
    const Comparison comparison = compare(table);
    const std::vector<PairTest> pairs = pairsFrom(arguments, table, comparison);
    if (arguments.has("json"))
        print(comparisonJson(table, comparison, pairs));
    else
        print(comparisonText(table, comparison, pairs));
    return table;
}

QList<QCommandLineOption> comparisonOptions()
{
    return {{"rope",
             tr("Scores this close count as practically equivalent. The default is 0.01, for scores from 0 to 1."),
             "R"},
            {"control", tr("Compare each of the others with this classifier."), "NAME"}};
}

std::optional<double> ropeFrom(const Arguments& arguments)
{
    if (!arguments.has("rope"))
        return {};
    bool parsed = false;
    const double rope = arguments.text("rope").toDouble(&parsed);
    if (!parsed || !std::isfinite(rope) || rope < 0)
        throw InputError(
            fill(tr("--rope must be a number from 0 up, such as 0.01, not \"%1\"."), arguments.text("rope")));
    return rope;
}

Command compareCommand()
{
    return {
        "compare",
        "TABLE",
        tr("Rank and test classifiers from a table of scores: a row for each dataset, a column for each."),
        QList<QCommandLineOption>{
            {"columns", tr("The classifiers to compare. The default is all."), "LIST"},
            {"lower-is-better", tr("The scores are errors, losses or times.")},
            {"higher-is-better", tr("They are not, although their names say so.")},
            {"out", tr("Draw the figures and a report here. The options of `study report` set their look."), "FOLDER"},
            {"json", tr("Print one JSON object.")}} +
            comparisonOptions() + commandOptions(RunOption::Reading),
        printComparison,
        "out"};
}

} // namespace cawpe
