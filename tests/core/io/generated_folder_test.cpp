#include "core/io/generated_folder.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

class GeneratedFolderTest : public QObject {
    Q_OBJECT

private slots:
    void staleFilesGoAndOtherFilesStay()
    {
        const Scratch scratch;
        const QString folder = scratch.path("out");
        writeGeneratedFolder(folder, {{"f/stale", "1"}, {"f/edited", "2"}, {"f/read", "3"}, {"again", "4"}});
        scratch.write("out/f/edited", "mine");
        scratch.write("out/f/notes", "mine too");
        protectInput(folder + "/f/read");
        QVERIFY(writeGeneratedFolder(folder, {{"again", "5"}}).isEmpty());
        QCOMPARE(QDir(folder + "/f").entryList(QDir::Files), (QStringList{"edited", "notes", "read"}));
        QCOMPARE(readWholeFile(folder + "/again"), "5");
    }

    void aFileInTheWayIsMovedAndAnInputIsRefused()
    {
        const Scratch scratch;
        const QString report = scratch.write("report.pdf", "first");
        protectInput(scratch.write("scores.csv", "read"));
        QVERIFY_THROWS_EXCEPTION(InputError,
                                 writeGeneratedFolder(scratch.path(""), {{"report.pdf", "x"}, {"scores.csv", "x"}}));
        QCOMPARE(readWholeFile(report), "first");
        QCOMPARE(writeGeneratedFolder(scratch.path(""), {{"report.pdf", "x"}}), QStringList{"report.pdf"});
        scratch.write("report.pdf", "second");
        writeGeneratedFolder(scratch.path(""), {{"report.pdf", "y"}});
        QCOMPARE(readWholeFile(scratch.path("replaced/report.pdf")), "first");
        QCOMPARE(readWholeFile(scratch.path("replaced/report.pdf.2")), "second");
        QCOMPARE(readWholeFile(report), "y");
    }
};

QTEST_GUILESS_MAIN(GeneratedFolderTest)
#include "generated_folder_test.moc"
