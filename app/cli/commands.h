#pragma once

#include "app/cli/command.h"

namespace cawpe {

Command listCommand();
Command evaluateCommand();
Command explainCommand();
Command combineCommand();

/// Every subcommand of `cawpe`, in the order of its help.
std::vector<Command> allCommands();

} // namespace cawpe
