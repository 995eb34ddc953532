#pragma once

#include "app/cli/command.h"

namespace cawpe {

/// `inspect` and `predict`.
std::vector<Command> dataCommands();

} // namespace cawpe
