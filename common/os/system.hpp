// Facts about this system, its user and this process. All text is UTF-8, on every system.
#pragma once

#include <cstddef>
#include <string>

namespace ttt::os {

/// For choosing words and defaults. Code that differs goes in a folder named posix or windows.
#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// From the environment. Empty if it is not set.
std::string variable(const char* name);

std::string login_name();

/// This product's folders: under XDG_DATA_HOME and XDG_STATE_HOME, or both under %LOCALAPPDATA%.
std::string data_folder();
std::string state_folder();

/// Raises the process's limit on open files and sockets as far as it may go, and returns it.
std::size_t raise_descriptor_limit();

/// Whether this process has all the rights of a Unix system's root.
bool is_root();

/// The path of this process's program.
std::string own_program();

/// Lets other programs go before this one, and before all that it starts. Call it before any thread is started.
void run_in_background();

/// Lets every other thread of the machine go before the calling one.
void yield_to_others();

}  // namespace ttt::os
