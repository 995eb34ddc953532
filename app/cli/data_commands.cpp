#include "app/cli/data_commands.h"

namespace cawpe {

std::vector<Command> dataCommands()
{
    return {};
}

} // namespace cawpe
