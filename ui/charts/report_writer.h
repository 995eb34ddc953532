#pragma once

#include "core/charts/report.h"

namespace cawpe {

/// Writes an A4 PDF with vector charts and real text, atomically.
void writeReport(const Report& report, const QString& path);

} // namespace cawpe
