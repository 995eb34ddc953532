#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

const std::vector<CombinerSpec>& combinerSpecs();
/// Throws InputError for an unknown id.
const CombinerSpec& combinerSpec(const QString& id);
/// Throws InputError for an unknown id or a bad setting.
Combination fitCombiner(const Recipe& combiner, const MemberProbabilities& train, double alpha, Seed seed,
                        const std::stop_token& stop, const Goal& goal = {});

} // namespace cawpe
