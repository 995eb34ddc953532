#pragma once

#include "core/charts/report.h"
#include "core/explore/view.h"
#include "core/project/project.h"

namespace cawpe {

/// Every chart that applies to the data, but for the costly ones. The view's Deferred should be Immediate.
Report allCharts(const View& view);
/// The data, the settings, the scores, the charts and a paragraph of methods.
Report projectReport(const Project& project, const Prepared& prepared, const View& view);
/// What was done and found, in sentences fit for a paper.
QString methodsParagraph(const Experiment& experiment, const View& view);
/// The `cawpe evaluate` line that gives the project's numbers. Throws Error if the data has no file.
QString evaluateCommandLine(const Project& project);

} // namespace cawpe
