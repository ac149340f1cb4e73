#include "tools/admin/names_given.hpp"

#include <fmt/format.h>

#include <iostream>

#include "client/terminal/text_grid.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

std::optional<std::vector<std::string>> names_given(const NamesOptions& options) {
  const RosterOptions& roster = options.roster;
  if (roster.file.empty()) {
    if (roster.dry_run) throw std::invalid_argument("--dry-run prints the names of a --roster");
    if (!roster.columns.empty() || !roster.encoding.empty())
      throw std::invalid_argument("--columns and --encoding say how to read a --roster");
    return options.typed;
  }
  std::vector<std::string> names = read_roster_file(roster);
  if (!roster.dry_run)
    std::cerr << printable(fmt::format("Names read ({}): {}", names.size(), fmt::join(names, "; "))) << '\n';
  names.insert(names.end(), options.typed.begin(), options.typed.end());
  if (!roster.dry_run) return names;
  for (const std::string& name : names) say(name);
  return std::nullopt;
}

}  // namespace ttt::client
