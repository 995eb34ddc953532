#pragma once

#include "app/cli/command.h"

namespace cawpe {

Command exportCommand();
Command lessonCommand();
Command studyReportCommand();
/// `compare` with --out.
Command drawnCompareCommand();

/// Each is also named in allCommands(), with no `run`, which is what sends it here.
std::vector<Command> drawingCommands();

} // namespace cawpe
