#include "common/os/system.hpp"

#include <pwd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cstdlib>

#include "common/os/desktop.hpp"
#include "common/os/files.hpp"
#include "common/os/main.hpp"

namespace ttt::os {
namespace {

std::string xdg_folder(const char* name, const char* under_home) {
  if (const std::string set = variable(name); set.starts_with('/')) return path_in(set, "ttt");
  std::string home = variable("HOME");
  if (home.empty()) {
    const passwd* user = getpwuid(getuid());
    home = user != nullptr ? user->pw_dir : ".";
  }
  return path_in(path_in(home, under_home), "ttt");
}

}  // namespace

Arguments arguments_of(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string login_name() {
  for (const char* name : {"LOGNAME", "USER"}) {
    if (std::string login = variable(name); !login.empty()) return login;
  }
  const passwd* user = getpwuid(getuid());
  return user != nullptr ? user->pw_name : "player";
}

std::string data_folder() { return xdg_folder("XDG_DATA_HOME", ".local/share"); }
std::string state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

std::size_t raise_descriptor_limit() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

bool is_root() { return geteuid() == 0; }

void run_in_background() { setpriority(PRIO_PROCESS, 0, 19); }

// Here a program is started from a terminal, and installed on the path.
bool has_own_window() { return false; }
bool open_in_browser(const std::string& /*url*/) { return false; }
std::optional<std::string> program_beside_this(const std::string& /*name*/) { return std::nullopt; }

}  // namespace ttt::os
