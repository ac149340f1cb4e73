#include "tools/runner/languages/source_players.hpp"

#include <fmt/format.h>

#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/process/process.hpp"

namespace ttt::tools {
namespace {

os::Command build_source(const std::string& path, ProgramBuilder& builder) {
  const bool is_folder = os::file_status(path).kind == os::FileKind::folder;
  const std::string name = os::file_name(path);
  const bool is_one_file = !is_folder && !is_archive(name);
  if (is_one_file && !language_of(name)) {
    throw std::invalid_argument(fmt::format(
        R"({0} is not a source file in {1}. To run it as it is, put its protocol in front: "text:{0}", "tcp:{0}" or "gomocup:{0}")",
        path, every_language));
  }
  // A sandbox gets only the one file, since those beside it may be other people's.
  Contents contents = is_one_file && !builder.sandboxed()
                          ? read_with_neighbours(path)
                          : read_contents({{.path = path, .name = is_folder ? "" : name}});
  const auto project = find_project(
      std::move(contents.files), is_one_file ? std::optional(as_utf8(stem_of(name)) + ending_of(name)) : std::nullopt);
  if (!project)
    throw std::runtime_error(fmt::format("{} has no source file. {}", path, fmt::join(contents.notes, " ")));
  auto command = builder.build(*project);
  if (!command) throw CompileError(fmt::format("{} does not compile.\n{}", path, command.error().message));
  // It runs in its own folder, as it does for its author, so that what it saves is kept.
  if (is_one_file && !builder.sandboxed()) command->folder = os::folder_of(path);
  return std::move(*command);
}

/// A Gomocup engine looks for its weights in the folder that it is started in. One that has arguments is started in the
/// current folder instead, since they may be relative paths.
void start_in_own_folder(Spec& spec) {
  std::string& program = spec.command.words.front();
  if (spec.kind != Spec::Kind::gomocup || spec.command.words.size() > 1 || os::file_name(program) == program) return;
  program = os::absolute_path(os::path_of_program(program));
  spec.command.folder = os::folder_of(program);
}

/// The sandbox shows each file that the command names, and for an engine the folder where it keeps its tables.
void put_in_sandbox(Spec& spec, ProgramBuilder& builder) {
  const std::map<std::string, Language> interpreters{{"python3", Language::python},
                                                     {"python", Language::python},
                                                     {"node", Language::javascript},
                                                     {"java", Language::java}};
  std::vector<std::string>& words = spec.command.words;
  os::Sandbox& sandbox = spec.command.sandbox.emplace();
  if (const auto known = interpreters.find(words.front()); known != interpreters.end()) {
    const Toolchain tools = builder.toolchain_for(known->second);
    words.front() = known->second == Language::java ? tools.java : tools.compiler;
    sandbox.readable = tools.readable;
  } else {
    words.front() = os::real_path(os::path_of_program(words.front()));
    sandbox.readable.push_back(spec.kind == Spec::Kind::gomocup ? os::folder_of(words.front()) : words.front());
  }
  if (std::string& folder = spec.command.folder; !folder.empty()) {
    folder = os::real_path(folder);
    sandbox.readable.push_back(folder);
  }
  for (auto word = words.begin() + 1; word != words.end(); ++word) {
    if (!os::exists(*word) || os::file_status(*word).kind != os::FileKind::ordinary) continue;
    *word = os::real_path(*word);
    sandbox.readable.push_back(*word);
  }
}

}  // namespace

void make_runnable(Spec& spec, ProgramBuilder& builder, const Rules& rules, const BotOptions& options) {
  if (spec.kind == Spec::Kind::built_in) return;
  if (spec.kind == Spec::Kind::source) {
    spec.command = build_source(spec.text, builder);
    spec.kind = detect_protocol(spec.command, rules, Millis(1000), options).kind;
    return;
  }
  os::path_of_program(spec.command.words.front());
  start_in_own_folder(spec);
  if (builder.sandboxed()) put_in_sandbox(spec, builder);
}

}  // namespace ttt::tools
