// The pupils' names that a command is given, in a class list or as arguments.
#pragma once

#include <optional>

#include "tools/admin/roster_file.hpp"

namespace ttt::tools {

struct NamesOptions {
  RosterOptions roster;
  std::vector<std::string> typed;
};

/// Those of the roster, then those that were typed. With --dry-run it prints them and gives nothing; otherwise it
/// shows a roster's names on standard error.
std::optional<std::vector<std::string>> names_given(const NamesOptions& options);

/// The same, but it throws std::invalid_argument if there are no names.
std::optional<std::vector<std::string>> names_to_add(const NamesOptions& options);

}  // namespace ttt::tools
