// What to run, where, and whether it is to be kept from the rest of the machine.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ttt::os {

/// Inside a sandbox: where its `files` are, and the port that leads out to whoever started it.
inline constexpr const char* sandbox_folder = "/tmp/bot";
inline constexpr unsigned short sandbox_port = 3339;

/// A sandbox has the system's programs and libraries, and no network or other file but those named here.
struct Sandbox {
  std::string files;           ///< A folder, of which each run gets a fresh copy. There need be none.
  bool keeps_changes = false;  ///< It gets the folder itself. Only for a program that is trusted, as a compiler is.
  std::vector<std::string> readable;  ///< Absolute paths, seen where they are. Those that do not exist are left out.
  std::vector<std::string> hidden;    ///< These are not seen, even if they lie in a folder that is.
  std::map<std::string, std::string> variables;
  int memory_mib = 512;
};

class Running;

struct Command {
  std::vector<std::string> words;  ///< No shell sees them.
  std::string folder;              ///< To run in, as the program sees it. If empty, ours or `sandbox_folder`.
  std::optional<Sandbox> sandbox;
  /// If there is one, the rest is not used.
  std::function<std::unique_ptr<Running>(bool is_one_of_many)> start_in_browser;
};

}  // namespace ttt::os
