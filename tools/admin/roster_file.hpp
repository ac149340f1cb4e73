// Reads the class list that --roster names, and tells the user what was assumed and what was left out.
#pragma once

#include "common/sheets/roster.hpp"

namespace ttt::tools {

struct RosterOptions {
  std::string file;
  std::string columns;
  std::string encoding;
  bool dry_run = false;
};

/// The remark's sentences, and then what can be done about it with flags.
std::string with_advice(const sheets::Remark& remark, const sheets::Table& table);

/// Prints notices and the rows left out to standard error. Throws std::runtime_error if the file gives no names.
std::vector<std::string> read_roster_file(const RosterOptions& options);

}  // namespace ttt::tools
