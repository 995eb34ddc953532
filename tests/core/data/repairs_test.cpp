#include "core/data/prepare.h"
#include "core/io/read_table.h"
#include "core/support/error.h"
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

} // namespace

class RepairsTest : public QObject {
    Q_OBJECT

private slots:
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

    void aConditionFindsEverySpellingInATestFile()
    {
        const TablePtr table = tableFrom("x,site,class", {"1.5,north,a", "2.5,north,b", "3.5,south,a", "4.5,north,b"});
        const TablePtr test = tableFrom("x,site,class", {"1.5,North,a", "2.5,south,b", "3.5,NORTH,b"});
        const Prepared prepared = prepare(*table, {.repairs = {.conditions = {"site=north"}}}, test.get());
        QVERIFY2(prepared.dataset, qPrintable(prepared.refusal));
        QCOMPARE(prepared.dataset->labels, std::vector({0, 1, 1, 0, 1}));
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

QTEST_GUILESS_MAIN(RepairsTest)
#include "repairs_test.moc"
