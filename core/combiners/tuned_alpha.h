#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// Of 0, 1, ..., 15 and infinity, the alphas at which CAWPE scores best on `train`, ascending. Never empty.
std::vector<double> bestAlphas(const MemberProbabilities& train, const Goal& goal, const std::stop_token& stop);

CombinerSpec conTieCombiner();
CombinerSpec randTieCombiner();

} // namespace cawpe
