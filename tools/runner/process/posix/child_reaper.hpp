// The process that stands between us and a child. Orphans of the child become the reaper's, so it can find and kill
// them all, even those that left the process group, and it does so even if we were killed with SIGKILL.
#pragma once

namespace ttt::os {

/// What the program knows `passed` as.
inline constexpr int passed_descriptor = 5;

struct ReaperPipes {
  int input;
  int output;
  int errors;
  int lifeline;  ///< When this ends, everything is killed.
  int report;    ///< Gets two ints: the errno of starting the program, then its wait status if it exits by itself.
  int passed;    ///< One more for the program, or -1.
};

/// Runs in a forked copy of a process that has threads, so it allocates nothing and takes no lock. `folder` may be
/// null.
[[noreturn]] void run_reaper(char* const* arguments, const char* folder, const ReaperPipes& pipes);

}  // namespace ttt::os
