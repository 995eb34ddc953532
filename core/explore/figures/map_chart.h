#pragma once

#include "core/explore/figures/chart_list.h"
#include "core/explore/figures/map_plane.h"

namespace cawpe {

/// In place of a feature of the map.
inline constexpr int PrincipalComponent = -2;

/// The decision map. Its points' keys are cases.
std::vector<ChartSpec> mapCharts();
/// The plane that the options ask for. Throws Pending while it is worked out.
std::shared_ptr<const MapPlane> mapPlane(const View& view);
/// The features on the map's axes, or PrincipalComponent twice. Unless the user chose, they are whichever say more
/// about the class. Throws Pending while that is worked out.
std::pair<int, int> mapFeatures(const View& view);
/// The part of the plane to show after zooming by `factor` about a point. None means all of it.
std::optional<Extent> zoomedMap(const View& view, double x, double y, double factor);

} // namespace cawpe
