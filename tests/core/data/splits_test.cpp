#include "core/data/prepare.h"
#include "core/data/sampling.h"
#include "core/data/splitter.h"
#include "core/evaluation/scores.h"
#include "core/io/read_table.h"
#include "core/learners/registry.h"
#include "core/metrics/metrics.h"
#include "core/statistics/intervals.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QDate>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

std::vector<int> draws(int size, int below, Rng& rng)
{
    std::vector<int> values(size);
    std::ranges::generate(values, [&] { return rng.below(below); });
    return values;
}

/// Worked out from the facts alone, without mayPredict().
bool leaks(const RowFacts& facts, const std::vector<int>& train, const std::vector<int>& test)
{
    return std::ranges::any_of(train, [&](int a) {
        return std::ranges::any_of(test, [&](int b) {
            return a == b || (!facts.groups.empty() && facts.groups[a] == facts.groups[b]) ||
                   (!facts.times.empty() && facts.times[a] >= facts.times[b]);
        });
    });
}

TablePtr tableFrom(const QString& header, const QStringList& lines)
{
    return readPastedTable(header + '\n' + lines.join('\n') + '\n');
}

QString cellsOf(const std::vector<double>& centre, double spread, Rng& rng)
{
    QStringList cells;
    for (const double value : centre)
        cells << QString::number(value + spread * rng.normal(), 'f', 4);
    return cells.join(',');
}

std::vector<double> somewhere(Rng& rng)
{
    return {rng.normal(), rng.normal(), rng.normal(), rng.normal()};
}

QString coin(Rng& rng)
{
    return rng.below(2) == 0 ? "yes" : "no";
}

QStringList shuffled(const QStringList& lines, Rng& rng)
{
    std::vector<QString> order(lines.begin(), lines.end());
    rng.shuffle(order);
    return {order.begin(), order.end()};
}

/// Each subject has a place of its own and a random class. `pattern` makes an id of the subject (%1) and visit (%2).
QStringList visits(const QString& pattern, int subjects, Rng& rng)
{
    QStringList lines;
    for (int subject = 0; subject < subjects; ++subject) {
        const std::vector<double> centre = somewhere(rng);
        const QString label = coin(rng);
        for (int visit = 2 + rng.below(5); visit > 0; --visit) {
            const QString id =
                QString(pattern).replace("%1", QString::number(100 + subject)).replace("%2", QString::number(visit));
            lines << fill("%1,%2,%3", id, cellsOf(centre, 0.05, rng), label);
        }
    }
    return lines;
}

/// Rows that stay near one place, with one random class, for a few moments, and then move on.
QStringList drift(const std::function<QString(int row)>& timeOf, Rng& rng)
{
    QStringList lines;
    while (lines.size() < 480) {
        const std::vector<double> centre = somewhere(rng);
        const QString label = coin(rng);
        for (int step = 0; step < 4; ++step)
            lines << fill("%1,%2,%3", timeOf(int(lines.size())), cellsOf(centre, 0.05, rng), label);
    }
    return lines;
}

/// The accuracy of a member that can only remember.
double rememberedShare(const Prepared& prepared)
{
    const PredictionSet set = evaluate(prepared.dataset, "knn:k=1");
    return accuracy(set.plan->caseLabels(), decisions(set.members[0].predictions->test));
}

/// Chance, for about a hundred independent draws, is within three standard deviations of a half.
constexpr double MostByChance = 0.66;
const SplitChoice AtRandom{.kind = SplitChoice::Kind::Random};

} // namespace

class SplitsTest : public QObject {
    Q_OBJECT

private slots:
    void rowsWithoutFactsAreDealtClassByClass()
    {
        const Dataset data = blobs();
        QCOMPARE(Folds(Rows(data), 10, Seed{3}).foldOf(), stratifiedFolds(data.labels, 10, Seed{3}));
        const Partition parts = holdOut(data.labels, {}, 0.2, Seed{3});
        QCOMPARE(Rows(data, parts.test).classCounts(), std::vector({6, 6, 6}));
        QCOMPARE(parts.train.size(), 72U);
    }

