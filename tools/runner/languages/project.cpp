#include "tools/runner/languages/project.hpp"

#include <algorithm>
#include <array>

#include "common/assets/assets.hpp"
#include "tools/runner/languages/source_text.hpp"

namespace ttt::tools {
namespace {

/// Each source file is compared with all the others, so their number is limited.
constexpr std::size_t most_sources = 100;

bool is_script(Language language) { return language == Language::python || language == Language::javascript; }

bool is_test_or_backup(const std::string& path) {
  std::string words = in_lower_case(path);
  std::ranges::replace(words, '_', ' ');
  return stem_of(path).ends_with("Test") ||
         has_any_word(words, {"test", "tests", "old", "backup", "copy", "dist", "target"});
}

bool reads_or_connects(std::string_view text) {
  return has_any_word(text, {"stdin", "input", "socket", "Socket", "System.in", "readline", "scanf", "cin", "net"});
}

std::string without_spacing(std::string_view text) {
  std::string rest(text);
  std::erase_if(rest, [](unsigned char c) { return std::isspace(c) != 0; });
  return rest;
}

bool is_untouched_starter(std::string_view text) {
  constexpr std::array starters{"starters/bot.py", "starters/bot.js", "starters/Bot.java"};
  const std::string bare = without_spacing(text);
  return std::ranges::any_of(starters,
                             [&](const char* path) { return bare == without_spacing(find_asset(path).value()); });
}

class Sources {
 public:
  explicit Sources(const Files& files) : files_(files) {
    for (const auto& [path, text] : files) {
      if (language_of(path)) paths_.push_back(path);
    }
    std::ranges::stable_sort(paths_, {}, [](const std::string& path) {
      return std::pair(is_test_or_backup(path), std::ranges::count(path, '/'));
    });
    paths_.resize(std::min(paths_.size(), most_sources));
    for (const std::string& path : paths_) {
      if (!is_script(language_of(path).value())) outlines_[path] = outline_of(files.at(path));
    }
    with_io_ = files_with_io();
  }

  /// The likeliest program first.
  std::vector<std::string> ranked() const {
    std::vector<std::pair<std::array<bool, 7>, std::string>> doubts;
    for (const std::string& path : paths_) {
      const std::string stem = in_lower_case(stem_of(path));
      doubts.push_back(
          {{!can_start(path), is_test_or_backup(path), !does_io(path), is_untouched_starter(files_.at(path)),
            !is_netbeans_choice(path), stem != "bot", stem != "main"},
           path});
    }
    std::ranges::stable_sort(doubts, {}, [](const auto& each) { return each.first; });
    std::vector<std::string> paths;
    for (const auto& [doubt, path] : doubts) paths.push_back(path);
    return paths;
  }

  bool does_io(const std::string& path) const { return with_io_.contains(path); }

  bool can_start(const std::string& path) const {
    if (outlines_.contains(path)) return outlines_.at(path).has_main;
    const std::string& text = files_.at(path);
    if (has_any_word(text, {"__main__", "require.main"})) return true;
    return stem_of(path) != "__init__" && std::ranges::none_of(paths_, [&](const std::string& user) {
             return !is_test_or_backup(user) && uses(user, path);
           });
  }

  std::vector<std::string> compiled_with(const std::string& entry) const {
    std::vector<std::string> compiled{entry};
    for (const std::string& path : paths_) {
      const bool is_c = language_of(path) == Language::c || language_of(path) == Language::cpp;
      const std::string name = path.substr(folders_in(path).size());
      const auto includes_it = [&](const std::string& user) { return imports(files_.at(user), name); };
      if (is_c && path != entry && !can_start(path) && is_test_or_backup(path) == is_test_or_backup(entry) &&
          std::ranges::none_of(paths_, includes_it))
        compiled.push_back(path);
    }
    return compiled;
  }

  /// The entry, and the files with the types that it needs. Of two with one type, the nearer to the entry is taken.
  std::vector<std::string> java_needed_by(const std::string& entry) const {
    std::vector<std::string> others = paths_;
    std::ranges::stable_partition(others,
                                  [&](const std::string& path) { return folders_in(path) == folders_in(entry); });
    std::vector<std::string> needed{entry};
    std::set<std::string> places{java_place(entry)};
    for (std::size_t next = 0; next < needed.size(); ++next) {
      for (const std::string& path : others) {
        if (uses(needed[next], path) && places.insert(java_place(path)).second) needed.push_back(path);
      }
    }
    return needed;
  }

