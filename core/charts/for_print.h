#pragma once

#include "core/charts/chart.h"

namespace cawpe {

/// Without its title and subtitle, which move into its caption.
Chart inPaperStyle(Chart chart);
/// For a page, which has no slider and no tooltips: an axis fits its marks, and a large matrix is numbered, with a key.
Chart forPrint(Chart chart);
/// One figure with the panels (a), (b) and so on, and one caption.
Chart lettered(std::vector<Chart> charts);

} // namespace cawpe
