#pragma once

namespace cawpe {

/// From now on the first Ctrl-C or termination signal only sets wasInterrupted(). A second ends the program.
void deferInterrupt();
bool wasInterrupted();
/// Ends the program as that signal would have.
[[noreturn]] void endAsInterrupted();

} // namespace cawpe
