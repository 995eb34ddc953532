#pragma once

#include "app/cli/command.h"
#include "ui/charts/chart_export.h"

namespace cawpe {

/// The options for a figure's size and look, which are those of the export dialog.
QList<QCommandLineOption> figureOptions();
ExportSettings exportSettingsFrom(const Arguments& arguments);

} // namespace cawpe
