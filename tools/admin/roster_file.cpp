#include "tools/admin/roster_file.hpp"

#include <iostream>
#include <stdexcept>

#include "common/os/files.hpp"
#include "common/protocol/names.hpp"
#include "common/sheets/roster.hpp"

namespace ttt::tools {

std::vector<std::string> read_roster_file(const RosterOptions& options) {
  const auto failure = [&](const std::string& cause) {
    return std::runtime_error(printable(options.file) + ": " + cause);
  };
  const std::string bytes = os::read_file(options.file, sheets::roster_bytes + 1);
  const auto roster = sheets::read_roster(bytes, {options.columns, options.encoding});
  if (!roster) throw failure(roster.error().text);
  for (const std::string& notice : roster->notices) std::cerr << notice << '\n';
  for (const std::string& sentence : roster->left_out_report()) std::cerr << sentence << '\n';
  if (roster->problem) throw failure(*roster->problem);
  return roster->names();
}

}  // namespace ttt::tools
