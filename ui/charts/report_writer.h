#pragma once

#include "core/charts/report.h"

namespace cawpe {

/// Hears what share of some drawing is done, and may throw to stop it.
using DrawingProgress = std::function<void(double)>;

/// An A4 PDF with vector charts and real text.
QByteArray reportPdf(
    const Report& report, const DrawingProgress& progress = [](double) {});
/// Writes that PDF, atomically.
void writeReport(
    const Report& report, const QString& path, const DrawingProgress& progress = [](double) {});

} // namespace cawpe
