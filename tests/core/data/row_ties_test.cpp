#include "core/data/prepare.h"
#include "core/io/read_table.h"
#include "core/metrics/metrics.h"
#include "core/support/error.h"
#include "core/support/matrix.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QDate>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

namespace {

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

class RowTiesTest : public QObject {
    Q_OBJECT

private slots:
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
};

QTEST_GUILESS_MAIN(RowTiesTest)
#include "row_ties_test.moc"