    void noFoldLeaksAGroupOrTheFuture()
    {
        Rng rng(Seed{1});
        for (int trial = 0; trial < 300; ++trial) {
            const int size = 1 + rng.below(60);
            const std::vector<int> labels = draws(size, 3, rng);
            const RowFacts facts{.groups = draws(trial % 2 == 0 ? size : 0, 1 + rng.below(40), rng),
                                 .times = draws(trial % 4 < 2 ? size : 0, 1 + rng.below(40), rng)};
            const Folds folds(labels, facts, 2 + rng.below(9), Seed{rng.next()});
            std::size_t tested = 0;
            for (int fold = 0; fold < folds.count(); ++fold) {
                QVERIFY(!folds.test(fold).empty());
                QVERIFY(!leaks(facts, folds.train(fold), folds.test(fold)));
                tested += folds.test(fold).size();
            }
            QCOMPARE(tested, facts.times.empty() ? labels.size() : folds.heldOut().size());
            const Partition parts = holdOut(labels, facts, rng.uniform(0.1, 0.9), Seed{rng.next()});
            QVERIFY(!leaks(facts, parts.train, parts.test));
            const std::vector<int> bag = draws(3, size, rng);
            std::vector<int> expected = indices(size);
            std::erase_if(expected, [&](int row) { return leaks(facts, bag, {row}); });
            QCOMPARE(outOfBag(facts, size, bag), expected);
            QCOMPARE(mayPredict(facts, bag[0], bag[1]), !leaks(facts, {bag[0]}, {bag[1]}));
        }
    }

    void groupsAreStratified()
    {
        Dataset data = blobs({.rows = 120, .classes = 2});
        for (int row = 0; row < 120; ++row)
            data.facts.groups.push_back(row % 40);
        const Folds folds(Rows(data), 10, Seed{2});
        for (int fold = 0; fold < 10; ++fold)
            QCOMPARE(Rows(data, folds.test(fold)).classCounts(), std::vector({6, 6}));
        QCOMPARE(Rows(data, holdOut(data.labels, data.facts, 0.25, Seed{2}).test).classCounts(), std::vector({15, 15}));
    }

    void timeIsCutIntoEqualBlocks()
    {
        const std::vector<int> labels(8);
        const RowFacts facts{.times = {7, 6, 5, 4, 3, 2, 1, 0}};
        QCOMPARE(Folds(labels, facts, 3, {}).foldOf(), std::vector({2, 2, 1, 1, 0, 0, -1, -1}));
        QCOMPARE(holdOut(labels, facts, 0.25, {}).test, std::vector({0, 1}));
    }

    void subjectsAreFoundUnderManyNames()
    {
        const std::pair<QString, QString> shapes[]{
            {"patient_id", "P%1"},  {"SubjectNo", "%1"}, {"speaker", "%1"},           {"hotelId", "7%1"},
            {"unit", "U-%1"},       {"tag", "%1"},       {"name", "phon_R01_S%1_%2"}, {"MouseID", "%1_%2"},
            {"file", "s%1t%2.wav"}, {"Proband", "%1"},   {"clip", "v%1-take%2"}};
        Rng rng(Seed{4});
        for (const auto& [name, pattern] : shapes) {
            const QStringList lines = visits(pattern, 100, rng);
            const TablePtr table = tableFrom(name + ",a,b,c,d,class", rng.below(2) == 0 ? lines : shuffled(lines, rng));
            const Prepared prepared = prepare(*table);
            QCOMPARE(prepared.split.toText(), "group:" + name);
            QCOMPARE(prepared.dataset->featureCount(), 4);
            QCOMPARE(std::ranges::max(prepared.dataset->facts.groups), 99);
            QCOMPARE(prepare(*table, {.split = prepared.split}).dataset->facts.groups, prepared.dataset->facts.groups);
            QVERIFY2(rememberedShare(prepared) < MostByChance, qPrintable(name));
            QVERIFY(rememberedShare(prepare(*table, {.split = AtRandom})) > 0.9);
        }
    }

