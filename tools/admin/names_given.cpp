#include "tools/admin/names_given.hpp"

#include <fmt/format.h>

#include "client/terminal/output.hpp"

namespace ttt::tools {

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
  for (const std::string& name : names) client::say(name);
  return std::nullopt;
}

std::optional<std::vector<std::string>> names_to_add(const NamesOptions& options) {
  auto names = names_given(options);
  if (names && names->empty()) throw std::invalid_argument("give the names to add, or a --roster");
  return names;
}

}  // namespace ttt::tools
