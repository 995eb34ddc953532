#pragma once

#include <future>

namespace cawpe {

/// Lets work that cannot be interrupted, and is no longer wanted, run out unwatched.
void abandon(std::future<void> work);

/// The last step of main(). It returns `status`, unless abandoned work is still running. It then ends the process with
/// that status at once, as an ordinary exit would have to wait for the work.
int exitWithoutWaiting(int status);

} // namespace cawpe
