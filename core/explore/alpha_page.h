#pragma once

#include "core/charts/web_page.h"
#include "core/explore/view.h"

namespace cawpe {

/// The Ensemble page's charts, with a frame for each of some alphas. It holds no feature's values.
WebPage alphaPage(const View& view, const Progress& progress = {});

} // namespace cawpe