    void timeIsFoundInManyForms()
    {
        const auto day = [](int row) { return QDate(2020, 1, 1).addDays(row).toString(Qt::ISODate); };
        const std::pair<QString, std::function<QString(int)>> shapes[]{
            {"when", day},
            {"logged", [&](int row) { return day(1000 - row / 3); }},
            {"timestamp", [](int row) { return QString::number(1700000000 + 60 * row); }},
            {"stamp", [](int row) { return QDate(2020, 1, 1).addDays(row).toString("yyyyMMdd"); }},
            {"sample_time", [](int row) { return QString::number(7.1 * row); }},
            {"Day", [](int row) { return QString::number(row + 1); }},
            {"quarter", [](int row) { return fill("%1-Q%2", 1990 + row / 64, 1 + row / 16 % 4); }}};
        Rng rng(Seed{5});
        for (const auto& [name, timeOf] : shapes) {
            const TablePtr table = tableFrom(name + ",a,b,c,d,class", drift(timeOf, rng));
            const Prepared prepared = prepare(*table);
            QCOMPARE(prepared.split.toText(), "time:" + name);
            QVERIFY2(rememberedShare(prepared) < MostByChance, qPrintable(name));
            // A date's weekday would hide a row's neighbours from a member that only measures distance.
            QVERIFY(rememberedShare(prepare(*table, {.ignore = {name}})) < MostByChance);
            QVERIFY(rememberedShare(prepare(*table, {.ignore = {name}, .split = AtRandom})) > 0.9);
        }
    }

    void subjectsAreFoundWhenFewOrNotQuiteOfOneClass()
    {
        Rng rng(Seed{12});
        const QStringList names = QString("ash bay cob dun elm fen gum hop").split(' ');
        QStringList few;
        QStringList mixed;
        QStringList unlike;
        for (int subject = 0; subject < 60; ++subject) {
            const std::vector<double> centre = somewhere(rng);
            const QString label = coin(rng);
            for (int visit = 0; visit < 6; ++visit) {
                if (subject < names.size())
                    few << fill("%1,%2,%3", names[subject], cellsOf(centre, 0.1, rng), subject % 2);
                mixed << fill("%1,%2,%3", subject, cellsOf(centre, 0.1, rng), visit == 0 ? coin(rng) : label);
                unlike << fill("%1,%2,%3", subject, cellsOf(centre, 10, rng), label);
            }
        }
        for (const auto& [name, lines] :
             {std::pair<QString, QStringList>("speaker", few), {"plant", mixed}, {"herd", unlike}})
            QCOMPARE(prepare(*tableFrom(name + ",a,b,c,d,class", lines)).split.toText(), "group:" + name);
    }

    void copiesAreJudgedWithoutDatesAndByWholeAttributes()
    {
        Rng rng(Seed{13});
        const auto day = [&] { return QDate(2020, 1, 1).addDays(rng.below(900)).toString(Qt::ISODate); };
        const QStringList flags{"1,0,0", "0,1,0", "0,0,1"};
        QStringList entered;
        QStringList coded;
        for (int row = 0; row < 200; ++row) {
            const QString cells = ',' + cellsOf(somewhere(rng), 0, rng) + ',' + coin(rng);
            entered << day() + cells << day() + cells;
            const int first = rng.below(3);
            coded << fill("%1,%2,%3,%4,%5", flags[first], flags[rng.below(3)], flags[rng.below(3)], flags[rng.below(3)],
                          first == 0 ? "p" : "q");
        }
        QVERIFY(prepare(*tableFrom("when,a,b,c,d,class", entered)).splitText.startsWith("200 rows are copies"));
        QCOMPARE(prepare(*tableFrom("a,b,c,d,e,f,g,h,i,j,k,l,class", coded)).splitText, QString());
    }

    void leavingOneOutKeepsTheBaselineAtChance()
    {
        const PlanPtr plan = Plan::make(shared(blobs({.rows = 30})), {.kind = Protocol::Kind::LeaveOneOut}, 0);
        QCOMPARE(plan->splitCount(), 30);
        QVERIFY(near(Scorer(*plan, {}).baseline(Metric::Accuracy), 1.0 / 3));
    }

