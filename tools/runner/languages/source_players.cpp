#include "tools/runner/languages/source_players.hpp"

#include <fmt/format.h>

#include "tools/runner/languages/ready_bot.hpp"
#include "tools/runner/languages/source_bytes.hpp"
#include "tools/runner/languages/source_text.hpp"
#include "tools/runner/process/process.hpp"

namespace ttt::tools {
namespace {

bool is_one_file(const std::string& path) {
  return os::file_status(path).kind != os::FileKind::folder && !is_archive(os::file_name(path));
}

Contents contents_at(const std::string& path, bool sandboxed) {
  if (!is_one_file(path)) return read_contents({{path, os::file_name(os::real_path(path))}});
  // A sandbox gets only the one file, since those beside it may be other people's.
  if (sandboxed) return read_contents({{path, os::file_name(path)}});
  const std::string folder = os::real_path(os::folder_of(path));
  if (os::exists(os::path_in(folder, "__init__.py"))) return read_contents({{folder, os::file_name(folder)}});
  return read_with_neighbours(path);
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
    sandbox.variables = tools.variables;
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

Adapter adapter_in(const std::string& name, std::string bytes) {
  const auto language = language_of(name);
  if (!language || support_for(*language).function.empty())
    throw std::invalid_argument(fmt::format("an adapter is a file in Python, JavaScript or Java, and {} is not", name));
  Adapter adapter{*language, fit_for_tools(std::move(bytes), *language)};
  if (!defines_bot_function(adapter.source, *language))
    throw std::runtime_error(
        fmt::format("the adapter {} must define this function: {}", name, support_for(*language).function));
  return adapter;
}

ProjectWish wish_for(const std::string& adapter_path, bool is_console_game) {
  constexpr std::size_t longest_adapter = std::size_t{1} << 20U;
  if (adapter_path.empty()) return {.is_console_game = is_console_game};
  if (is_console_game) throw std::invalid_argument("--adapter is for bots, and not for --task game");
  return {.adapter =
              adapter_in(adapter_path, language_of(adapter_path) ? os::read_file(adapter_path, longest_adapter) : "")};
}

void check_adapter(const Adapter& adapter, ProgramBuilder& builder) {
  if (!is_script(adapter.language)) return;
  const std::string name = "adapter" + ending_of(support_for(adapter.language).starter);
  const auto built = builder.build(find_projects({{name, adapter.source}}, {}).function.value());
  if (!built) throw std::runtime_error("the adapter does not compile.\n" + built.error().message);
}

Projects projects_at(const std::string& path, ProjectWish wish, bool sandboxed) {
  const std::string name = usable_file_name(os::file_name(path));
  if (is_one_file(path)) {
    if (!language_of(name) && !is_notebook(name)) {
      throw std::invalid_argument(fmt::format(
          R"({0} is not a source file in {1}. To run it as it is, put its protocol in front: "text:{0}", "tcp:{0}" or "gomocup:{0}")",
          path, every_language));
    }
    wish.entry = stem_of(name) + (is_notebook(name) ? ".py" : ending_of(name));
  }
  Contents contents = contents_at(path, sandboxed);
  Projects projects = find_projects(std::move(contents.files), wish);
  if (!projects.likeliest())
    throw std::runtime_error(fmt::format("{} has no source file. {}", path, fmt::join(contents.notes, " ")));
  // It runs in its own folder, as it does for its author, so that what it saves is kept.
  for (std::optional<Project>* project : {&projects.program, &projects.function}) {
    if (*project && is_one_file(path) && !sandboxed) (*project)->working_folder = os::folder_of(path);
  }
  return projects;
}

void make_runnable(Spec& spec, ProgramBuilder& builder, const Rules& rules, const BotOptions& options) {
  if (spec.kind == Spec::Kind::built_in) return;
  if (spec.kind == Spec::Kind::source) {
    const Projects projects = projects_at(spec.text, {}, builder.sandboxed());
    auto ready = make_ready(projects, builder, rules, options);
    if (!ready) throw std::runtime_error(fmt::format("{} does not compile.\n{}", spec.text, ready.error().message));
    ready->spec.text = spec.text;
    ready->spec.name = spec.name;
    spec = std::move(ready->spec);
    return;
  }
  os::path_of_program(spec.command.words.front());
  start_in_own_folder(spec);
  if (builder.sandboxed()) put_in_sandbox(spec, builder);
}

}  // namespace ttt::tools
