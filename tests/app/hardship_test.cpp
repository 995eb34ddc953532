#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QTest>

#include <csignal>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

using namespace cawpe;
using namespace cawpe::test;

namespace {

void limit(int resource, rlim_t value)
{
    const rlimit both{value, value};
    setrlimit(resource, &both);
}

/// The system kills a process whose file outgrows the limit, so the kill always comes in mid-write.
void dieWhileWriting()
{
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_FSIZE, 1000);
}

void fillTheDisk()
{
    std::signal(SIGXFSZ, SIG_IGN);
    limit(RLIMIT_FSIZE, 1000);
}

/// Root would write in a read-only folder.
void obeyPermissions()
{
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
}

} // namespace

/// What the machine does to the command loses nothing, and the command says what happened.
class HardshipTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    const QString m_data = m_scratch.writeCsv("data.csv", blobs({.rows = 300}));
    const QString m_folder = m_scratch.path("kept");
    const QString m_project = m_folder + "/p.cawpe";
    const QStringList m_save{"evaluate", m_data, "--members", "c45", "--save", m_project};
    QByteArray m_before;

    bool isUntouched() const
    {
        return readWholeFile(m_project) == m_before && QDir(m_folder).entryList(QDir::Files).size() == 1;
    }

private slots:
    void init()
    {
        makeFolder(m_folder);
        QCOMPARE(runCawpe(m_save + QStringList{"--seed", "1"}).status, 0);
        m_before = readWholeFile(m_project);
    }

    void cleanup() { QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner); }

    void aKillWhileSavingLeavesTheOldProject()
    {
        QCOMPARE(runCawpe(m_save, dieWhileWriting).status, -1);
        QCOMPARE(readWholeFile(m_project), m_before);
        QVERIFY(QDir(m_folder).removeRecursively());
    }

    void aFullDiskKeepsTheOldProjectAndTheScores()
    {
        const CommandResult result = runCawpe(m_save + QStringList{"--json"}, fillTheDisk);
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("p.cawpe could not be written"), qPrintable(result.err));
        QVERIFY(result.json().contains("members"));
        QVERIFY(isUntouched());
    }

    void aReadOnlyFolderIsRefusedBeforeFitting()
    {
        QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::ExeOwner);
        const CommandResult result = runCawpe(m_save, obeyPermissions);
        QCOMPARE(result.status, 2);
        QVERIFY2(result.err.contains("read-only"), qPrintable(result.err));
        QVERIFY(result.out.isEmpty() && isUntouched());
    }

    void aStudyResumesAfterAFullDisk()
    {
        const QStringList words{"study", "run", "quick", "--datasets", m_data, "--results", m_scratch.path("results")};
        const CommandResult result = runCawpe(words, fillTheDisk);
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("could not be written"), qPrintable(result.err));
        QCOMPARE(runCawpe(words).status, 0);
    }

    void aMemoryCapCostsOnlyTheMemberThatNeedsMore()
    {
#ifdef CAWPE_SANITIZED
        QSKIP("Sanitizers reserve more addresses than any cap allows.");
#endif
        const QString wide = m_scratch.writeCsv("wide.csv", blobs({.rows = 12, .features = 2900}));
        const CommandResult result =
            runCawpe({"evaluate", wide, "--members", "stump,qda", "--resamples", "1", "--threads", "1", "--json"},
                     [] { limit(RLIMIT_DATA, 150'000'000); });
        QVERIFY2(result.err.contains("GB of memory"), qPrintable(result.err));
        QVERIFY2(result.err.contains("qda failed and is left out: There is not enough memory."),
                 qPrintable(result.err));
        QCOMPARE(result.status, 0);
    }
};

QTEST_GUILESS_MAIN(HardshipTest)
#include "hardship_test.moc"
