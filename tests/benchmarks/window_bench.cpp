// Drives the real window and prints how long it keeps the user waiting. Needs a display; Xvfb will do.
#include "core/data/examples.h"
#include "core/evaluation/line_up.h"
#include "core/learners/registry.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSlider>
#include <QTest>

#include <cstdio>
#include <latch>

using namespace cawpe;
using namespace cawpe::test;

namespace {

double milliseconds(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) * 1e-6;
}

void report(const QString& line)
{
    std::puts(qUtf8Printable(line));
    std::fflush(stdout);
}

void load(Workbench& bench, const Dataset& data, const QString& members)
{
    bench.session().load(
        {.source = {.table = tableOf(data)}, .experiment = {choicesOf(Recipe::parseList(members)), Protocol()}});
}

/// Every row is held out once, so a step handles `rows` predictions. The members are quick ones; their kind makes no
/// difference.
void alphaSteps(int rows)
{
    Workbench bench;
    load(bench, blobs({.rows = rows, .classes = 10, .separation = 0.5}),
         "naive-bayes,qda,stump,cart:depth=3,cart:depth=4");
    bench.settle();
    auto* slider = static_cast<QSlider*>(bench.named("alpha"));
    slider->setValue(1);
    for (const char* page : {"ensemble", "rows", "map", "diversity", "quality"}) {
        bench.showPage(page);
        std::vector<double> times;
        for (int step = 40; step < 120; step += 2) {
            times.push_back(milliseconds([&] {
                slider->setValue(step);
                QCoreApplication::processEvents();
            }));
        }
        std::ranges::sort(times);
        report(fill("alpha step, %1 rows, %2 page: median %3 ms, slowest %4 ms", rows, page,
                    fixedNumber(times[times.size() / 2], 1), fixedNumber(times.back(), 1)));
    }
}

void longestStall()
{
    Workbench bench;
    load(bench, blobs({.rows = 10000, .classes = 10, .features = 10, .separation = 0.3}),
         "logistic,c45,svm-linear,knn,mlp1");
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    ticker.callOnTimeout([&] { longest = std::max(longest, sinceTick.restart()); });
    QCoreApplication::processEvents();
    sinceTick.start();
    ticker.start(1);
    bench.settle();
    report(fill("longest stall while cawpe-s fits 10,000 rows: %1 ms", longest));
}

/// The time from Stop until every worker is free, which is also what Quit waits for.
void stopDelays()
{
    const Dataset data = blobs({.rows = 20000, .classes = 5, .features = 60, .separation = 0.1});
    Workbench bench;
    std::pair<double, QString> slowest;
    for (const LearnerSpec& spec : learnerSpecs()) {
        load(bench, data, spec.id);
        while (!bench.session().view().data)
            QTest::qWait(5);
        bench.session().resume(true);
        QTest::qWait(400);
        const double delay = milliseconds([&] {
            bench.session().stop();
            std::latch free(bench.pool.threads() + 1);
            std::latch left(bench.pool.threads());
            for (int worker = 0; worker < bench.pool.threads(); ++worker) {
                bench.pool.submit(Priority::Fit, [&] {
                    free.arrive_and_wait();
                    left.count_down();
                });
            }
            free.arrive_and_wait();
            left.wait();
        });
        slowest = std::max(slowest, {delay, spec.id});
        if (delay > 100)
            report(fill("  %1 took %2 ms to stop", spec.id, fixedNumber(delay, 0)));
    }
    report(fill("slowest Stop of %1 learners on 20,000 rows: %2 ms (%3)", learnerSpecs().size(),
                fixedNumber(slowest.first, 0), slowest.second));
}

} // namespace

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    isolateApplication();
    const QStringList chosen = argc > 1 ? QApplication::arguments().mid(1) : QStringList{"alpha", "stall", "stop"};
    if (chosen.contains("launch")) {
        // Timed from outside, by window.py.
        Workbench bench;
        bench.open(examples().front().path());
        report("finished");
    }
    if (chosen.contains("alpha")) {
        alphaSteps(10000);
        alphaSteps(100000);
    }
    if (chosen.contains("stall"))
        longestStall();
    if (chosen.contains("stop"))
        stopDelays();
}
