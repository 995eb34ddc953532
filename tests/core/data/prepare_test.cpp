#include "core/data/prepare.h"
#include "core/data/rows.h"
#include "core/io/read_table.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <QDate>
#include <QRegularExpression>
#include <QTest>

using namespace cawpe;

namespace {

TablePtr tableFrom(const QString& header, int rows, const std::function<QString(int)>& line)
{
    QString text = header + '\n';
    for (int row = 0; row < rows; ++row)
        text += line(row) + '\n';
    return readPastedTable(text);
}

/// A measurement with no order and no repeats.
double noise(int row)
{
    return double(scramble(row + 1) % 100000) / 1000;
}

QString tree(int row)
{
    return row % 2 ? "pine" : "oak";
}

const Notice* noticeWith(const Prepared& prepared, const QString& words)
{
    const auto found =
        std::ranges::find_if(prepared.notices, [&](const Notice& notice) { return notice.text.contains(words); });
    return found == prepared.notices.end() ? nullptr : &*found;
}

QString cellsOf(const Dataset& data)
{
    QStringList rows;
    for (int row = 0; row < data.rowCount(); ++row) {
        QStringList cells;
        for (const ColumnPtr& feature : data.features)
            cells << feature->text(row);
        rows << cells.join(',') + '>' + data.classes[data.labels[row]];
    }
    return rows.join('|');
}

} // namespace

