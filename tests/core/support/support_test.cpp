#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/params.h"
#include "core/support/text.h"
#include "core/support/text_table.h"
#include "tests/support/fixtures.h"

#include <QProcess>
#include <QTest>

#include <csignal>
#include <sys/resource.h>

using namespace cawpe;
using namespace cawpe::test;

class SupportTest : public QObject {
    Q_OBJECT

    static Params params(const QString& recipe)
    {
        return {Recipe::parse(recipe),
                {Param::integer("size", {}, 10, 1, 1000, {}), Param::real("rate", {}, 0.1, 1e-9, 1, {}),
                 Param::toggle("fast", {}, false, {}), Param::choice("loss", {}, {"gini", "entropy"}, {}),
                 Param::learner("base", {}, "cart:depth=3", {})}};
    }

private slots:
    void signedFiguresAreNoFormulas()
    {
        QCOMPARE(csvLine({"+", "-", "+44 20 7946", "-$5", "-2 cm", "-1e3"}), "+,-,+44 20 7946,-$5,-2 cm,-1e3\n");
        QCOMPARE(csvLine({"-1+A1", "+SUM(1)", "-2+cmd|x!A0", "=1"}), "'-1+A1,'+SUM(1),'-2+cmd|x!A0,'=1\n");
    }

    void anythingThrownCanBeDescribed()
    {
        QCOMPARE(describe(std::make_exception_ptr(std::runtime_error("why"))), "why");
        QVERIFY(describe(std::make_exception_ptr(42)).contains("failed"));
    }

    void recipesRoundTrip()
    {
        const Recipe recipe = Recipe::parse(" bagging#2: size = 5:base=knn:base.k=3");
        QCOMPARE(recipe.toText(), "bagging:base=knn:base.k=3:size=5");
        QVERIFY(Recipe::parse(recipe.toText()) == recipe);
        QCOMPARE(recipe.nested("base").toText(), "knn:k=3");
        QCOMPARE(distinctIds(Recipe::parseList("knn,c45,knn:k=1,")), (QStringList{"knn", "c45", "knn#2"}));
    }

    void equalSettingsHaveEqualText()
    {
        QCOMPARE(params("x:size=1e1:rate=0.10:fast=off:loss=gini:base.depth=3").shortest().toText(), "x");
        QCOMPARE(params("x:rate=.50:size=020").shortest().toText(), "x:rate=0.5:size=20");
        QCOMPARE(params("x:size=1e3").integer("size"), 1000);
        QCOMPARE(params("x:rate=1e-9").real("rate"), 1e-9);
        QVERIFY(params("x:fast=on").isOn("fast"));
    }

    void nestedLearnerKeepsItsDefaultsUntilAnotherIsNamed()
    {
        for (const auto& [given, inner] : {std::pair{"x", "cart:depth=3"},
                                           {"x:base.leaves=4", "cart:depth=3:leaves=4"},
                                           {"x:base=cart", "cart"},
                                           {"x:base=knn:base.k=1", "knn:k=1"}}) {
            QCOMPARE(params(given).learner("base").toText(), inner);
            QCOMPARE(params(params(given).shortest().toText()).learner("base").toText(), inner);
        }
    }

    void badSettingsAreRefused()
    {
        for (const char* recipe :
             {"x:size", "x:size=", "x:size=0", "x:size=2.5", "x:size=1,000", "x:rate=nan", "x:rate=inf", "x:fast=0",
              "x:loss=0", "x:colour=red", "x:size.k=1", "x:size=1:size=2"})
            QVERIFY_THROWS_EXCEPTION(InputError, params(recipe));
    }

    void fillLeavesAUsersPercentSignsAlone() { QCOMPARE(fill("%1 and %2", "100%2", 7), "100%2 and 7"); }

    void numbersReadWell()
    {
        QCOMPARE(exactNumber(0.1 + 0.2).toDouble() - (0.1 + 0.2), 0.0);
        QCOMPARE(roundedNumber(123456.7), "123457");
        QCOMPARE(percent(NAN), "–");
        QCOMPARE(fixedNumber(-0.0001, 2), "0.00");
        QCOMPARE(signedPoints(-0.0001), "0.0");
        QCOMPARE(signedPoints(-0.012), "−1.2");
        QCOMPARE(counted(12345, "%1 row", "%1 rows"), "12,345 rows");
        QCOMPARE(listed({"a", "b", "c"}), "a, b and c");
        QCOMPARE(listed({"a", "b", "c", "d"}, 2), "a, b and 2 more");
    }

    void csvKeepsTextFromBecomingAFormula()
    {
        QCOMPARE(csvLine({"=1+1", " @x", "-1.5e3", "-x", "a,b", "say \"hi\"", "two\nlines"}),
                 "'=1+1,' @x,-1.5e3,'-x,\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\"\n");
    }

    void tablesKeepTextLiteral()
    {
        const TextTable table{{"a|b", "<=50K"}, {{"[1] 5% & x_2", "two\nlines\\"}}};
        QCOMPARE(table.toMarkdown(), "| a\\|b | \\<=50K |\n|---|---|\n| \\[1\\] 5% \\& x\\_2 | two lines\\\\ |\n");
        QCOMPARE(table.toLatex(), "\\begin{tabular}{lr}\n\\toprule\na\\textbar{}b & \\textless{}=50K \\\\\n\\midrule\n"
                                  "{[}1] 5\\% \\& x\\_2 & two lines\\textbackslash{} \\\\\n"
                                  "\\bottomrule\n\\end{tabular}\n");
        QCOMPARE(table.toPlainText(), "a|b           <=50K\n[1] 5% & x_2  two lines\\\n");
    }

    void shellReadsAQuotedWordBack()
    {
        for (const QString word : {"plain.csv", "", "two words", "it's", "$HOME", "~", "a\\b*", "é\n"}) {
            QProcess shell;
            shell.start("sh", {"-c", "printf '[%s]' " + shellQuoted(word)});
            QVERIFY(shell.waitForFinished());
            QCOMPARE(QString::fromUtf8(shell.readAll()), '[' + word + ']');
        }
    }

    void aFailedSaveLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write("kept.txt", "old");
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveAtomically(path, [](QIODevice& device) {
                                     device.write("half");
                                     throw Cancelled();
                                 }));
        QCOMPARE(readWholeFile(path), "old");
        QVERIFY_THROWS_EXCEPTION(Error, saveAtomically(scratch.path("no/folder.txt"), "new"));
    }

    void fullDiskLeavesTheOldFile()
    {
        const Scratch scratch;
        const QString path = scratch.write("kept.txt", "old");
        // A limit on the size of files fails a write part way, as a full disk does.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit small{1000, usual.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        QStringList causes;
        setrlimit(RLIMIT_FSIZE, &small);
        for (const int size : {2000, 200000}) { // Qt buffers the one and not the other.
            try {
                saveAtomically(path, QByteArray(size, 'x'));
            } catch (const Error& error) {
                causes << error.message().section(": ", -1);
            }
        }
        setrlimit(RLIMIT_FSIZE, &usual);
        QCOMPARE(causes, QStringList(2, qt_error_string(EFBIG)));
        QCOMPARE(readWholeFile(path), "old");
    }
};

QTEST_GUILESS_MAIN(SupportTest)
#include "support_test.moc"
