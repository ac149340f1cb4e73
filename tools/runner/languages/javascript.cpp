// JavaScript, in Node.
#include <algorithm>
#include <sstream>

#include "common/os/folders.hpp"
#include "common/os/system.hpp"
#include "tools/runner/languages/language_support.hpp"
#include "tools/runner/languages/tool_run.hpp"

namespace ttt::tools {
namespace {

Toolchain inspect_node(const std::string& path) {
  std::istringstream lines(
      run_to_end({{path, "-p", R"([process.execPath, ...require("module").globalPaths].join("\n"))"}}).output);
  std::string node;
  if (!std::getline(lines, node) || !os::exists(node)) return {.compiler = path};
  Toolchain tools = installed_at(node);
  for (std::string folder; std::getline(lines, folder);) {
    if (!folder.starts_with('/') || os::lies_in(os::variable("HOME"), folder)) continue;
    tools.readable.push_back(folder);
    tools.variables["NODE_PATH"] += folder + ':';
  }
  return tools;
}

// Before version 22, Node takes a .js file for a module only if a package.json says so.
bool is_undeclared_module(const Project& project) {
  const std::string text = '\n' + project.files.at(project.entry);
  return (text.find("\nimport ") != std::string::npos || text.find("\nexport ") != std::string::npos) &&
         std::ranges::none_of(project.files, [](const auto& file) { return file.first.ends_with("package.json"); });
}

Recipe javascript_recipe(const Project& project, const Toolchain& tools, const std::string& root) {
  Recipe recipe{.compile = {{tools.compiler, "--check", "./" + project.entry}, root},
                .run = {{tools.compiler, root + project.entry}, root + folders_in(project.entry)}};
  if (is_undeclared_module(project)) recipe.extra_files["package.json"] = R"({"type": "module"})";
  if (project.role == Role::function) {
    for (const std::string name : {"answers.cjs", "function.cjs", "inert.cjs", "loading.cjs", "page.cjs", "scope.cjs"})
      recipe.extra_files[harness_folder + name] = harness_source(name);
    recipe.run.words.insert(recipe.run.words.begin() + 1, root + harness_folder + "function.cjs");
  }
  return recipe;
}

std::vector<std::string> javascript_harness_words(const Project& project, const std::string& root) {
  return {root + project.entry};
}

std::string lacking_for_javascript(const std::string& message, const Project& /*project*/) {
  const auto match = first_match(message, R"(Error.*: Cannot find (?:module|package) '([\w@][\w@./-]*)')");
  return match.empty() ? "" : missing_library("the npm package " + match[0]);
}

}  // namespace

LanguageSupport javascript_support() {
  return {.programs = {"node"},
          .debian_package = "nodejs",
          .oldest_version = "Node 18",
          .starter = "bot.js",
          .function = "function chooseMove(board, me, k)",
          .stack_trace = {.frame = R"(^\s+at (?:[^(]*\()?(?:file://)?(.+):(\d{1,9}):\d+\)?$)"},
          .inspect = inspect_node,
          .recipe = javascript_recipe,
          .harness_words = javascript_harness_words,
          .lacking = lacking_for_javascript};
}

}  // namespace ttt::tools
