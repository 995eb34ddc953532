#pragma once

#include "core/explore/view.h"

namespace cawpe {

/// One of Explore's charts: what `cawpe list` names and `cawpe export` draws.
struct ChartSpec {
    QString id;
    /// Says what the chart answers. It is the chart's title unless the builder gives one.
    QString title;
    /// Says what it shows, for a paper. It too gives way to the builder's.
    QString caption;
    /// Throws Pending while it waits for slow work, and NotApplicable if the chart does not apply to this data.
    Chart (*build)(const View&);
    /// Whether it fits so many models that it waits to be asked for by name. None means never.
    bool (*isSlow)(const View&) = nullptr;

    bool waitsToBeAsked(const View& view) const { return isSlow && isSlow(view); }
};

/// For ChartSpec::isSlow.
inline bool always(const View& /*view*/)
{
    return true;
}

const std::vector<ChartSpec>& chartSpecs();
/// Throws InputError for an unknown id.
const ChartSpec& chartSpec(const QString& id);
/// The chart, or why there is none.
Answer<Chart> askChart(const ChartSpec& spec, const View& view);
/// The same, for showing: a chart that cannot be built has no panels, and a message that says why.
Chart buildChart(const ChartSpec& spec, const View& view);

} // namespace cawpe
