#pragma once

#include "core/combiners/combiner.h"

namespace cawpe {

const std::vector<CombinerSpec>& combinerSpecs();
/// Throws InputError for an unknown id.
const CombinerSpec& combinerSpec(const QString& id);
/// Throws InputError for an unknown id or a bad setting.
Combination fitCombiner(const Recipe& combiner, const Ballots& train, double alpha, Seed seed,
                        const std::stop_token& stop);
/// The combiner as it is fitted for one split.
Combination fitCombiner(const Recipe& combiner, const PredictionSet& set, int split, double alpha,
                        const std::stop_token& stop);
/// Cases x classes: the combiner fitted on each split's training part and applied to its test part.
Matrix combineCases(const Recipe& combiner, const PredictionSet& set, double alpha, const std::stop_token& stop = {});

} // namespace cawpe
