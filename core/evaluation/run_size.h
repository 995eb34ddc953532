#pragma once

#include "core/evaluation/member_run.h"

namespace cawpe {

/// Why a run should not start unasked.
struct Oversize {
    /// "k-NN would take about 3 h."
    QString text;
    /// A number of rows on which it would take a few minutes and fit in memory.
    int sampleRows;
};

/// None unless the run would take most of an hour, or more memory than the machine has to spare.
std::optional<Oversize> oversize(const Plan& plan, const Member& member, int threads);

} // namespace cawpe
