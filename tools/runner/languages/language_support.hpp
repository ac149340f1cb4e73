// All that ttt knows of one language: where its tools are, how to build and run it, and how to read its errors. Each
// language has a file beside this one, which fills in a LanguageSupport.
#pragma once

#include "tools/runner/languages/project.hpp"
#include "tools/runner/process/command.hpp"

namespace ttt::tools {

/// The compiler and the interpreter of a language, as this computer has them.
struct Toolchain {
  std::string compiler;  ///< For Python and JavaScript, the interpreter.
  std::string java;
  // What a sandbox needs, so that they and their libraries work in it.
  std::vector<std::string> readable;
  std::map<std::string, std::string> variables;
};

/// How to compile a project and run it. Its paths start with `root`, which is the folder as the program sees it.
struct Recipe {
  os::Command compile;
  os::Command run;
  Files extra_files;  ///< To be put beside the project's own.
};

struct StackTraceFormat {
  const char* frame = nullptr;  ///< A pattern for a line, whose groups are a file's path and a line number.
  bool innermost_is_last = false;
};

struct LanguageSupport {
  std::vector<std::string> programs;  ///< The first of these that is on PATH and works is used.
  std::string debian_package;
  std::string oldest_version;
  std::string starter;   ///< The name of its file in tools/starters.
  std::string function;  ///< How a bot's function begins. It is empty if a bot must be a whole program.
  StackTraceFormat stack_trace;

  /// Looks behind a program on PATH, which may be a version manager's script that could not run in a sandbox.
  Toolchain (*inspect)(const std::string& path);
  Recipe (*recipe)(const Project& project, const Toolchain& tools, const std::string& root);
  /// The arguments of the harness for a function, in a language that the browser sandbox runs. Otherwise it is null.
  std::vector<std::string> (*harness_words)(const Project& project, const std::string& root) = nullptr;
  /// From a compiler's message or a crash: a sentence on what this computer lacks, or nothing if that is not the cause.
  std::string (*lacking)(const std::string& message, const Project& project);
};

const LanguageSupport& support_for(Language language);

LanguageSupport python_support();
LanguageSupport javascript_support();
LanguageSupport java_support();
LanguageSupport c_support(Language language);

// The rest is for those four to use.

/// Where the files of tools/runner/harness go in a project's folder.
inline constexpr const char* harness_folder = "ttt-harness/";
std::string harness_source(const std::string& name);

/// A toolchain whose compiler is `real_path`, with the folders of the installation that it belongs to.
Toolchain installed_at(const std::string& real_path);

/// The groups of the first match in any line, or nothing. Long lines are cut, since std::regex recurses.
std::vector<std::string> first_match(const std::string& text, const char* pattern);

// Sentences for `lacking`.
std::string missing_library(const std::string& name);
inline constexpr const char* needs_a_screen = "It opens a window, and there is no screen for it here.";

}  // namespace ttt::tools
