#pragma once

#include "core/explore/view.h"

namespace cawpe {

/// The confusion matrix of `decided`, with recall beside it and precision above. Cells with selected rows are outlined.
Panel confusionPanel(const View& view, std::span<const int> decided);
/// The cases behind the cell with this key.
std::vector<int> casesInCell(const Plan& plan, std::span<const int> decided, int key);
/// "van taken for bus".
QString describeCell(const QStringList& classes, int key);

} // namespace cawpe
