#include "tools/runner/languages/program_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "common/os/interrupts.hpp"
#include "common/os/shell.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/sandbox.hpp"
#include "tools/runner/process/stopwatch.hpp"

namespace ttt::tools {
namespace {

using Words = std::vector<std::string>;

constexpr int compilers_memory_mib = 1536;

struct ToolRun {
  bool succeeded = false;
  std::string output;
  std::string errors;  ///< The start of its standard error, and how it ended if it did not exit.
};

/// Runs a compiler for up to a minute of its own time. Throws if it cannot be started, or at an interrupt.
ToolRun run_to_end(const os::Command& command) {
  constexpr std::chrono::minutes longest_run{1};
  constexpr std::size_t most_output = 4000;
  os::Process process(command, false);
  process.input().close();
  const os::ProcessorUse before = process.processor_use();
  Stopwatch stopwatch;
  const auto is_late = [&] {
    const auto elapsed = stopwatch.read();
    return elapsed > longest_run && on_an_idle_machine(elapsed, before, process.processor_use()) > longest_run;
  };

  ToolRun run;
  bool output_open = true;
  while (os::wait_until([&] { return is_late() || (output_open ? process.output().ready() : process.has_exited()); }) &&
         output_open && !is_late()) {
    const auto bytes = process.output().read();
    output_open = bytes.has_value();
    if (run.output.size() < most_output) run.output += bytes.value_or("");
  }
  const auto exit = process.stop();
  if (os::interrupted()) throw std::runtime_error("interrupted");
  run.succeeded = exit && exit->succeeded();
  run.errors = process.error_head();
  if (!exit) run.errors += "\nThe compiler was stopped after a minute.";
  if (exit && !exit->crash.empty()) run.errors += "\nThe compiler was stopped: " + exit->crash + '.';
  return run;
}

struct Tool {
  Words names;  ///< The first that is there is taken.
  std::string debian_package;
  Words to_print_own_path;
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

/// The error is a sentence that names what is missing.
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
