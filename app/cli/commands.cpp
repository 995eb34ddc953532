#include "app/cli/commands.h"

#include "app/cli/data_commands.h"

namespace cawpe {

std::vector<Command> allCommands()
{
    std::vector<Command> all;
    for (const std::vector<Command>& group : {{listCommand(), evaluateCommand()}, dataCommands()})
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

} // namespace cawpe
