#include "app/cli/commands.h"

#include "app/cli/compare_command.h"
#include "app/cli/data_commands.h"
#include "app/cli/study_commands.h"
#include "core/support/text.h"

namespace cawpe {

std::vector<Command> allCommands()
{
    // One line for each group. A command with no `run` is handed to `cawpe-draw`.
    const std::vector<std::vector<Command>> groups{
        {listCommand(), evaluateCommand()},
        {inspectCommand(), predictCommand(), explainCommand()},
        {{"export", {}, tr("Draw a project's charts or its report.")}},
        {{"lesson", {}, tr("Write a lesson as a web page, a handout or figures.")}},
        studyCommands(),
        {compareCommand(), combineCommand()},
    };
    std::vector<Command> all;
    for (const std::vector<Command>& group : groups)
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

} // namespace cawpe
