#include "app/cli/compare_command.h"

#include "app/cli/data_options.h"
#include "core/study/figures/rank_charts.h"
#include "core/support/text.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cawpe {
namespace {

ScoreTable scoresFrom(const Arguments& arguments)
{
    const TablePtr table = readSource(arguments.positionals(1).first(), arguments).table;
    const QStringList columns = arguments.has("columns") ? namesFrom(arguments, "columns") : scoreColumnNames(*table);
    return scoreTableOf(*table, columns, !arguments.has("lower-is-better"));
}

QJsonObject comparisonJson(const ScoreTable& table, const Comparison& comparison)
{
    const QStringList names = table.names();
    QJsonObject ranks;
    for (int k = 0; k < table.columnCount(); ++k)
        ranks[names[k]] = comparison.meanRanks[k];
    QJsonArray pairs;
    for (const PairTest& test : comparison.pairs)
        pairs << QJsonObject{{"a", names[test.a]},      {"b", names[test.b]},       {"p", test.p},
                             {"p_holm", test.pHolm},    {"wins", test.record.wins}, {"losses", test.record.losses},
                             {"ties", test.record.ties}};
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
            {"datasets", table.datasetCount()},
            {"left_out", QJsonArray::fromStringList(table.leftOut)}};
}

} // namespace

ScoreTable printComparison(const Arguments& arguments)
{
    ScoreTable table = scoresFrom(arguments);
    if (!table.leftOut.isEmpty())
        warn(table.leftOutText());
    const Comparison comparison = compare(table);
    if (arguments.has("json"))
        print(comparisonJson(table, comparison));
    else
        print(fill(tr("%1 Classifiers that share a clique do not differ at the level %2.\n\n%3\n%4"),
                   friedmanText(table, comparison), SignificanceLevel, ranksTable(table, comparison).toPlainText(),
                   pairsTable(table, comparison).toPlainText()));
    return table;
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
            {"out", tr("Draw the figures and a report here. The options of `study report` set their look."), "FOLDER"},
            {"json", tr("Print one JSON object.")}} +
            commandOptions(RunOption::Reading),
        printComparison,
        "out"};
}

} // namespace cawpe
