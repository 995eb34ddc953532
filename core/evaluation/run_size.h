#pragma once

#include "core/evaluation/member_run.h"

namespace cawpe {

/// Why a run should not start unasked.
struct Oversize {
    /// "k-NN would take about 3 h."
    QString text;
    /// The ids of the largest members, without which the rest is small enough.
    QStringList members;
    /// A number of rows on which the whole run would take a few minutes and fit in memory. 0 if so few rows would leave
    /// the classes too little to learn from.
    int sampleRows = 0;
    /// The predictions alone would not fit in memory.
    bool isImpossible = false;
};

/// None unless the members together would take most of an hour, or more memory than the machine has to spare.
std::optional<Oversize> oversize(const Plan& plan, const std::vector<Member>& members, int threads);

} // namespace cawpe
