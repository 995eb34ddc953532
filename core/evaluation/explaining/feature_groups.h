#pragma once

#include "core/data/dataset.h"

namespace cawpe {

/// Explanations ask the models about every group, so their time grows with the number.
inline constexpr int MostGroupsToExplain = 2000;

/// Consecutive features that an explanation treats as one: a column of a table, or a stretch of a series, whose single
/// points mean nothing alone.
struct FeatureGroup {
    QString name;
    int first;
    int count = 1;
};

/// Throws NotApplicable if there are too many.
std::vector<FeatureGroup> featureGroups(const Dataset& data);

} // namespace cawpe
