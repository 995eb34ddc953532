#include "core/support/files.h"
#include "tests/fuzz/readers.h"
#include "tests/support/fixtures.h"

#include <QDirIterator>
#include <QTest>

using namespace cawpe;

/// Each file in cases/READER once broke that reader.
class KeptCasesTest : public QObject {
    Q_OBJECT

private slots:
    void isReadOrRefused_data()
    {
        QTest::addColumn<QFileInfo>("file");
        for (QDirIterator files(test::sourcePath("tests/fuzz/cases"), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            QTest::newRow(qPrintable(file.dir().dirName() + '/' + file.fileName())) << file;
        }
    }

    void isReadOrRefused()
    {
        QFETCH(QFileInfo, file);
        QVERIFY_THROWS_NO_EXCEPTION(test::feedReader(file.dir().dirName(), readWholeFile(file.filePath())));
    }
};

QTEST_GUILESS_MAIN(KeptCasesTest)
#include "kept_cases_test.moc"
