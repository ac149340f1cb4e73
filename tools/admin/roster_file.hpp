// Reads the class list that --roster names, and tells the user what was assumed and what was left out.
#pragma once

#include <string>
#include <vector>

namespace ttt::tools {

struct RosterOptions {
  std::string file;
  std::string columns;
  std::string encoding;
  bool dry_run = false;
};

/// Prints notices and the rows left out to standard error. Throws std::runtime_error if the file gives no names; if
/// its columns are unclear, the error shows those found and names --columns.
std::vector<std::string> read_roster_file(const RosterOptions& options);

}  // namespace ttt::tools
