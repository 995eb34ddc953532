#pragma once

#include "core/data/table.h"

namespace cawpe {

/// True if some series ends before the last of the time points.
bool hasShortSeries(const std::vector<ColumnPtr>& timePoints, int channels);
/// Makes each row's channels complete and of one length, by linear interpolation within that row alone.
/// The result has one column for each of `names`. `timePoints` are numeric, with the channels end to end.
std::vector<ColumnPtr> completeSeries(const std::vector<ColumnPtr>& timePoints, int channels, const QStringList& names,
                                      std::vector<Notice>& notices);

} // namespace cawpe
