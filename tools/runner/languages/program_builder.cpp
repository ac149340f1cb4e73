#include "tools/runner/languages/program_builder.hpp"

#include <fmt/core.h>

#include "common/assets/assets.hpp"
#include "common/assets/python_files.hpp"
#include "common/game/quiet_game.hpp"
#include "common/os/system.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/bots/bot.hpp"
#include "tools/runner/bots/tasks.hpp"
#include "tools/runner/languages/sources.hpp"
#include "tools/runner/languages/stack_trace.hpp"
#include "tools/runner/languages/tool_run.hpp"
#include "tools/runner/process/process.hpp"
#include "tools/runner/process/sandbox.hpp"

namespace ttt::tools {
namespace {

constexpr int compilers_memory_mib = 1536;

/// The first line or two of what a tool said.
std::string gist_of(const std::string& message) { return printable(trimmed(message.substr(0, 300))); }

/// The words alone prove nothing, since a compiler also quotes the pupil's lines.
bool has_run_out_of_space(const ToolRun& compiler, const std::string& folder) {
  constexpr std::uint64_t room_for_any_program = std::uint64_t{64} << 20U;
  return compiler.errors.find("No space left on device") != std::string::npos &&
         os::free_space_in(folder) < room_for_any_program;
}

}  // namespace

ProgramBuilder::ProgramBuilder(std::optional<SandboxKind> sandbox, std::vector<std::string> hidden)
    : hidden_(std::move(hidden)) {
  if (sandbox == SandboxKind::none) return;
  std::string causes;
  if (sandbox == SandboxKind::bubblewrap || (!sandbox && !os::is_windows)) {
    sandbox_ = SandboxKind::bubblewrap;
    const auto cause = os::why_no_sandbox();
    if (!cause) return;
    causes = trimmed(*cause);
  }
  if (sandbox != SandboxKind::bubblewrap) {
    try {
      sandbox_ = SandboxKind::browser;
      browsers_ = std::make_shared<BrowserSandbox>(static_cast<std::size_t>(2 * jobs_in_browsers()));
      return;
    } catch (const std::runtime_error& error) {
      causes +=
          (causes.empty() ? "" : ".\nA browser would do for Python and JavaScript, but ") + std::string(error.what());
    }
  }
  throw std::runtime_error("there is no sandbox here: " + causes);
}

int ProgramBuilder::jobs_in_browsers() { return std::clamp(core_count() + 1, 2, 5); }

void ProgramBuilder::forget_missing_tools() {
  for (KnownTools& known : toolchains_) {
    const std::lock_guard lock(known.mutex);
    if (known.found && !*known.found) known.found.reset();
  }
}

Toolchain ProgramBuilder::toolchain_for(Language language) {
  KnownTools& known = toolchains_.at(static_cast<std::size_t>(language));
  const std::lock_guard lock(known.mutex);
  if (!known.found) known.found = find_toolchain(language);
  if (!*known.found) throw ComputerError(known.found->error());
  return **known.found;
}

Expected<Toolchain, std::string> ProgramBuilder::find_toolchain(Language language) const {
  const LanguageSupport& support = support_for(language);
  std::optional<std::string> first_failure;
  for (const std::string& name : support.programs) {
    const auto found = os::find_program(name);
    if (!found) continue;
    const std::string path = os::absolute_path(*found);
    std::string cause;
    try {
      const Toolchain tools = os::is_windows ? Toolchain{.compiler = path, .java = "java"} : support.inspect(path);
      const auto failure = why_unfit(tools, language);
      if (!failure) return tools;
      cause = *failure;
    } catch (const std::runtime_error& error) {
      cause = error.what();
    }
    if (first_failure) continue;
    first_failure =
        fmt::format("{} on this computer fails on a program that is known to be good. ttt needs {} or newer. {}", path,
                    support.oldest_version, cause);
  }
  return first_failure.value_or(fmt::format(
      "{} needs {}, which is not installed on this computer{}.", word(language),
      os::is_windows && language == Language::python ? "python" : support.programs.front(),
      os::is_windows ? ", or is not on PATH" : " (on Debian: sudo apt install " + support.debian_package + ')'));
}

// The known good program is the language's starter. It is run as a whole, since a harness would pass over its errors.
std::optional<std::string> ProgramBuilder::why_unfit(const Toolchain& tools, Language language) const {
  const LanguageSupport& support = support_for(language);
  const Files files{{support.starter, std::string(find_asset("starters/" + support.starter).value())}};
  auto spec = build_with(tools, find_projects(files, {}).program.value());
  if (!spec) return "It said: " + gist_of(spec.error().message);
  if (!support.function.empty()) spec->kind = Spec::Kind::tcp;
  const auto bot = make_bot(*spec, {.excuse_busy_machine = true, .start_time = hang_time});
  const auto answer = ask_for_move(*bot, easy_game({}), 1);
  if (answer) return std::nullopt;
  return fmt::format("The program {}. {}", answer.error().detail, gist_of(answer.error().error_tail));
}

Expected<Spec, BuildFailure> ProgramBuilder::build(const Project& project) {
  if (browsers_) return build_for_browser(project);
  auto spec = build_with(toolchain_for(project.language), project);
  const std::string lacking = spec ? "" : support_for(project.language).lacking(spec.error().message, project);
  if (!lacking.empty()) throw ComputerError(lacking);
  return spec;
}

Expected<Spec, BuildFailure> ProgramBuilder::build_for_browser(const Project& project) const {
  const auto harness_words = support_for(project.language).harness_words;
  const bool is_python = project.language == Language::python;
  // A file that neither reads nor connects could play in no sandbox. Most likely its function is misspelt.
  const bool lacks_its_function = project.role == Role::program && !Sources(project.files, true).does_io(project.entry);
  if (harness_words == nullptr || (project.role != Role::function && !lacks_its_function)) {
    throw ComputerError(fmt::format(
        "The sandbox here is a browser, which runs only functions in Python and JavaScript. {} needs Linux with "
        "bubblewrap.",
        harness_words == nullptr ? word(project.language) : "A whole program"));
  }
  if (is_python && python_files().empty())
    throw ComputerError("This ttt was built without Python for the browser. Install npm, and run scripts/build.");

  const std::string root = std::string(os::sandbox_folder) + '/';
  const auto program = std::make_shared<const BrowserProgram>(BrowserProgram{
      in_lower_case(std::string(word(project.language))), root, project.files, harness_words(project, root)});
  if (const auto error = browsers_->syntax_error_in(*program))
    return BuildFailure{without_root(std::string(trimmed(*error)), root)};
  if (lacks_its_function) {
    return BuildFailure{fmt::format("It does not define this function: {}", support_for(project.language).function)};
  }
  const auto read_error = [read = error_reader_for(project, root)](Fault& fault) {
    read(fault);
    if (!fault.lacking.empty()) fault.lacking += " The sandbox here is a browser, where no library can be added.";
  };
  return Spec{
      .text = project.entry,
      .kind = Spec::Kind::function,
      .command = {.start_in_browser = [browsers = browsers_, program](
                                          bool is_one_of_many) { return browsers->start(*program, is_one_of_many); }},
      .read_error = read_error,
      .slowness = is_python ? 2 : 1};
}

Expected<Spec, BuildFailure> ProgramBuilder::build_with(const Toolchain& tools, const Project& project) const {
  // The outer folder is this user's alone, so the inner one can be opened to a sandbox.
  const auto outer = std::make_shared<const os::TemporaryFolder>();
  const std::string folder = os::path_in(outer->path(), "bot") + '/';
  const std::string root = sandboxed() ? std::string(os::sandbox_folder) + '/' : folder;
  Recipe recipe = support_for(project.language).recipe(project, tools, root);
  for (const Files* files : {&project.files, static_cast<const Files*>(&recipe.extra_files)}) {
    for (const auto& [path, bytes] : *files) {
      os::make_folders(folder + folders_in(path));
      os::replace_file(folder + path, bytes);
    }
  }
  if (!project.working_folder.empty()) recipe.run.folder = project.working_folder;
  if (sandboxed()) {
    os::open_to_all(folder);
    recipe.run.sandbox = {.files = folder, .readable = tools.readable, .hidden = hidden_, .variables = tools.variables};
    os::Sandbox& compilers = recipe.compile.sandbox.emplace(*recipe.run.sandbox);
    compilers.keeps_changes = true;
    compilers.memory_mib = compilers_memory_mib;
  }
  const ToolRun compiler = run_to_end(recipe.compile);
  if (!compiler.succeeded && has_run_out_of_space(compiler, folder))
    throw ComputerError("The disk that has this computer's temporary folder is full.");
  if (!compiler.succeeded)
    return BuildFailure{without_root(std::string(trimmed(compiler.output + compiler.errors)), root)};
  return Spec{.text = project.entry,
              .kind = project.role == Role::function ? Spec::Kind::function : Spec::Kind::text,
              .command = std::move(recipe.run),
              .files = outer,
              .read_error = error_reader_for(project, root)};
}

}  // namespace ttt::tools
