#pragma once

#include "core/charts/chart.h"
#include "core/support/text_table.h"

namespace cawpe {

/// The numbers behind a chart, one row for each point, bar or cell. Columns that would be empty are left out.
TextTable chartTable(const Chart& chart);

} // namespace cawpe
