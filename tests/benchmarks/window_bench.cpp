// Drives the real window and prints how long it keeps the user waiting. Needs a display; Xvfb will do.
#include "core/data/examples.h"
#include "core/evaluation/run_spec.h"
#include "core/support/random.h"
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

/// "Seconds until the window is at rest / milliseconds of the longest stall of its event loop".
QString waitFor(Workbench& bench, const std::function<void()>& action)
{
    QElapsedTimer sinceTick;
    qint64 longest = 0;
    QTimer ticker;
    ticker.callOnTimeout([&] { longest = std::max(longest, sinceTick.restart()); });
    QCoreApplication::processEvents();
    sinceTick.start();
    ticker.start(1);
    const double taken = milliseconds([&] {
        action();
        bench.settle();
    });
    return fill("%1 / %2", fixedNumber(taken / 1000, 1), std::max(longest, sinceTick.elapsed()));
}

Dataset withCategories(Dataset data, int count)
{
    QStringList names;
    for (int category = 0; category < count; ++category)
        names << fill("c%1", category);
    Rng rng(Seed{});
    std::vector<double> codes(data.rowCount());
    std::ranges::generate(codes, [&] { return rng.below(count); });
    data.features.push_back(Column::categorical("kind", names, codes));
    return data;
}

/// The first showing of each page: at a usual size, and at ten times each of its measures.
void firstShowings()
{
    constexpr int Measures = 5;
    const QStringList pages{"data", "ensemble", "members",   "features", "rows",
                            "map",  "quality",  "combiners", "predict"};
    const QStringList measures{"rows", "features", "classes", "categories", "members"};
    report("seconds / longest stall in ms\n| ten times the | fit | " + pages.join(" | ") + " |");
    for (int larger = -1; larger < Measures; ++larger) {
        const auto times = [&](int measure) { return measure == larger ? 10 : 1; };
        const BlobOptions size{
            .rows = 1000 * times(0), .classes = 3 * times(2), .features = 15 * times(1), .separation = 0.5};
        QStringList members;
        for (int copy = 0; copy < times(4); ++copy)
            members << "logistic,c45,svm-linear,knn,mlp1";
        Workbench bench;
        QStringList cells{measures.value(larger, "(usual)"), waitFor(bench, [&] {
                              load(bench, withCategories(blobs(size), 20 * times(3)), members.join(','));
                          })};
        for (const QString& page : pages)
            cells << waitFor(bench, [&] { bench.showPage(page); });
        report("| " + cells.join(" | ") + " |");
    }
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
    const QStringList chosen = argc > 1 ? QApplication::arguments().mid(1) : QStringList{"alpha", "pages", "stop"};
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
    if (chosen.contains("pages"))
        firstShowings();
    if (chosen.contains("stop"))
        stopAndQuit();
}
