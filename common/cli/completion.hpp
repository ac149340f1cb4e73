// A program's completion scripts for bash and zsh, written from its command line.
#pragma once

#include <fmt/core.h>

#include "common/cli/manual.hpp"

namespace ttt::cli {

/// The words that an option accepts, if `one_of` checks it.
inline std::string choices_of(const CLI::Option& option) {
  try {
    for (int index = 0;; ++index) {
      // CLI11 has no const way to read a validator.
      const std::string& name = const_cast<CLI::Option&>(option).get_validator(index)->get_name();
      if (!name.empty()) return name;
    }
  } catch (const CLI::OptionNotFound&) {
    return {};
  }
}

/// Returns the branches of a shell `case` on "COMMAND/PREVIOUS-WORD". Each sets `offer` to the words that may come
/// next. It also adds each command to `paths`.
inline std::string completion_cases(const CLI::App& app, const std::string& path, std::vector<std::string>& paths) {
  std::string cases;
  std::vector<std::string> words;
  for (const CLI::App* command : commands_of(app)) {
    words.push_back(command->get_name());
    paths.push_back(path + ' ' + command->get_name());
    cases += completion_cases(*command, path + ' ' + command->get_name(), paths);
  }
  for (const CLI::Option* option : app.get_options()) {
    if (option->get_lnames().empty()) {
      words.push_back(choices_of(*option));
      continue;
    }
    words.push_back("--" + option->get_lnames().front());
    if (option->get_type_size() > 0)
      cases += fmt::format("    '{}/{}') offer='{}' ;;\n", path, words.back(), choices_of(*option));
  }
  return cases + fmt::format("    '{}/'*) offer='{}' ;;\n", path, CLI::detail::join(words, " "));
}

inline std::string completion(const CLI::App& app, const std::string& shell) {
  std::vector<std::string> paths;
  const std::string cases = completion_cases(app, "", paths);
  const std::string choose = fmt::format(R"sh(  local word command='' previous='' offer=''
  for word in "${{before[@]}}"; do
    case "$command $word" in '{}') command+=" $word" ;; esac
    previous=$word
  done
  case "$command/$previous" in
{}  esac
)sh",
                                         CLI::detail::join(paths, "' | '"), cases);
  constexpr const char* bash = R"sh(_{0}() {{
  local before=("${{COMP_WORDS[@]:1:COMP_CWORD-1}}")
{1}  mapfile -t COMPREPLY < <(compgen -W "$offer" -- "${{COMP_WORDS[COMP_CWORD]}}")
}}
complete -o default -F _{0} {0}
)sh";
  constexpr const char* zsh = R"sh(#compdef {0}
  local before=("${{(@)words[2,CURRENT-1]}}")
{1}  compadd -- ${{=offer}} || _files
)sh";
  return fmt::format(fmt::runtime(shell == "zsh" ? zsh : bash), app.get_name(), choose);
}

}  // namespace ttt::cli
