#include "core/project/project_file.h"
#include "core/support/files.h"
#include "tests/support/fixtures.h"

#include <QDir>
#include <QProcess>
#include <QTest>

#include <csignal>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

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

/// A network disk takes every write, and reports the full quota only when it is asked to sync.
void exceedTheQuota()
{
    sock_filter rules[]{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fdatasync, 0, 1),
                        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EDQUOT),
                        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const sock_fprog program{.len = std::size(rules), .filter = rules};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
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

    void aFailedSyncKeepsTheOldProject()
    {
        const CommandResult result = runCawpe(m_save, exceedTheQuota);
        QCOMPARE(result.status, 1);
        QVERIFY2(result.err.contains("quota"), qPrintable(result.err));
        QVERIFY(isUntouched());
    }

    void noOutputReplacesAnInput()
    {
        const QByteArray data = readWholeFile(m_data);
        const QString link = m_scratch.path("weights.csv");
        QVERIFY(QFile::link(m_data, link));
        for (const QStringList& words :
             {QStringList{"export", m_project, "--report", m_project},
              {"export", m_project, "--chart", "weights", "--out", m_folder + "/../data.csv"},
              {"export", m_project, "--all", m_scratch.path({}), "--format", "csv"},
              {"evaluate", m_data, "--members", "stump", "--predictions", link},
              {"evaluate", link, "--members", "stump", "--save", m_data}}) {
            const CommandResult result = runCawpe(words);
            QVERIFY2(result.status == 2 && result.err.contains("replace"), qPrintable(result.err));
            QVERIFY(isUntouched() && readWholeFile(m_data) == data);
        }
    }

    void aPipeIsWrittenToAndStaysAPipe()
    {
        const QString pipe = m_scratch.path("pipe.csv");
        QCOMPARE(mkfifo(qPrintable(pipe), 0600), 0);
        QFile reader;
        QVERIFY(reader.open(open(qPrintable(pipe), O_RDONLY | O_NONBLOCK), QFile::ReadOnly, QFile::AutoCloseHandle));
        QCOMPARE(runCawpe({"evaluate", m_data, "--members", "stump", "--predictions", pipe}).status, 0);
        QCOMPARE(reader.readAll().count('\n'), 301);
        QVERIFY(QFileInfo::exists(pipe) && !QFileInfo(pipe).isFile());
    }

    void standardOutputThatIsAFileIsAddedTo()
    {
        const QString log = m_scratch.write("log.txt", "Earlier runs\n");
        QProcess process;
        process.setStandardOutputFile(log, QIODevice::Append);
        process.start(programPath(), {"evaluate", m_data, "--members", "stump", "--predictions", "/dev/stdout"});
        QVERIFY(process.waitForFinished() && process.exitCode() == 0);
        QVERIFY(readWholeFile(log).startsWith("Earlier runs\n") && readWholeFile(log).count('\n') > 301);
    }

    void theProcessThatIsKilledIsTheOneThatDraws()
    {
        // Nothing reads this pipe, so the export waits for ever.
        const QString pipe = m_scratch.path("unread.svg");
        QCOMPARE(mkfifo(qPrintable(pipe), 0600), 0);
        QProcess process;
        process.start(programPath(), {"export", m_project, "--chart", "weights", "--out", pipe});
        QTRY_VERIFY(QFile::symLinkTarget(QString("/proc/%1/exe").arg(process.processId())).endsWith("cawpe-draw"));
        process.terminate();
        QVERIFY(process.waitForFinished());
    }

    void anInterruptKeepsTheMembersThatFinished()
    {
        const QString project = m_scratch.path("stopped.cawpe");
        QProcess process;
        process.start(programPath(),
                      {"evaluate", m_scratch.writeCsv("noise.csv", blobs({.rows = 3000, .separation = 0})), "--members",
                       "random-forest:trees=2000,naive-bayes", "--threads", "1", "--save", project});
        QVERIFY(process.waitForStarted());
        // By the work done and not by the clock, so that a busy machine makes no difference.
        clockid_t clock{};
        QCOMPARE(clock_getcpuclockid(pid_t(process.processId()), &clock), 0);
        timespec used{};
        QTRY_VERIFY_WITH_TIMEOUT(clock_gettime(clock, &used) == 0 && used.tv_sec >= 1, 120000);
        for (int echo = 0; echo < 2; ++echo) {
            kill(pid_t(process.processId()), SIGINT);
            QTest::qSleep(2);
        }
        QVERIFY(process.waitForFinished(120000));
        const auto kept = openProject(project).results.predictions;
        QVERIFY(kept.size() == 1 && kept.contains("naive-bayes"));
    }

    void librariesAreNotLoadedFromTheCurrentFolder()
    {
        m_scratch.write("libz.so.1", "x");
        const QByteArray folder = QFile::encodeName(m_scratch.path({}));
        for (const QStringList& words : {QStringList{"--version"}, {"export", "--help"}})
            QCOMPARE(runCawpe(words, [&] { std::ignore = chdir(folder); }).status, 0);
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
