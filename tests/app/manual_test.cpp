#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTest>

using namespace cawpe;
using namespace cawpe::test;

/// Keeps the README and docs/ true.
class ManualTest : public QObject {
    Q_OBJECT

    static QStringList matches(const QString& pattern, const QString& text)
    {
        QStringList found;
        for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
            found << match.captured(1);
        return found;
    }

    static QString pageText()
    {
        QFETCH_GLOBAL(QString, page);
        return QString::fromUtf8(readWholeFile(page));
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("page");
        QTest::newRow("README") << sourcePath("README.md");
        for (const QFileInfo& page : QDir(sourcePath("docs")).entryInfoList({"*.md"}))
            QTest::newRow(qPrintable(page.baseName())) << page.filePath();
    }

    void linksLeadSomewhere()
    {
        QFETCH_GLOBAL(QString, page);
        for (const QString& target : matches(R"(\]\(([^):#]+)[)#])", pageText()))
            QVERIFY2(QFileInfo(page).dir().exists(target), qPrintable(target));
    }

    /// The `cawpe` lines of a page's sh blocks run in order, in a folder that holds the bundled files.
    void commandsRun()
    {
        const Scratch scratch;
        for (const char* folder : {"resources/datasets", "resources/studies"}) {
            for (const QFileInfo& file : QDir(sourcePath(folder)).entryInfoList(QDir::Files))
                QVERIFY(QFile::copy(file.filePath(), scratch.path(file.fileName())));
        }
        const QString blocks = matches("(?s)```sh\n(.*?)```", pageText()).join('\n').remove("\\\n");
        for (const QString& line : matches("(?m)^(cawpe .*)$", blocks)) {
            QProcess shell;
            shell.setWorkingDirectory(scratch.path("."));
            shell.start("sh", {"-c", "PATH=$0:$PATH; " + line, QFileInfo(programPath()).path()});
            QVERIFY(shell.waitForFinished(-1));
            QVERIFY2(shell.exitCode() == 0, qPrintable(line + '\n' + shell.readAllStandardError()));
        }
    }
};

QTEST_GUILESS_MAIN(ManualTest)
#include "manual_test.moc"
