// Drives the real window and prints how long it keeps the user waiting. Needs a display; Xvfb will do.
#include "core/data/examples.h"
#include "core/evaluation/run_spec.h"
#include "core/support/text.h"
#include "tests/ui/support/workbench.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QSlider>
#include <QTest>

#include <cstdio>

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
    bench.session().load({.spec = {.source = {.table = tableOf(data)},
                                   .experiment = {choicesOf(Recipe::parseList(members)), Protocol()}}});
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
    for (const char* page : {"ensemble", "rows", "map", "members", "features", "quality"}) {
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

/// learners_bench measures how soon each learner gives up its thread. This is the window's side of it.
void stopAndQuit()
{
    std::optional<Workbench> bench(std::in_place);
    load(*bench, blobs({.rows = 20000, .classes = 5, .features = 60, .separation = 0.1}), "svm-rbf,mlp1,random-forest");
    QTest::qWait(1500);
    const double stop = milliseconds([&] {
        bench->click("Stop");
        QCoreApplication::processEvents();
    });
    bench->session().resume();
    QTest::qWait(1000);
    const double quit = milliseconds([&] { bench.reset(); });
    report(fill("in mid-run on 20,000 rows: Stop %1 ms, Quit %2 ms", fixedNumber(stop, 0), fixedNumber(quit, 0)));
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
        stopAndQuit();
}
