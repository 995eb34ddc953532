#pragma once

#include "core/charts/report.h"
#include "core/evaluation/run_spec.h"
#include "core/explore/view.h"

namespace cawpe {

/// Every chart that applies to the data, but for the slow ones. A paragraph stands for each that failed. The view's
/// queries should be immediate.
Report allCharts(const View& view);
/// Throws Error with those paragraphs, if there are any.
void throwFailedCharts(const Report& charts);
/// The data, the settings, the scores, the charts and a paragraph of methods.
Report projectReport(const RunSpec& spec, const Prepared& prepared, const View& view);
/// What was done and found, in sentences fit for a paper.
QString methodsParagraph(const Experiment& experiment, const View& view);
/// The `cawpe evaluate` line that gives the spec's numbers. Throws Error if the data has no file.
QString evaluateCommandLine(const RunSpec& spec);

} // namespace cawpe
