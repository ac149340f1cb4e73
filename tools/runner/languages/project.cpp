#include "tools/runner/languages/project.hpp"

#include <algorithm>

#include "tools/runner/languages/sources.hpp"

namespace ttt::tools {
namespace {

bool is_imported_by_name(const Files& files, std::string folder) {
  folder.pop_back();
  const std::string name = folder.substr(folders_in(folder).size());
  return std::ranges::any_of(files, [&](const auto& file) {
    return language_of(file.first) == Language::python &&
           (has_word(file.second, "from " + name + " import") ||
            file.second.find("from " + name + '.') != std::string::npos ||
            file.second.find("import " + name + '.') != std::string::npos);
  });
}

/// Drops the folders that every path starts with, as when a zip file holds one folder that holds the project. A Python
/// package keeps its folder, and is given one if it has none.
Files without_shared_folders(Files files) {
  std::string shared = files.empty() ? "" : folders_in(files.begin()->first);
  const auto go_up = [&] { shared = folders_in(shared.substr(0, shared.size() - 1)); };
  for (const auto& [path, bytes] : files) {
    while (!path.starts_with(shared)) go_up();
  }
  const std::string added = shared.empty() && is_python_package(files, "") ? "package/" : "";
  while (!shared.empty() && (is_python_package(files, shared) || is_imported_by_name(files, shared))) go_up();
  Files shorter;
  for (auto& [path, bytes] : files) shorter.emplace(added + path.substr(shared.size()), std::move(bytes));
  return shorter;
}

/// A Java function may have been handed in with no class round it. This keeps every line's number.
std::string within_a_class(std::string text) {
  const auto last_import = ('\n' + text).rfind("\nimport ");
  return text.insert(last_import == std::string::npos ? 0 : text.find(';', last_import) + 1, "class Main { ") + "\n}\n";
}

Project project_from(const Files& files, const Sources& sources, const std::string& entry, Role role) {
  Project project{.language = language_of(entry).value(), .role = role, .files = files, .entry = entry};
  project.used = sources.reached_from(entry);
  if (project.language == Language::java) {
    project.main_class = sources.main_class(entry);
    for (const std::string& path : project.used) {
      const bool is_bare = role == Role::function && sources.outline(path).types.empty();
      const std::string& place = project.compiled.emplace_back(std::string(java_folder) + sources.java_place(path));
      project.files[place] = is_bare ? within_a_class(files.at(path)) : files.at(path);
    }
  } else if (!is_script(project.language)) {
    project.used = project.compiled = sources.compiled_with(entry);
    const auto is_cpp = [](const std::string& path) { return language_of(path) == Language::cpp; };
    if (std::ranges::any_of(project.compiled, is_cpp)) project.language = Language::cpp;
  }
  return project;
}

/// The pupil's file that an adapter calls: one that it names, or else the one that has most of its words.
std::string file_for_adapter(const Files& files, const std::vector<std::string>& candidates, const Adapter& adapter) {
  const std::vector<std::string_view> tokens = tokens_of(adapter.source, adapter.language);
  const std::set<std::string_view> words(tokens.begin(), tokens.end());
  return std::ranges::max(candidates, {}, [&](const std::string& path) {
    const auto is_defined_there = [&](std::string_view word) {
      return word.size() > 3 && files.at(path).find(' ' + std::string(word) + '(') != std::string::npos;
    };
    return std::tuple(!is_test_or_backup(path), has_word(adapter.source, stem_of(path)),
                      std::ranges::count_if(words, is_defined_there));
  });
}

Project project_with_adapter(Files files, const Sources& pupils_sources, const std::string& called,
                             const Adapter& adapter) {
  const std::string path = folders_in(called) + "ttt_adapter" + ending_of(called);
  std::string& source = files[path] = adapter.source;
  // A Java class without a package cannot use one that has, so the adapter joins the pupil's.
  if (adapter.language == Language::java && outline_of(source).package.empty()) {
    const std::string& package = pupils_sources.outline(called).package;
    if (!package.empty()) source.insert(0, "package " + package + "; ");
  }
  Project project = project_from(files, Sources(files, true), path, Role::function);
  project.adapter = project.language == Language::java ? project.compiled.front() : path;
  project.used = pupils_sources.reached_from(called);
  return project;
}

/// Of the files with the function, one that the program uses is preferred.
std::optional<std::string> file_with_function(const Sources& sources, const std::string& program, bool only_if_used) {
  std::vector<std::string> candidates = sources.reached_from(program);
  for (const std::string& path : only_if_used ? std::vector<std::string>() : sources.ranked()) {
    if (is_test_or_backup(path) == is_test_or_backup(program)) candidates.push_back(path);
  }
  const auto found =
      std::ranges::find_if(candidates, [&](const std::string& path) { return sources.has_function(path); });
  return found != candidates.end() ? std::optional(*found) : std::nullopt;
}

/// `ttt hand-in week2.py` sends week2.py.zip, which unpacks into a folder that has the name of the chosen file.
std::optional<std::string> file_that_names_its_folder(const Files& files) {
  for (const auto& [path, bytes] : files) {
    std::string name = path.substr(folders_in(path).size());
    if (language_of(name) && ('/' + path).ends_with('/' + name + '/' + name)) return name;
  }
  return std::nullopt;
}

}  // namespace

Projects find_projects(Files files, const ProjectWish& wish) {
  const std::optional<std::string> chosen_file = wish.entry ? wish.entry : file_that_names_its_folder(files);
  files = without_shared_folders(std::move(files));
  const Sources sources(files, !wish.is_console_game);
  std::vector<std::string> ranked = sources.ranked();
  if (chosen_file) {
    std::ranges::stable_sort(ranked, {}, [](const std::string& path) { return std::ranges::count(path, '/'); });
    std::erase_if(ranked, [&](const std::string& path) { return !('/' + path).ends_with('/' + *chosen_file); });
    ranked.resize(std::min<std::size_t>(ranked.size(), 1));
  }
  if (ranked.empty()) return {};

  std::vector<std::string> for_adapter = ranked;
  std::erase_if(for_adapter,
                [&](const auto& path) { return !wish.adapter || language_of(path) != wish.adapter->language; });
  if (!for_adapter.empty()) {
    const std::string called = file_for_adapter(files, for_adapter, *wish.adapter);
    return {.function = project_with_adapter(files, sources, called, *wish.adapter)};
  }

  const std::string& entry = ranked.front();
  const auto function = file_with_function(sources, entry, chosen_file.has_value());
  const auto rivals_of = [&](const std::string& chosen, const auto& is_as_likely) {
    std::vector<std::string> rivals = ranked;
    std::erase_if(rivals,
                  [&](const auto& path) { return path == chosen || is_test_or_backup(path) || !is_as_likely(path); });
    return rivals;
  };
  Projects projects;
  if (function) {
    projects.function = project_from(files, sources, *function, Role::function);
    projects.function->rivals = rivals_of(*function, [&](const auto& path) { return sources.has_function(path); });
  }
  if (!function || (sources.does_io(entry) && sources.can_start(entry))) {
    projects.program = project_from(files, sources, entry, wish.is_console_game ? Role::console_game : Role::program);
    projects.program->rivals = rivals_of(entry, [&](const std::string& path) {
      return sources.can_start(path) && sources.does_io(path) == sources.does_io(entry);
    });
  }
  return projects;
}

bool is_python_package(const Files& files, const std::string& folder) {
  return std::ranges::any_of(files, [&](const auto& file) {
    const auto& [path, text] = file;
    if (folders_in(path) != folder || language_of(path) != Language::python) return false;
    return stem_of(path) == "__init__" || text.starts_with("from .") || text.find("\nfrom .") != std::string::npos;
  });
}

}  // namespace ttt::tools
