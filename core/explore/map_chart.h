#pragma once

#include "core/explore/chart_list.h"
#include "core/explore/map_plane.h"

namespace cawpe {

/// The decision map. Its points' keys are cases.
std::vector<ChartSpec> mapCharts();
/// The plane that the options ask for. Throws Pending while it is worked out.
std::shared_ptr<const MapPlane> mapPlane(const View& view);
/// The features on the map's axes, or -1 and -1 for principal components.
std::pair<int, int> mapFeatures(const View& view);
/// The part of the plane to show after zooming by `factor` about a point. None means all of it.
std::optional<Extent> zoomedMap(const View& view, double x, double y, double factor);

} // namespace cawpe
