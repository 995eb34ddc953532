#pragma once

#include "core/data/column.h"

namespace cawpe {

/// A feature that tells each date's weekday, month or time of day. Its categories are the same for any dates.
ColumnPtr partOfDates(const Column& dates, DatePart part);

} // namespace cawpe
