// For each learner and several sizes of data: its time beside its own guess, and how soon it notices Stop.
//
//     learners_bench [RECIPE,...]
//
// Times are the working thread's CPU time, so other programs do not disturb them.
#include "core/learners/registry.h"
#include "core/support/text.h"
#include "tests/support/fixtures.h"

#include <cstdio>
#include <future>
#include <pthread.h>
#include <thread>

using namespace cawpe;

namespace {

/// A longer fit is stopped, and its time is not known.
constexpr double Patience = 1.5;

double secondsOn(clockid_t clock)
{
    timespec time{};
    clock_gettime(clock, &time);
    return double(time.tv_sec) + 1e-9 * double(time.tv_nsec);
}

struct Timing {
    /// NaN if it was stopped or failed.
    double seconds = Missing;
    /// From the request to stop until the work had ended.
    double delay = 0;
};

Timing fitAndPredict(const Learner& learner, const Rows& rows, double stopAfter)
{
    Timing trial;
    std::promise<double> ended;
    std::promise<void> released;
    std::jthread worker([&](const std::stop_token& stop) {
        try {
            learner.fit(rows, Seed{}, stop)->predict(rows, stop);
            trial.seconds = secondsOn(CLOCK_THREAD_CPUTIME_ID);
        } catch (const std::exception&) { // Stopped, or the learner refuses data of this size.
        }
        ended.set_value(secondsOn(CLOCK_THREAD_CPUTIME_ID));
        released.get_future().wait(); // The thread's clock must outlive the polling.
    });
    clockid_t clock{};
    pthread_getcpuclockid(worker.native_handle(), &clock);
    std::future<double> end = ended.get_future();
    // XGBoost works on a thread of its own, so the whole process's time decides when to stop.
    const double stopAt = secondsOn(CLOCK_PROCESS_CPUTIME_ID) + stopAfter;
    while (end.wait_for(std::chrono::milliseconds(2)) != std::future_status::ready &&
           secondsOn(CLOCK_PROCESS_CPUTIME_ID) < stopAt) {
    }
    worker.request_stop();
    const double requested = secondsOn(clock);
    const double delay = std::max(end.get() - requested, 0.0);
    released.set_value();
    return {trial.seconds, delay};
}

QString summary(const Learner& learner, const Dataset& data)
{
    const Timing whole = fitAndPredict(learner, Rows(data), Patience);
    const double length = std::isnan(whole.seconds) ? Patience : whole.seconds;
    double delay = whole.delay;
    for (const double share : {0.1, 0.25, 0.6}) {
        if (length > 0.1)
            delay = std::max(delay, fitAndPredict(learner, Rows(data), share * length).delay);
    }
    return fill("%1 / %2 / %3", std::isnan(whole.seconds) ? "-" : roundedNumber(1e3 * whole.seconds, 2),
                roundedNumber(1e3 * learner.cost(shapeOf(data, data.rowCount())).seconds, 2), qRound(1e3 * delay));
}

} // namespace

int main(int argc, char** argv)
{
    std::vector<Recipe> recipes = Recipe::parseList(argc > 1 ? argv[1] : "");
    if (recipes.empty()) {
        for (const LearnerSpec& spec : learnerSpecs())
            recipes.push_back({spec.id});
    }
    std::puts("Milliseconds taken (- if stopped or refused) / guessed / to stop, by rows x features x classes");
    std::vector<Dataset> datasets;
    std::printf("%-22s", "");
    for (const auto& [rows, features, classes] :
         {std::tuple{200, 10, 3}, {3000, 40, 10}, {1000, 60, 100}, {200000, 30, 2}, {500, 10000, 2}}) {
        datasets.push_back(test::blobs({rows, classes, features, 2 / std::sqrt(features)}));
        std::printf("%-26s", qUtf8Printable(fill("%1 x %2 x %3", rows, features, classes)));
    }
    for (const Recipe& recipe : recipes) {
        std::printf("\n%-22s", qUtf8Printable(recipe.toText()));
        for (const Dataset& data : datasets) {
            std::printf("%-26s", qUtf8Printable(summary(*createLearner(recipe), data)));
            std::fflush(stdout);
        }
    }
    std::puts("");
}
