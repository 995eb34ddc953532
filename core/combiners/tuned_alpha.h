#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

/// Of 0, 1, ..., 15 and infinity, the alphas at which CAWPE is most accurate on `train`, ascending. Never empty.
std::vector<double> bestAlphas(const MemberProbabilities& train, const std::stop_token& stop);

CombinerSpec conTieCombiner();
CombinerSpec randTieCombiner();

} // namespace cawpe
