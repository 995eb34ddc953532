#pragma once

#include "core/explore/view.h"

namespace cawpe {

/// One of Explore's charts: what `cawpe list` names and `cawpe export` draws.
struct ChartSpec {
    QString id;
    /// Says what the chart answers. It is the chart's title unless the builder gives one.
    QString title;
    /// Throws Pending while it waits for slow work, and NotApplicable if the chart does not apply to this data.
    Chart (*build)(const View&);
    /// Fits many models, so it waits to be asked for by name.
    bool costly = false;
};

const std::vector<ChartSpec>& chartSpecs();
/// Throws InputError for an unknown id.
const ChartSpec& chartSpec(const QString& id);
/// The chart, or why there is none.
Answer<Chart> askChart(const ChartSpec& spec, const View& view);
/// The same, for showing: a chart that cannot be built has no panels, and a message that says why.
Chart buildChart(const ChartSpec& spec, const View& view);

} // namespace cawpe
