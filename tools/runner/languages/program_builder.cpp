#include "tools/runner/languages/program_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/process/run_to_end.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace ttt::tools {
namespace {

using Words = std::vector<std::string>;

constexpr int compilers_memory_mib = 1536;

/// How to compile a project and run it. Its paths start with `root`, which is the folder as the program sees it.
struct Recipe {
  os::Command compile;
  os::Command run;
};

Recipe script_recipe(const Project& project, const Toolchain& tools, const std::string& root) {
  // Without -I, a pupil's own py_compile.py would be run here, where it could write to the folder.
  Words check = project.language == Language::python ? Words{tools.compiler, "-I", "-m", "py_compile"}
                                                     : Words{tools.compiler, "--check"};
  check.push_back("./" + project.entry);
  return {{check, root}, {{tools.compiler, root + project.entry}, root + folders_in(project.entry)}};
}

Recipe java_recipe(const Project& project, const Toolchain& tools, const std::string& root) {
  const std::string classes = root + std::string(java_folder);
  Words places{classes, root};
  for (const auto& [path, bytes] : project.files) {
    if (ending_of(path) == ".jar") places.push_back(root + path);
  }
  // An IDE puts what is in these beside the classes.
  for (const char* folder : {"src", "src/main/resources", "main/resources", "resources", "res"})
    places.push_back(root + folder);
  const std::string class_path = fmt::format("{}", fmt::join(places, os::is_windows ? ";" : ":"));
  Words compile{tools.compiler,
                "-J-XX:+UseSerialGC",
                "-J-XX:TieredStopAtLevel=1",
                "-J-Xmx512m",
                "-J-Dfile.encoding=UTF-8",
                "-encoding",
                "UTF-8",
                "-proc:none",
                "-nowarn",
                "-Xmaxerrs",
                "10",
                "-sourcepath",
                ".",
                "-cp",
                class_path,
                "-d",
                "."};
  for (const std::string& path : project.compiled) compile.push_back(path.substr(java_folder.size()));
  // Left to itself, Java sizes its heap and its threads by the whole machine.
  return {{compile, classes},
          {{tools.java, "-XX:+UseSerialGC", "-XX:ActiveProcessorCount=2", "-XX:-UsePerfData", "-Xmx320m",
            "-Dfile.encoding=UTF-8", "-cp", class_path, project.main_class},
           root}};
}

Recipe c_recipe(const Project& project, const Toolchain& tools, const std::string& root) {
  const std::string program = root + (os::is_windows ? "ttt-bot.exe" : "ttt-bot");
  Words compile{tools.compiler, project.language == Language::cpp ? "-std=gnu++20" : "-std=gnu17", "-O2", "-w", "-o",
                program};
  std::set<std::string> header_folders;
  for (const auto& [path, bytes] : project.files) {
    if (is_header(path)) header_folders.insert("-I./" + folders_in(path));
  }
  compile.insert(compile.end(), header_folders.begin(), header_folders.end());
  for (const std::string& path : project.compiled) compile.push_back("./" + path);
  compile.insert(compile.end(), {"-pthread", os::is_windows ? "-lws2_32" : "-lm"});
  return {{compile, root}, {{program}, root + folders_in(project.entry)}};
}

Recipe recipe_for(const Project& project, const Toolchain& tools, const std::string& root) {
  switch (project.language) {
    case Language::java: return java_recipe(project, tools, root);
    case Language::c:
    case Language::cpp: return c_recipe(project, tools, root);
    case Language::python:
    case Language::javascript: break;
  }
  return script_recipe(project, tools, root);
}

// Before version 22, Node takes a .js file for a module only if a package.json says so.
bool is_undeclared_module(const Project& project) {
  const std::string text = '\n' + project.files.at(project.entry);
  return project.language == Language::javascript && text.find("\nimport ") != std::string::npos &&
         std::ranges::none_of(project.files, [](const auto& file) { return file.first.ends_with("package.json"); });
}

}  // namespace

ProgramBuilder::ProgramBuilder(bool sandboxed) : sandboxed_(sandboxed) {
  if (const auto cause = sandboxed ? os::why_no_sandbox() : std::nullopt)
    throw std::runtime_error(fmt::format("there is no sandbox here: {}", trimmed(*cause)));
}

Toolchain ProgramBuilder::toolchain_for(Language language) {
  const std::lock_guard lock(mutex_);
  if (!toolchains_.contains(language)) toolchains_.emplace(language, find_toolchain(language, sandboxed_));
  const auto& toolchain = toolchains_.at(language);
  if (!toolchain) throw std::runtime_error(toolchain.error());
  return *toolchain;
}

std::string ProgramBuilder::new_folder() {
  const std::lock_guard lock(mutex_);
  if (!folder_) folder_.emplace();
  return os::path_in(folder_->path(), std::to_string(++folders_)) + '/';
}

Expected<os::Command, BuildFailure> ProgramBuilder::build(const Project& project) {
  const Toolchain tools = toolchain_for(project.language);
  const std::string folder = new_folder();
  for (const auto& [path, bytes] : project.files) {
    os::make_folders(folder + folders_in(path));
    os::replace_file(folder + path, bytes);
  }
  if (is_undeclared_module(project)) os::replace_file(folder + "package.json", R"({"type": "module"})");

  auto [compile, run] = recipe_for(project, tools, sandboxed_ ? std::string(os::sandbox_folder) + '/' : folder);
  if (sandboxed_) {
    os::open_to_all(folder);
    compile.sandbox = {
        .files = folder, .keeps_changes = true, .readable = tools.readable, .memory_mib = compilers_memory_mib};
    run.sandbox = {.files = folder, .readable = tools.readable};
  }
  const ToolRun compiler = run_to_end(compile);
  if (!compiler.succeeded) return BuildFailure{std::string(trimmed(compiler.output + compiler.errors))};
  return run;
}

}  // namespace ttt::tools
