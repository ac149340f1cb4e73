// Being asked to stop: by Ctrl-C, by another program, or by the terminal or its window closing.
#pragma once

namespace ttt::os {

/// From now on these do not kill the process: they set `interrupted()`, which ends every wait.
void catch_interrupts();
bool interrupted();

/// Acts as if another program had asked this one to stop. Any thread may call it.
void interrupt();

/// Carries on after Ctrl-C. False, changing nothing, if the interrupt was one that must be obeyed.
bool forget_interrupt();

/// From now on SIGHUP asks for a reload, and not to stop. Windows has no such signal.
void catch_reloads();
/// Returns true once for each reload that was asked for.
bool take_reload();

/// Makes a write to a closed pipe, or past the limit on file sizes, an error instead of the end of the process.
void ignore_write_signals();

/// Each system's handlers call these. They are safe in a signal handler.
void note_ctrl_c();
void note_reload();

}  // namespace ttt::os
