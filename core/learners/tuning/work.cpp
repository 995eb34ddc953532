#include "core/learners/tuning/work.h"

#include <algorithm>
#include <cmath>

namespace cawpe {
namespace {

/// A setting to a power of which the work is in proportion, between two values.
struct WorkFactor {
    const char* key;
    double least = 1;
    double most = HUGE_VAL;
    double power = 1;
    /// What 0 counts as, where it means "automatic" or "unlimited".
    double zero = 0;
};

constexpr WorkFactor Factors[] = {
    {.key = "c", .most = 900, .power = 0.5},
    {.key = "depth", .most = 10, .zero = 10},
    {.key = "epochs", .zero = 200},
    {.key = "features", .least = 4},
    {.key = "iterations"},
    {.key = "layers"},
    {.key = "rounds"},
    {.key = "size"},
    {.key = "trees"},
    {.key = "units", .least = 32},
    {.key = "units2", .least = 32},
};

} // namespace

double relativeWork(const Recipe& recipe)
{
    double work = 1;
    for (const WorkFactor& factor : Factors) {
        const double value = recipe.settings.value(factor.key).toDouble();
        work *= std::pow(std::clamp(value > 0 ? value : factor.zero, factor.least, factor.most), factor.power);
    }
    return work;
}

} // namespace cawpe
