#include "core/evaluation/explaining/feature_groups.h"

#include "core/support/answer.h"
#include "core/support/text.h"

namespace cawpe {
namespace {

constexpr int StretchesOfASeries = 12;

std::vector<FeatureGroup> stretchesOf(const Dataset& data)
{
    const int length = data.featureCount() / data.channels;
    const int stretches = std::clamp(StretchesOfASeries / data.channels, 1, length);
    std::vector<FeatureGroup> groups;
    for (int channel = 0; channel < data.channels; ++channel) {
        for (int stretch = 0; stretch < stretches; ++stretch) {
            const int start = stretch * length / stretches;
            const int end = (stretch + 1) * length / stretches;
            const QString name = data.channels == 1
                                     ? fill(tr("Time %1 to %2"), start + 1, end)
                                     : fill(tr("Channel %1, time %2 to %3"), channel + 1, start + 1, end);
            groups.push_back({.name = name, .first = channel * length + start, .count = end - start});
        }
    }
    return groups;
}

} // namespace

std::vector<FeatureGroup> featureGroups(const Dataset& data)
{
    if (data.isSeries)
        return stretchesOf(data);
    if (data.featureCount() > MostGroupsToExplain)
        throw NotApplicable(
            fill(tr("This is worked out for at most %1 features."), groupedNumber(MostGroupsToExplain)));
    std::vector<FeatureGroup> groups;
    for (int feature = 0; feature < data.featureCount(); ++feature)
        groups.push_back({.name = data.features[feature]->name(), .first = feature});
    return groups;
}

} // namespace cawpe
