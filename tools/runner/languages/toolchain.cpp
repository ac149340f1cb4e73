#include "tools/runner/languages/toolchain.hpp"

#include <fmt/core.h>

#include "common/os/folders.hpp"
#include "common/os/shell.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/run_to_end.hpp"

namespace ttt::tools {
namespace {

struct Tool {
  std::vector<std::string> names;  ///< The first that is there is taken.
  std::string debian_package;
  std::vector<std::string> to_print_own_path;
};

Tool tool_for(Language language) {
  switch (language) {
    case Language::python:
      return {{os::python_command, "python"}, "python3", {"-I", "-c", "import sys; print(sys.executable)"}};
    case Language::java: return {{"javac"}, "default-jdk-headless"};
    case Language::javascript: return {{"node"}, "nodejs", {"-p", "process.execPath"}};
    case Language::c: return {{"gcc", "clang"}, "gcc"};
    case Language::cpp: break;
  }
  return {{"g++", "clang++"}, "g++"};
}

// What is on PATH may be a version manager's script, which would need the user's home folder.
std::string behind_any_script(const std::string& path, const Tool& tool) {
  if (tool.to_print_own_path.empty()) return path;
  os::Command ask{{path}};
  ask.words.insert(ask.words.end(), tool.to_print_own_path.begin(), tool.to_print_own_path.end());
  const std::string answer(trimmed(run_to_end(ask).output));
  return os::exists(answer) ? answer : path;
}

}  // namespace

Expected<Toolchain, std::string> find_toolchain(Language language, bool for_sandbox) {
  const Tool tool = tool_for(language);
  std::optional<std::string> path;
  for (auto name = tool.names.begin(); !path && name != tool.names.end(); ++name) path = os::find_program(*name);
  if (!path) {
    return fmt::format(
        "{} needs {}, which is not installed on this computer{}.", word(language), tool.names.front(),
        os::is_windows ? ", or is not on PATH" : " (on Debian: sudo apt install " + tool.debian_package + ')');
  }
  Toolchain toolchain{.compiler = os::absolute_path(*path), .java = "java"};
  if (os::is_windows) return toolchain;

  const std::string real = os::real_path(for_sandbox ? behind_any_script(*path, tool) : *path);
  toolchain.java = os::path_in(os::folder_of(real), "java");
  if (!for_sandbox) return toolchain;
  // The name of a link in /usr may matter to what it leads to, as with clang++ and ccache.
  if (!toolchain.compiler.starts_with("/usr/") || !real.starts_with("/usr/")) toolchain.compiler = real;
  if (real.starts_with("/usr/bin/") || real.starts_with("/usr/lib/")) return toolchain;
  toolchain.readable = {real, toolchain.java};
  for (const char* part : {"lib", "lib64", "libexec", "include", "conf"})
    toolchain.readable.push_back(os::path_in(os::folder_of(os::folder_of(real)), part));
  return toolchain;
}

}  // namespace ttt::tools
