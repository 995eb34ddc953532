// Fits one learner once, and prints its natural log loss on the test rows and the CPU seconds of the fit and the
// prediction. booster.py calls it.
//
//     fit_bench TRAIN TEST RECIPE
#include "core/evaluation/evaluate.h"
#include "core/learners/registry.h"

#include <cstdio>
#include <ctime>

using namespace cawpe;

int main(int argc, char** argv)
{
    if (argc != 4)
        return 2;
    const PlanPtr plan = planRun({.source = {.table = readTable(argv[1], {})},
                                  .test = {.table = readTable(argv[2], {})},
                                  .roles = {.split = {.kind = SplitChoice::Kind::Random}}})
                             .plan;
    const Rows test = plan->testRows(0);
    const std::clock_t start = std::clock();
    const Matrix probabilities =
        createLearner(Recipe::parse(argv[3]))->fit(plan->trainRows(0), {}, {})->predict(test, {});
    const double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
    double loss = 0;
    for (int row = 0; row < test.size(); ++row)
        loss -= std::log(std::max(1e-15F, probabilities(row, test.label(row))));
    std::printf("%g %g\n", loss / test.size(), seconds);
}