  std::string java_place(const std::string& path) const {
    const Outline& outline = outlines_.at(path);
    std::string place = in_package(outline, outline.types.empty() ? "Main" : outline.types.front());
    std::ranges::replace(place, '.', '/');
    return std::string(java_folder) + place.substr(place.find_first_not_of('/')) + ".java";
  }

  std::string main_class(const std::string& path) const {
    const Outline& outline = outlines_.at(path);
    if (!outline.type_with_main.empty()) return in_package(outline, outline.type_with_main);
    return in_package(outline, outline.types.empty() ? "Main" : outline.types.front());
  }

 private:
  static std::string in_package(const Outline& outline, const std::string& type) {
    return outline.package.empty() ? type : outline.package + '.' + type;
  }

  bool uses(const std::string& user, const std::string& path) const {
    if (user == path || language_of(user) != language_of(path)) return false;
    if (language_of(path) != Language::java) return imports(files_.at(user), stem_of(path));
    return std::ranges::any_of(outlines_.at(path).types,
                               [&](const std::string& type) { return outlines_.at(user).names.contains(type); });
  }

  /// The files that read input or connect, by themselves or through files that they use.
  std::set<std::string> files_with_io() const {
    std::vector<std::string> found;
    std::ranges::copy_if(paths_, std::back_inserter(found),
                         [&](const std::string& path) { return reads_or_connects(files_.at(path)); });
    std::set<std::string> with_io(found.begin(), found.end());
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const std::string& user : paths_) {
        if (!with_io.contains(user) && uses(user, found[next])) with_io.insert(found.emplace_back(user));
      }
    }
    return with_io;
  }

  bool is_netbeans_choice(const std::string& path) const {
    return language_of(path) == Language::java && std::ranges::any_of(files_, [&](const auto& file) {
             return file.first.ends_with("nbproject/project.properties") &&
                    has_word(file.second, "main.class=" + main_class(path));
           });
  }

  const Files& files_;
  std::vector<std::string> paths_;
  std::map<std::string, Outline> outlines_;
  std::set<std::string> with_io_;
};

/// Drops the folders that every path starts with, as when a zip file holds one folder that holds the project.
Files without_shared_folders(Files files) {
  std::string shared = files.empty() ? "" : folders_in(files.begin()->first);
  for (const auto& [path, bytes] : files) {
    while (!path.starts_with(shared)) shared = folders_in(shared.substr(0, shared.size() - 1));
  }
  Files shorter;
  for (auto& [path, bytes] : files) shorter.emplace(path.substr(shared.size()), std::move(bytes));
  return shorter;
}

}  // namespace

std::optional<Project> find_project(Files files, const std::optional<std::string>& entry) {
  Project project{.files = without_shared_folders(std::move(files))};
  const Sources sources(project.files);
  const std::vector<std::string> ranked = sources.ranked();
  if (ranked.empty() || (entry && std::ranges::count(ranked, *entry) == 0)) return std::nullopt;
  project.entry = entry.value_or(ranked.front());
  project.language = language_of(project.entry).value();
  for (const std::string& path : ranked) {
    const bool is_as_likely =
        sources.can_start(path) && !is_test_or_backup(path) && sources.does_io(path) == sources.does_io(project.entry);
    if (!entry && path != project.entry && is_as_likely) project.rivals.push_back(path);
  }

  if (project.language == Language::java) {
    project.main_class = sources.main_class(project.entry);
    Files copies;
    for (const std::string& path : sources.java_needed_by(project.entry))
      copies[project.compiled.emplace_back(sources.java_place(path))] = project.files.at(path);
    copies.merge(project.files);
    project.files = std::move(copies);
  } else if (!is_script(project.language)) {
    project.compiled = sources.compiled_with(project.entry);
    const auto is_cpp = [](const std::string& path) { return language_of(path) == Language::cpp; };
    if (std::ranges::any_of(project.compiled, is_cpp)) project.language = Language::cpp;
  }
  return project;
}

std::string folders_in(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

}  // namespace ttt::tools
