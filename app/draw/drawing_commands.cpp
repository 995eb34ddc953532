#include "app/draw/drawing_commands.h"

namespace cawpe {

std::vector<Command> drawingCommands()
{
    return {
        exportCommand(),
        lessonCommand(),
        studyReportCommand(),
        drawnCompareCommand(),
    };
}

} // namespace cawpe
