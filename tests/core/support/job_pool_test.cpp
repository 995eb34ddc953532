#include "core/support/error.h"
#include "core/support/job_pool.h"

#include <QTest>

#include <csignal>
#include <latch>
#include <sys/resource.h>

using namespace cawpe;

class JobPoolTest : public QObject {
    Q_OBJECT

private slots:
    void loopRunsEveryIndexOnceEvenWhenNested()
    {
        for (const int threads : {1, 4}) {
            JobPool pool(threads);
            std::vector<int> runs(400);
            pool.forEach(20, [&](int i) { pool.forEach(20, [&](int j) { ++runs[20 * i + j]; }); });
            QCOMPARE(runs, std::vector(400, 1));
            pool.forEach(0, [](int) { throw Error("There is no index to run."); });
        }
    }

    void loopRethrowsAndLeavesThePoolUsable()
    {
        JobPool pool(3);
        QVERIFY_THROWS_EXCEPTION(InputError, pool.forEach(50, [](int i) {
            if (i == 7)
                throw InputError("seven");
        }));
        std::latch together(3);
        pool.forEach(3, [&](int) { together.arrive_and_wait(); });
    }

    void jobsStartByPriorityAndFitsNeverHoldUpTheWindow()
    {
        std::latch busy(1);
        std::latch release(1);
        std::latch done(3);
        QString order;
        JobPool pool(1);
        pool.submit(Priority::Fit, [&] {
            busy.count_down();
            release.wait();
        });
        busy.wait();
        for (const auto& job : {std::pair{Priority::Fit, 'c'}, {Priority::Analysis, 'a'}, {Priority::Analysis, 'b'}}) {
            pool.submit(job.first, [&, job] {
                order += job.second;
                done.count_down();
            });
        }
        pool.submit(Priority::Interactive, [&] { release.count_down(); });
        done.wait();
        QCOMPARE(order, "abc");
    }
};

QTEST_GUILESS_MAIN(JobPoolTest)
#include "job_pool_test.moc"
