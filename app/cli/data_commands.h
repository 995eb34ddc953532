#pragma once

#include "app/cli/command.h"

namespace cawpe {

Command inspectCommand();
Command predictCommand();

} // namespace cawpe