    void copiesAreKeptTogether()
    {
        Rng rng(Seed{6});
        for (int shape = 0; shape < 6; ++shape) {
            const bool isCoarse = shape % 2 == 1;
            QStringList lines;
            for (int original = 0; original < 200; ++original) {
                const QString label = coin(rng);
                const QString cells = isCoarse
                                          ? fill("%1,%2,%3,%4", rng.below(7), rng.below(7), rng.below(7), rng.below(7))
                                          : cellsOf(somewhere(rng), 0, rng);
                const int times[]{2, 1 + rng.below(3), label == "yes" ? 3 : 1};
                lines << QStringList(times[shape / 2], cells + ',' + label);
            }
            const Prepared prepared = prepare(*tableFrom("a,b,c,d,class", shuffled(lines, rng)));
            QCOMPARE(prepared.split, AtRandom);
            QCOMPARE(prepared.dataset->rowCount(), lines.size());
            QVERIFY2(prepared.splitText.contains("copies"), qPrintable(QString::number(shape)));
            QVERIFY(rememberedShare(prepared) < MostByChance);
        }
    }

    void ordinaryColumnsTieNoRows()
    {
        Rng rng(Seed{7});
        QStringList lines;
        QStringList coarse;
        for (int row = 0; row < 600; ++row) {
            const int score = rng.below(60);
            lines << fill("%1,R%2,%3,%4,%5,%6,%7,%8", score, rng.below(25), rng.below(15), rng.below(7), row % 24,
                          QDate(2020, 1, 1).addDays(rng.below(300)).toString(Qt::ISODate), rng.normal(),
                          score < 30 ? "low" : "high");
            coarse << fill("%1,%2,%3,%4", rng.below(4), rng.below(5), rng.below(6), coin(rng));
        }
        for (const TablePtr& table :
             {tableFrom("score,region,plan_id,family,hour,date,x,class", lines), tableFrom("a,b,c,class", coarse)}) {
            const Prepared prepared = prepare(*table);
            QVERIFY(prepared.dataset->facts.isEmpty());
            QCOMPARE(prepared.splitText, QString());
        }
        const Prepared halves =
            prepare(*tableFrom("a,b,c,class", coarse.first(400)), {}, tableFrom("a,b,c,class", coarse.last(200)).get());
        QVERIFY(halves.repeatedTestRows.empty());
    }

    void aSplitThatCannotBeMadeIsRefused()
    {
        for (const char* text : {"", "group", "random:x", "grouped:x"})
            QVERIFY_THROWS_EXCEPTION(InputError, SplitChoice::fromText(text));
        const TablePtr table = tableFrom("x,word,class", {"1.5,oak,a", "2.5,yew,b", "3.5,elm,a", "4.5,fir,b"});
        const auto refusal = [&](const char* text) {
            return prepare(*table, {.split = SplitChoice::fromText(text)}).refusal;
        };
        QVERIFY(refusal("group:x").contains("No value of x repeats"));
        QVERIFY(refusal("group:class").contains("it is the target"));
        QVERIFY(refusal("time:word").contains("cannot put the rows in order"));
        QVERIFY(refusal("time:y").contains("has no column"));
        QCOMPARE(prepare(*table, {.split = SplitChoice::fromText("time")}).dataset->facts.times, indices(4));
    }

    void aTestFileThatRepeatsTrainingIsCounted()
    {
        Rng rng(Seed{8});
        const QString header = "patient,a,b,c,d,class";
        const QStringList known = visits("P%1", 30, rng);
        const TablePtr test = tableFrom(header, {"Q1,1,2,3,4,no", "P100,1,2,3,5,no", known[20], "Q1,1,2,3,6,yes"});
        const int first = int(known.size());
        const Prepared bySubject = prepare(*tableFrom(header, known), {}, test.get());
        QCOMPARE(bySubject.repeatedTestRows, std::vector({first + 1, first + 2}));
        QVERIFY(bySubject.notices.back().text.contains("2 of 4"));
        const Prepared byRow =
            prepare(*tableFrom(header, known), {.ignore = {"patient"}, .split = AtRandom}, test.get());
        QCOMPARE(byRow.repeatedTestRows, std::vector{first + 2});
    }

    void leaksAndSerialNumbersAreNamed()
    {
        Rng rng(Seed{9});
        std::vector<int> tickets = indices(900);
        rng.shuffle(tickets);
        QStringList lines;
        for (int row = 0; row < 300; ++row) {
            const bool paid = row % 2 == 0;
            lines << fill("%1,%2,%3,%4,%5,%6,%7", rng.normal() + paid, 5000 + tickets[row],
                          paid == (row % 100 > 0) ? "closed" : "open", paid ? QString::number(rng.normal()) : "",
                          rng.below(10000000), 1000 * tickets[row], paid ? "paid" : "unpaid");
        }
        const Prepared prepared = prepare(*tableFrom("x,ticket,state,fee,income,Invoice No.,class", lines));
        QCOMPARE(prepared.namesWith(Role::Ignored), (QStringList{"ticket", "Invoice No."}));
        QCOMPARE(prepared.notices.rbegin()[1].columns, QStringList{"state"});
        QCOMPARE(prepared.notices.back().columns, QStringList{"fee"});
    }

