#include "common/os/system.hpp"

#include <limits>

#include "common/os/console.hpp"
#include "common/os/desktop.hpp"
#include "common/os/files.hpp"
#include "common/os/main.hpp"
#include "common/os/windows/win32.hpp"
// It must follow windows.h.
#include <shellapi.h>

namespace ttt::os {

Arguments arguments_of(int /*argc*/, char** /*argv*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  Arguments arguments;
  for (int index = 1; index < count; ++index) arguments.push_back(to_utf8(words.get()[index]));
  return arguments;
}

std::string variable(const char* name) {
  return text_from(
      [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(to_utf16(name).c_str(), text, size); });
}

std::string login_name() {
  const std::string name = variable("USERNAME");
  return name.empty() ? "player" : name;
}

std::string data_folder() {
  const std::string local = variable("LOCALAPPDATA");
  return path_in(local.empty() ? "." : local, "ttt");
}

std::string state_folder() { return data_folder(); }

// Sockets are limited only by memory.
std::size_t raise_descriptor_limit() { return std::numeric_limits<std::size_t>::max(); }

bool is_root() { return false; }

void run_in_background() { SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS); }

void yield_to_others() { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL); }

// A shell that started the program would be attached to the console too.
bool has_own_window() {
  DWORD attached = 0;
  return Console::is_terminal(Standard::input) && Console::is_terminal(Standard::output) &&
         GetConsoleProcessList(&attached, 1) == 1 && GetConsoleWindow() != nullptr;
}

bool open_in_browser(const std::string& url) {
  constexpr INT_PTR highest_error = 32;
  return reinterpret_cast<INT_PTR>(
             ShellExecuteW(nullptr, L"open", to_utf16(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > highest_error;
}

std::optional<std::string> program_beside_this(const std::string& name) {
  const std::string own_path = own_program();
  const std::string path = own_path.substr(0, own_path.size() - file_name(own_path).size()) + name + ".exe";
  return exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace ttt::os
