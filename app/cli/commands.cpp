#include "app/cli/commands.h"

#include "app/cli/compare_command.h"
#include "app/cli/data_commands.h"
#include "app/cli/study_commands.h"

namespace cawpe {

std::vector<Command> allCommands()
{
    std::vector<Command> all;
    for (const std::vector<Command>& group : {{listCommand(), evaluateCommand()},
                                              {inspectCommand(), predictCommand()},
                                              studyCommands(),
                                              {compareCommand(), combineCommand()}})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

} // namespace cawpe
