// Which of a hand-in's files is the program, and which others are compiled with it.
#pragma once

#include "tools/runner/languages/contents.hpp"
#include "tools/runner/languages/languages.hpp"

namespace ttt::tools {

struct Project {
  Language language = Language::python;
  Files files;
  std::string entry;
  std::vector<std::string> rivals;  ///< Other files that could have been the program.

  /// The files that the compiler is given, the entry included. Java's are copies under `java_folder`, by package.
  std::vector<std::string> compiled;
  std::string main_class;
};

inline constexpr std::string_view java_folder = "ttt-java/";

/// If `entry` is given, that file is the program. Returns nothing if there is no source file.
std::optional<Project> find_project(Files files, const std::optional<std::string>& entry = {});

/// "a/b/" for "a/b/c.py", and "" for "c.py".
std::string folders_in(const std::string& path);

}  // namespace ttt::tools
