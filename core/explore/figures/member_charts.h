#pragma once

#include "core/explore/figures/chart_list.h"
#include "core/learners/description.h"
#include "core/support/text_table.h"

namespace cawpe {

/// What one member learned. All of it comes from its ModelDescription.
std::vector<ChartSpec> memberCharts();

/// The place of the member that ViewOptions::member names, or else of the first.
int shownMember(const View& view);
/// Of that member's model for the chosen row's split, which did not see that row. Throws Pending while it is fitted.
std::shared_ptr<const ModelDescription> describeShownMember(const View& view);
/// "It chose k = 7." Empty if it chose nothing.
QString choicesSentence(const ModelDescription& description);
/// The whole description, for a terminal.
QString descriptionText(const View& view);

} // namespace cawpe