    void everyProtocolRespectsTheFacts()
    {
        using enum Protocol::Kind;
        Rng rng(Seed{10});
        for (int shape = 0; shape < 4; ++shape) {
            Dataset data = blobs({.rows = 120});
            const bool isOrdered = shape % 2 == 1;
            (isOrdered ? data.facts.times : data.facts.groups) = draws(120, 30, rng);
            data.givenTrainRows = shape < 2 ? 0 : 80;
            std::vector<Protocol> protocols{
                {}, {.count = 3}, {.kind = Resamples, .count = 4}, {.kind = Resamples, .count = 2, .testShare = 0.2}};
            if (isOrdered)
                QVERIFY_THROWS_EXCEPTION(InputError, Plan::make(shared(data), {.repeats = 2}, 0));
            else
                protocols.insert(protocols.end(), {{.repeats = 3}, {.kind = LeaveOneOut}});
            for (const Protocol protocol : protocols) {
                const PlanPtr plan = Plan::make(shared(data), protocol, 1);
                for (int index = 0; index < plan->splitCount(); ++index) {
                    const Split& split = plan->splits()[index];
                    const bool isGiven = data.givenTrainRows > 0 && split.train == indices(80);
                    QVERIFY(isGiven || !leaks(data.facts, split.train, split.test));
                    const Folds inner = plan->innerFolds(index);
                    for (int fold = 0; fold < inner.count(); ++fold)
                        QVERIFY(!leaks(data.facts.withRows(split.train), inner.train(fold), inner.test(fold)));
                }
            }
        }
    }

    void innerPredictionsComeFromTheInnerFolds()
    {
        Dataset timed = blobs({.separation = 1});
        timed.facts.times = indices(timed.rowCount());
        for (const PredictionSet& set :
             {evaluate(shared(blobs({.separation = 1})), "naive-bayes", {.count = 5, .repeats = 2}),
              evaluate(shared(timed), "naive-bayes", {.count = 3})}) {
            const int split = set.plan->splitCount() - 2;
            const Rows train = set.plan->trainRows(split);
            const Folds inner = set.plan->innerFolds(split);
            const MemberProbabilities predicted = set.trainProbabilities(split);
            QCOMPARE(predicted.rows.indices(), train.subset(inner.heldOut()).indices());
            for (int i = 0; const int position : inner.heldOut()) {
                const ModelPtr model =
                    createLearner({"naive-bayes"})->fit(train.subset(inner.train(inner.foldOf()[position])), {}, {});
                QVERIFY(near(predicted.members[0].row(i++)[0],
                             model->predict(train.subset(std::array{position}), {})(0, 0)));
            }
        }
    }

    void intervalsOverSubjectsCoverTheTruth()
    {
        Rng rng(Seed{11});
        const int trials = 1000;
        for (const int subjects : {8, 20, 60}) {
            for (const double truth : {0.6, 0.9}) {
                int covered = 0;
                int coveredByRows = 0;
                for (int trial = 0; trial < trials; ++trial) {
                    std::vector<double> hits;
                    std::vector<int> clusters;
                    for (int subject = 0; subject < subjects; ++subject) {
                        const bool usual = rng.uniform() < truth;
                        for (int row = 2 + rng.below(12); row > 0; --row) {
                            hits.push_back(rng.uniform() < 0.8 ? usual : rng.uniform() < truth);
                            clusters.push_back(subject);
                        }
                    }
                    const auto covers = [&](Interval interval) {
                        return interval.low <= truth && truth <= interval.high;
                    };
                    std::vector<double> influences = hits;
                    for (const double share = mean(hits); double& influence : influences)
                        influence = (influence - share) / double(hits.size());
                    covered += covers(Spread::of(influences, clusters).aroundShare(mean(hits), int(hits.size())));
                    coveredByRows += covers(wilsonInterval(mean(hits), double(hits.size())));
                }
                QVERIFY(covered > 0.92 * trials && coveredByRows < 0.7 * trials);
            }
        }
    }

