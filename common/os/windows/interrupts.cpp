#include "common/os/interrupts.hpp"

#include "common/os/windows/win32.hpp"

namespace ttt::os {
namespace {

// This runs on a thread of its own. When the window is closing, Windows ends the process as soon as it returns, and
// otherwise after five seconds. So it does not return, and the main thread has that long to finish.
BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_C_EVENT) {
    note_ctrl_c();
  } else {
    interrupt();
    if (event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  }
  return TRUE;
}

}  // namespace

void catch_interrupts() { SetConsoleCtrlHandler(on_console_event, TRUE); }
void catch_reloads() {}
void ignore_write_signals() {}

}  // namespace ttt::os
