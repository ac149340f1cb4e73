// Python.
#include <algorithm>
#include <sstream>

#include "common/os/folders.hpp"
#include "common/os/system.hpp"
#include "tools/runner/languages/language_support.hpp"
#include "tools/runner/languages/source_bytes.hpp"
#include "tools/runner/languages/tool_run.hpp"

namespace ttt::tools {
namespace {

/// Prints the interpreter, the user's own site folder, and then each path that it needs. A link to the interpreter may
/// lead through other links. It imports only what Python has already loaded, so no file in the current folder is run.
constexpr const char* python_inspection = R"(import os, site, sys
links = [sys.executable]
while os.path.islink(links[-1]):
    links.append(os.path.normpath(os.path.join(os.path.dirname(links[-1]), os.readlink(links[-1]))))
parts = [os.path.join(top, part) for top in (sys.prefix, sys.base_prefix) for part in ("lib", "lib64", "pyvenv.cfg")]
print(sys.executable, site.getuserbase(), *links, *parts, *filter(os.path.isabs, sys.path), sep="\n"))";

Toolchain inspect_python(const std::string& path) {
  std::istringstream lines(run_to_end({{path, "-c", python_inspection}}).output);
  Toolchain tools;
  std::getline(lines, tools.compiler);
  if (!os::exists(tools.compiler)) return {.compiler = path};
  std::getline(lines, tools.variables["PYTHONUSERBASE"]);
  // PYTHONPATH may name the teacher's home or the current folder, and those are no libraries.
  const auto is_private = [](const std::string& folder) {
    return os::lies_in(os::variable("HOME"), folder) || os::lies_in(os::real_path("."), folder);
  };
  for (std::string line; std::getline(lines, line);) {
    if (!is_private(line)) tools.readable.push_back(line);
  }
  tools.variables["PYTHONPATH"] = os::variable("PYTHONPATH");
  return tools;
}

/// Such as "game.logic" for a file of the package `game`.
std::string python_module_name(const Project& project) {
  std::string name = stem_of(project.entry);
  std::ranges::replace(name, '.', '_');
  if (project.entry == project.adapter) return name;
  for (std::string folder = folders_in(project.entry); !folder.empty() && is_python_package(project.files, folder);) {
    folder.pop_back();
    name = folder.substr(folders_in(folder).size()) + '.' + name;
    folder = folders_in(folder);
  }
  return name;
}

std::vector<std::string> python_harness_words(const Project& project, const std::string& root) {
  return {root, root + project.entry, python_module_name(project), root + project.used.front()};
}

Recipe python_recipe(const Project& project, const Toolchain& tools, const std::string& root) {
  // Without -I, a pupil's own py_compile.py would be run here, where it could write to the folder.
  Recipe recipe{.compile = {{tools.compiler, "-I", "-m", "py_compile", "./" + project.entry}, root},
                .run = {{tools.compiler}, root + folders_in(project.entry)}};
  // A notebook may have a cell that is not Python. The harness reads each cell by itself.
  if (project.role == Role::function && project.files.at(project.entry).starts_with(notebook_cell_mark))
    recipe.compile.words = {tools.compiler, "-I", "-c", "pass"};
  std::vector<std::string>& words = recipe.run.words;
  if (project.role == Role::console_game) words.insert(words.end(), {"-u", "-X", "utf8"});
  if (project.role != Role::function && folders_in(project.entry).empty()) {
    words.push_back(root + project.entry);
    return recipe;
  }
  const std::string harness = project.role == Role::function ? "function.py" : "program.py";
  recipe.extra_files[harness_folder + harness] = harness_source(harness);
  words.push_back(root + harness_folder + harness);
  std::ranges::copy(python_harness_words(project, root), std::back_inserter(words));
  if (project.role == Role::function) {
    for (const std::string name : {"ttt_answers.py", "ttt_loading.py", "ttt_main_guard.py"})
      recipe.extra_files[harness_folder + name] = harness_source(name);
  }
  return recipe;
}

std::string lacking_for_python(const std::string& message, const Project& project) {
  if (!first_match(message, "(f-string: unmatched '[\\[(]'|f-string expression part cannot include a backslash)")
           .empty())
    return "It seems to need Python 3.12 or newer, and this computer's is older.";
  if (message.find("TclError: no display name") != std::string::npos) return needs_a_screen;
  if (message.find("RuntimeError: can't start new thread") != std::string::npos &&
      message.find(".zip/threading.py") != std::string::npos)
    return "It starts a thread, and Python in a browser has none.";
  const auto match = first_match(message, R"(^(?:ModuleNotFound|Import)Error: (?:No module named ')?(\w+)(?:'|\.so))");
  if (match.empty()) return "";
  const auto is_that_module = [&](const auto& file) {
    return ('/' + file.first).ends_with('/' + match[0] + ".py") ||
           ('/' + file.first).find('/' + match[0] + '/') != std::string::npos;
  };
  return std::ranges::any_of(project.files, is_that_module) ? "" : missing_library("the Python module " + match[0]);
}

}  // namespace

LanguageSupport python_support() {
  // The Microsoft Store's Python has no `py`.
  return {.programs = os::is_windows ? std::vector<std::string>{"py", "python", "python3"}
                                     : std::vector<std::string>{"python3", "python"},
          .debian_package = "python3",
          .oldest_version = "Python 3.10",
          .starter = "bot.py",
          .function = "def choose_move(board, me, k)",
          .stack_trace = {.frame = R"re(^\s+File "(.+)", line (\d{1,9}))re", .innermost_is_last = true},
          .inspect = inspect_python,
          .recipe = python_recipe,
          .harness_words = python_harness_words,
          .lacking = lacking_for_python};
}

}  // namespace ttt::tools