class PrepareTest : public QObject {
    Q_OBJECT
private slots:
    void choosesTheTarget_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<bool>("doubtful");
        QTest::newRow("a,b,c,d") << "d" << true;
        QTest::newRow("Species,b,c,d") << "Species" << false;
        QTest::newRow("a,b,c,label") << "label" << false;
        QTest::newRow("survived,b,class,d") << "survived" << true;
        QTest::newRow("a,b,class,d") << "class" << true;
        QTest::newRow("a,x,y,d") << "d" << true;
        QTest::newRow("a,y,c,d") << "d" << true;
        QTest::newRow("a,b,c,Notes") << "c" << true;
    }

    void choosesTheTarget()
    {
        const Prepared prepared = prepare(*tableFrom(
            QTest::currentDataTag(), 20, [](int row) { return fill("%1,%2,%3,%1", tree(row), noise(row), row % 3); }));
        QTEST(prepared.target, "target");
        QTEST(!prepared.targetDoubt.isEmpty(), "doubtful");
    }

    void letsTheLastColumnGiveWay_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("doubt");
        // The letter after a name says what the column holds: see the test.
        QTest::newRow("default:k,student:u,balance:x,income:n") << "default"
                                                                << "income, is continuous";
        QTest::newRow("a:k,b:x,c:n") << "a"
                                     << "c, is continuous";
        QTest::newRow("a:u,b:k,c:x,d:n") << "b"
                                         << "d, is continuous";
        QTest::newRow("a:x,claim_status:k,c:n,plan:u") << "claim_status"
                                                       << "plan, cannot be predicted";
        QTest::newRow("a:x,IsFraud:k,region:k") << "IsFraud"
                                                << "region, is not named";
        QTest::newRow("a:x,default:k,deposit:k") << "deposit"
                                                 << "default could be meant";
        QTest::newRow("a:x,b:n,kind:k,check:e") << "kind"
                                                << "check, is nearly empty";
        QTest::newRow("a:x,b:n,kind:e") << "kind"
                                        << "";
        QTest::newRow("a:x,b:k,churn:t") << "churn"
                                         << "";
        QTest::newRow("a:x,b:k,c:n,d:u") << "d"
                                         << "";
        QTest::newRow("gender:k,b:x,price:n") << "price"
                                              << "";
        QTest::newRow("a:u,b:x,price:n") << "price"
                                         << "";
    }

    void letsTheLastColumnGiveWay()
    {
        const QString tag = QTest::currentDataTag();
        const Prepared prepared = prepare(*tableFrom(QString(tag).remove(QRegularExpression(":.")), 120, [&](int row) {
            const QMap<QChar, QString> holds{{'k', tree(row)},
                                             {'x', exactNumber(100 * (row % 2) + noise(row))},
                                             {'n', exactNumber(noise(row + 500))},
                                             {'u', noise(row + 900) < 50 ? "p" : "q"},
                                             {'t', row % 10 ? "" : "x"},
                                             {'e', row % 30 == 0 ? tree(row / 30) : ""}};
            QStringList cells;
            for (const QString& column : tag.split(','))
                cells << holds[column.back()];
            return cells.join(',');
        }));
        QFETCH(QString, doubt);
        QTEST(prepared.target, "target");
        QVERIFY2(doubt.isEmpty() ? prepared.targetDoubt.isEmpty() : prepared.targetDoubt.contains(doubt),
                 qPrintable(prepared.targetDoubt));
    }

    void offersTheLikeliestTargetsFirst()
    {
        const TablePtr table = tableFrom("x,count,soil,class,notes", 20, [](int row) {
            return fill("%1,%2,%3,%3,%3", noise(row), row % 3, tree(row));
        });
        QCOMPARE(prepare(*table).targetCandidates, (QStringList{"class", "soil", "count", "notes"}));
        QCOMPARE(prepare(*table).targetDoubt, "");
    }

    void refusesATargetWithoutClasses()
    {
        const TablePtr table = tableFrom("kind,one,name,count,price", 40, [](int row) {
            return fill("%1,x,n%2,%3,%4", tree(row), row, int(1000 * noise(row)), noise(row));
        });
        QCOMPARE(prepare(*table).targetCandidates, QStringList{"kind"});
        QVERIFY(prepare(*table).refusal.contains("price is continuous") &&
                prepare(*table).refusal.contains("kind would do"));
        QVERIFY(prepare(*table, {"count"}).refusal.contains("continuous"));
        QVERIFY(prepare(*table, {"one"}).refusal.contains("only one class, x"));
        QVERIFY(prepare(*table, {"name"}).refusal.contains("nearly every row"));
        QVERIFY(prepare(*table, {"nope"}).refusal.contains("no column \"nope\""));
        QCOMPARE(prepare(*table, {"1"}).dataset->classes, (QStringList{"oak", "pine"}));
        QCOMPARE(
            prepare(*table, {.target = "count", .kinds = {{"count", ColumnKind::Categorical}}}).dataset->classCount(),
            40);
        QVERIFY(prepare(*tableFrom("x,k", 3000, [](int row) {
                    return fill("1,c%1", row / 2);
                })).refusal.contains("limit of 1,000 classes"));
    }

    void ordersAndMergesClasses()
    {
        const Prepared numbers = prepare(*readPastedTable("x,k\n1,10\n2,2.0\n3,01\n4,2\n5,1\n"));
        QCOMPARE(cellsOf(*numbers.dataset), "1>10|2>2|3>1|4>2|5>1");
        QCOMPARE(numbers.classes, (QStringList{"1", "2", "10"}));
        QVERIFY(noticeWith(numbers, "01 and 1"));
        QCOMPARE(prepare(*readPastedTable("x,k\n1,c10\n2,C3\n3,c2\n")).classes, (QStringList{"c2", "C3", "c10"}));
        QCOMPARE(
            prepare(*readPastedTable("@relation r\n@attribute x real\n@attribute k {z,unused,a}\n@data\n1,a\n2,z\n"))
                .classes,
            (QStringList{"z", "a"}));
    }

    void tellsGapsFromWords()
    {
        const Prepared labels = prepare(*readPastedTable("x,s,k\n1,NA,NA\n7,none,None\n3,a,?\n9,a,\n"));
        QCOMPARE(cellsOf(*labels.dataset), "1,>NA|7,none>None");
        QVERIFY(noticeWith(labels, "Left out 2 rows"));
        QCOMPARE(cellsOf(*prepare(*readPastedTable("x,k\nNA,a\n2,NA\n3,b\n")).dataset), ">a|3>b");

        const auto withTwo = [](const QString& word) {
            return prepare(*tableFrom("x,k", 40, [&](int row) {
                return fill("%1,%2", row % 4 ? asText(noise(row)) : "<0.5", row < 2 ? word : tree(row));
            }));
        };
        QCOMPARE(withTwo("NA").classes, (QStringList{"oak", "pine"}));
        QCOMPARE(withTwo("None").classes, (QStringList{"None", "oak", "pine"}));
        QVERIFY(!withTwo("NA").dataset->features[0]->isCategorical() && noticeWith(withTwo("NA"), "<0.5"));

        const TablePtr stray = readPastedTable("x,k\n1.5,a\n-,b\n3,a\nabout 2,b\n4,a\n");
        const Prepared numeric = prepare(*stray);
        QCOMPARE(cellsOf(*numeric.dataset), "1.5>a|>b|3>a|>b|4>a");
        QCOMPARE(cellsOf(*prepare(*stray, withFix({}, *noticeWith(numeric, "about 2"))).dataset),
                 "1.5>a|->b|3>a|about 2>b|4>a");
    }

    void leavesOutIdentifiersAndKeepsMeasurements()
    {
        const TablePtr table =
            tableFrom(",code,shuffled,shopId,real,whole,sorted,age,cycle,plot,group_id,k", 100, [](int row) {
                return QStringList{asText(3 * row + row % 2), fill("S-%1", row),       asText(row * 37 % 100 + 1),
                                   asText(row * 7 % 40 * 13), exactNumber(noise(row)), asText(int(1000 * noise(row))),
                                   asText(50 + 3 * row),      asText(20 + row),        asText(row % 10),
                                   fill("p%1", row % 45),     asText(row % 3),         tree(row)}
                    .join(',');
            });
        const Prepared prepared = prepare(*table);
        QCOMPARE(prepared.namesWith(Role::Ignored), (QStringList{"column 1", "code", "shuffled", "shopId"}));
        QCOMPARE(prepare(*table, withFix({.ignore = {"real"}}, *noticeWith(prepared, "row number")))
                     .namesWith(Role::Ignored),
                 (QStringList{"column 1", "code", "shopId", "real"}));
    }

    void pointsOutLeaksAndDropsDuplicates()
    {
        const TablePtr table = tableFrom("x,alive,score,k", 120, [](int row) {
            return fill("%1,%2,%3,%4", noise(row % 100), row % 2 ? "no" : "yes", noise(row % 100) + 200 * (row % 2),
                        tree(row));
        });
        const Prepared prepared = prepare(*table);
        const Roles fixed = withFix({.dropDuplicates = true}, *noticeWith(prepared, "gives the class away"));
        const Prepared mended = prepare(*table, fixed);
        QCOMPARE(mended.namesWith(Role::Feature), QStringList{"x"});
        QCOMPARE(mended.tableRows, indices(100));
    }

    void guessesMissingCodes_data()
    {
        QTest::addColumn<int>("low");
        QTest::addColumn<int>("high");
        QTest::addColumn<bool>("isCode");
        QTest::newRow("999") << 18 << 90 << true;
        QTest::newRow("-9999") << -20 << 40 << true;
        QTest::newRow("-9") << 0 << 500 << true;
        QTest::newRow("99") << 18 << 65 << false;
        QTest::newRow("99999") << 0 << 35000 << false;
        QTest::newRow("-99") << -80 << 80 << false;
        QTest::newRow("1000") << 1 << 5 << false;
    }

    void guessesMissingCodes()
    {
        QFETCH(int, low);
        QFETCH(int, high);
        QFETCH(bool, isCode);
        const QString code = QTest::currentDataTag();
        const TablePtr table = tableFrom("x,k", 40, [&](int row) {
            return fill("%1,%2", row == 0 ? code : exactNumber(low + (high - low) * noise(row) / 100), tree(row));
        });
        const Prepared prepared = prepare(*table, {}, readPastedTable("x,k\n" + code + ",oak\n").get());
        QCOMPARE(prepared.dataset->features[0]->isMissing(0), isCode);
        QCOMPARE(prepared.dataset->features[0]->isMissing(40), isCode);
        if (isCode)
            QCOMPARE(prepare(*table, withFix({}, *noticeWith(prepared, "far from"))).dataset->features[0]->text(0),
                     code);
        QVERIFY(prepare(*table, {.missingCodes = {{"x", {code}}}}).dataset->features[0]->isMissing(0));
    }

    void countsTicksAndRegionCodesAsCategories()
    {
        const TablePtr table = tableFrom("fever,region,answer,k", 12, [](int row) {
            return QStringList{"x,NA,NA,oak", ",EU,YES,elm", ",APAC,NO,elm"}[row % 3];
        });
        const TablePtr test =
            readPastedTable("fever,region,answer,k\n,NA,NA,elm\n", {.conventions = {.notations = {{"n", {}}}}});
        const Prepared prepared = prepare(*table, {}, test.get());
        QVERIFY2(cellsOf(*prepared.dataset).startsWith("x,NA,>oak|(blank),EU,YES>elm"),
                 qPrintable(cellsOf(*prepared.dataset)));
        QVERIFY(cellsOf(*prepared.dataset).endsWith("|(blank),NA,>elm"));
        const Roles overruled =
            withFix(withFix({}, *noticeWith(prepared, "ticked")), *noticeWith(prepared, "other codes"));
        QVERIFY(cellsOf(*prepare(*table, overruled).dataset).startsWith("x,,>oak|,EU,YES>elm"));
        QCOMPARE(prepare(*table, {"fever"}).classes, (QStringList{"x", "(blank)"}));

        Table stored = *table;
        stored.takesGuesses = false;
        QVERIFY(cellsOf(*prepare(stored).dataset).startsWith("x,,>oak|,EU,YES>elm"));
    }

    void addsThePartsOfDates()
    {
        const TablePtr table = tableFrom("booked,k", 200, [](int row) {
            return fill("%1 %2:00,%3", QDate(2023, 1, 1).addDays(int(7 * noise(row))).toString(Qt::ISODate), row % 24,
                        tree(row));
        });
        const Prepared prepared = prepare(*table, {}, readPastedTable("booked,k\n1969-07-20 20:17,oak\n").get());
        QVERIFY2(cellsOf(*prepared.dataset).endsWith("|1969-07-20 20:17:00,Sun,Jul,20:17:00>oak"),
                 qPrintable(cellsOf(*prepared.dataset).right(80)));
        QCOMPARE(prepare(*table, withFix({}, *noticeWith(prepared, "weekday"))).dataset->featureCount(), 1);
    }

    void matchesTimesThatWereCategories()
    {
        const TablePtr table = readPastedTable("shift,k\n08:00,a\n16:00,b\n");
        const TablePtr test = readPastedTable("shift,k\n08:00,a\n01:00,a\n02:00,a\n03:00,a\n04:00,a\n05:00,a\n",
                                              following(table.get(), {}));
        QVERIFY(cellsOf(*prepare(*table, {}, test.get()).dataset).startsWith("08:00>a|16:00>b|08:00>a|01:00>a"));
    }

    void namesWhatIsUnlikeTheTrainingRows()
    {
        const TablePtr table = tableFrom("kg,girth,age,jab,fed,k", 30, [](int row) {
            return fill("%1,%2,%3,%4,%5,%6", noise(row), noise(row + 50), noise(row + 99), row % 3 ? "True" : "False",
                        row % 5 > 0, tree(row));
        });
        const Prepared prepared =
            prepare(*table, {},
                    readPastedTable("kg,girth,age,jab,fed,k\n48000,,101,1,FALSE,oak\n,,,,,\n9,,9,0,TRUE,oak\n").get());
        QVERIFY(cellsOf(*prepared.dataset).endsWith("|48000,,101,True,0>oak|9,,9,False,1>oak"));
        QVERIFY(noticeWith(prepared, "kg lies far outside") && !noticeWith(prepared, "age lies"));
        QVERIFY(noticeWith(prepared, "girth is empty") && noticeWith(prepared, "Skipped 1 row"));
        QVERIFY(!noticeWith(prepared, "unseen"));
    }

    void samplesInProportionAndSaysSo()
    {
        const TablePtr table =
            tableFrom("x,k", 20400, [](int row) { return fill("%1,%2", noise(row), row % 4 ? "b" : "a"); });
        QVERIFY(noticeWith(prepare(*table), "one 50/50 resample"));
        const Prepared sample = prepare(*table, {.sampleRows = 400});
        QCOMPARE(Rows(*sample.dataset).classCounts(), (std::vector{100, 300}));
        QCOMPARE(sample.dataset->line(17), sample.tableRows[17] + 2);
        QVERIFY(noticeWith(sample, "sample of 400 rows") && !noticeWith(sample, "resample"));
    }

    void matchesATestFileByName()
    {
        const TablePtr train = readPastedTable("Tree Size,doors,k\n1.5,2,a\n2.5,5more,b\n");
        const TablePtr test = readPastedTable("k,extra,doors,tree_size\nb,0,2.0,7\n?,0,2,8\nc,0,4,9\n");
        const Prepared prepared = prepare(*train, {}, test.get());
        QCOMPARE(cellsOf(*prepared.dataset), "1.5,2>a|2.5,5more>b|7,2>b|9,4>c");
        QCOMPARE(prepared.dataset->givenTrainRows, 2);
        QVERIFY(noticeWith(prepared, "unseen value 4 in 1 row") && noticeWith(prepared, "cannot be predicted: c"));
        QVERIFY(prepare(*train, {}, readPastedTable("doors,k\n2,a\n").get())
                    .refusal.contains("lacks the column Tree Size"));
        QVERIFY(prepare(*train, {}, readPastedTable("Tree Size,doors,k\nbig,2,a\nsmall,2,a\n").get())
                    .refusal.contains("should hold numbers"));
        QCOMPARE(
            cellsOf(*prepare(*readPastedTable("1 1:1 2:2\n2 1:3\n"), {}, readPastedTable("2 1:5\n").get()).dataset),
            "1,2>1|3,0>2|5,0>2");
    }

    void keepsUnitsApart()
    {
        const TablePtr train =
            tableFrom("pay,cut,k", 12, [](int row) { return fill("$%1,%2%,%3", 700 + row * row, 3 * row, tree(row)); });
        const auto testedOn = [&](const QString& rows) {
            return prepare(*train, {}, readPastedTable("pay,cut,k\n" + rows).get());
        };
        const auto cellsRead = [&](const QString& rows) { return cellsOf(*testedOn(rows).dataset).section('|', 12); };
        QCOMPARE(cellsRead("$5,10%,oak\n8.5k,0.25,oak\n6,7%,oak\n"), "5,10>oak|,25>oak|6,7>oak");
        QCOMPARE(cellsRead("5,0.25,oak\n6,0.5,oak\n"), "5,25>oak|6,50>oak");
        QCOMPARE(cellsRead("5,25,oak\n6,0.5,oak\n"), "5,25>oak|6,0.5>oak");
        QCOMPARE(cellsRead("$ (40.00),1%,oak\n$ -,2%,oak\n$   3.50,2%,oak\n"), "-40,1>oak|0,2>oak|3.5,2>oak");
        QVERIFY(testedOn("€5,1%,oak\n€6,2%,oak\n").refusal.contains("pay is in €"));

        const TablePtr mixed = tableFrom("pay,x,k", 20, [](int row) {
            return fill("$%1%2,%3,%4", row, row < 15 ? "k" : "M", noise(row), tree(row));
        });
        const Prepared forced = prepare(*mixed, {.use = {"pay"}, .kinds = {{"pay", ColumnKind::Numeric}}});
        QVERIFY(noticeWith(forced, "different units") && noticeWith(forced, "pay loses 5 cells"));
    }

    void mergesRetypedWordsButNotCodes()
    {
        const TablePtr table =
            readPastedTable("gene,vowel,city,k\nAA,hid,New York,Yes\nAa,hId,NEW YORK,yes\naa,hid,New York,Yes\n"
                            "AA,hId,new york,No\nAa,hid,Leeds,no\naa,hId,Leeds,No\n");
        Prepared prepared = prepare(*table);
        QCOMPARE(prepared.classes, QStringList({"No", "Yes"}));
        QCOMPARE(prepared.dataset->labels, std::vector<int>({1, 1, 1, 0, 0, 0}));
        QCOMPARE(prepared.columns[2].cells->categories(), QStringList({"Leeds", "New York"}));
        QCOMPARE(noticeWith(prepared, "look alike")->columns, QStringList({"gene", "vowel"}));
        QCOMPARE(prepare(*table, withFix({}, *noticeWith(prepared, "are one value"))).classes.size(), 4);
        Table released = *table;
        released.takesGuesses = false;
        QCOMPARE(prepare(released).classes.size(), 4);
    }

    void mergesValuesThatDifferInCaseWhenAsked()
    {
        const TablePtr table = readPastedTable("x,k\nA,YES\na,Yes\nA,Yes\na,no\nA,yes.\n");
        const Roles asWritten{.kinds = {{"k", ColumnKind::Categorical}}, .merge = {"x"}};
        const Prepared apart = prepare(*table, asWritten);
        QCOMPARE(apart.classes.size(), 4);
        const Roles roles = withFix(asWritten, *noticeWith(apart, "look alike"));
        const Prepared merged = prepare(*table, roles, readPastedTable("x,k\na,NO\n").get());
        QCOMPARE(cellsOf(*merged.dataset), "A>Yes|a>Yes|A>Yes|a>no|A>Yes|a>no");
        QVERIFY(noticeWith(merged, "read \"NO\" as \"no\""));
    }

    void completesSeries()
    {
        const QString header = "@problemName p\n@classLabel true a b\n@data\n";
        const TablePtr train = readPastedTable(header + "0,?,4,?,0:a\n1,3,2:b\n");
        const Prepared prepared = prepare(*train, {}, readPastedTable(header + "0,8:b\n").get());
        QVERIFY(prepared.dataset->isSeries && noticeWith(prepared, "unequal lengths") &&
                noticeWith(prepared, "2 values were filled"));
        QCOMPARE(cellsOf(*prepared.dataset), "0,2,4,2,0>a|1,2,3,2.5,2>b|0,2,4,6,8>b");
        QVERIFY(prepare(*readPastedTable(header + "1,2:a\n3,4:b\n"), {}, readPastedTable(header + "1,2,3:a\n").get())
                    .refusal.contains("have 3 points"));
        QVERIFY(prepare(*readPastedTable("x,y,k\n1,2,a\n3,4,b\n"), {.series = true}).dataset->isSeries);
        QVERIFY(
            prepare(*readPastedTable("x,s,k\n1,u,a\n3,v,b\n"), {.series = true}).refusal.contains("s is not numeric"));
    }

    void generatedDataComesBackUnchanged()
    {
        Dataset data = test::blobs();
        const std::vector<int> numbers = indices(data.rowCount());
        data.features.push_back(Column::numeric("id", {numbers.begin(), numbers.end()}));
        QCOMPARE(fingerprint(*prepare(*tableOf(data)).dataset), fingerprint(data));
    }
};

QTEST_GUILESS_MAIN(PrepareTest)
#include "prepare_test.moc"