    void intervalsOverTimeCoverTheTruth()
    {
        Dataset data = blobs({.rows = 550, .classes = 2});
        data.facts.times = indices(data.rowCount());
        const PlanPtr plan = Plan::make(shared(data), {}, 0);
        const Matrix unused(plan->caseCount(), 2, 0.5F);
        const double truth = 0.75;
        const int trials = 400;
        Rng rng(Seed{14});
        int covered = 0;
        for (int trial = 0; trial < trials; ++trial) {
            std::vector<int> decided;
            bool isRight = false;
            for (const int label : plan->caseLabels()) {
                if (decided.empty() || rng.below(10) == 0)
                    isRight = rng.uniform() < truth;
                decided.push_back(isRight ? label : 1 - label);
            }
            const Interval interval = Scorer(*plan, {}).interval(Metric::Accuracy, {unused, decided});
            covered += interval.low <= truth && truth <= interval.high;
        }
        QVERIFY2(covered > 0.92 * trials, qPrintable(QString::number(covered)));
    }

    void classesAreCutRenamedAndLeftOut()
    {
        const TablePtr table =
            tableFrom("x,site,mark", {"1.5,n,10", "2.5,s,49.5", "3.5,n,50", "4.5,,69", "5.5,e,70", "6.5,s,"});
        Roles roles{.target = "mark", .repairs = {.cuts = {70, 50}}};
        QCOMPARE(prepare(*table, roles).classes, (QStringList{"below 50", "50 to below 70", "70 or more"}));
        QCOMPARE(prepare(*table, roles).dataset->labels, std::vector({0, 0, 1, 1, 2}));
        roles.repairs.classNames = {{"50 to below 70", "pass"}, {"70 or more", "pass"}};
        const Prepared merged = prepare(*table, roles, tableFrom("x,site,mark", {"1,n,99", "2,s,0"}).get());
        QCOMPARE(merged.classes, (QStringList{"below 50", "pass"}));
        QCOMPARE(merged.dataset->labels, std::vector({0, 0, 1, 1, 1, 1, 0}));
        roles.repairs = {.cuts = {50, 70}, .droppedClasses = {"50 to below 70"}};
        const Prepared dropped = prepare(*table, roles, tableFrom("x,site,mark", {"1,n,60", "2,s,80"}).get());
        QCOMPARE(dropped.classes, (QStringList{"below 50", "70 or more"}));
        QCOMPARE(dropped.dataset->labels, std::vector({0, 0, 1, 1}));
        roles.repairs.droppedClasses = QStringList{"oak"};
        QVERIFY(prepare(*table, roles).refusal.contains("has no class"));
        QCOMPARE(evenCuts(*table->columns[0], 3), std::vector({3.5, 5.5}));
    }

    void rowsAreFiltered()
    {
        const TablePtr table = tableFrom(
            "x,site,seen,class", {"1.5,n,2024-03-01,a", "2.5,s,2024-01-01,b", ",n,2024-05-01,a", "4.5,,2024-02-01,b"});
        const auto kept = [&](const QStringList& conditions) {
            return keptRows(*table, "class", {.conditions = conditions});
        };
        QCOMPARE(kept({"x >= 2.5"}), std::vector({1, 3}));
        QCOMPARE(kept({"x<2.5"}), std::vector{0});
        QCOMPARE(kept({"site=n|s", "x!="}), std::vector({0, 1}));
        QCOMPARE(kept({"site!=n"}), std::vector({1, 3}));
        QCOMPARE(kept({"seen<=2024-02-01"}), std::vector({1, 3}));
        for (const char* bad : {"x", "y=1", "x>big", "site<3", "seen>3"})
            QVERIFY_THROWS_EXCEPTION(InputError, kept({bad}));
        QCOMPARE(prepare(*table, {.repairs = {.droppedLines = {3}}}).tableRows, std::vector({0, 2, 3}));
        QVERIFY(prepare(*table, {.repairs = {.conditions = {"x>9"}}}).refusal.contains("every row"));
    }
};

QTEST_GUILESS_MAIN(SplitsTest)
#include "splits_test.moc"
