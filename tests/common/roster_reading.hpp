// What the tests of class lists share: a file's names, or what is said about it, as one string.
#pragma once

#include "common/sheets/roster.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

inline std::string joined_with_bars(const std::vector<std::string>& texts) {
  std::string joined;
  for (const std::string& text : texts) joined += (joined.empty() ? "" : "|") + text;
  return joined;
}

/// The names, or why there are none.
inline std::string roster_names(std::string_view bytes, const sheets::RosterHints& hints = {}) {
  const auto roster = sheets::read_roster(bytes, hints);
  return roster.problem ? roster.problem->text : joined_with_bars(roster.names());
}

inline bool is_refused_for(sheets::Cause cause, std::string_view bytes, const sheets::RosterHints& hints = {}) {
  const auto roster = sheets::read_roster(bytes, hints);
  return roster.problem && roster.problem->cause == cause && roster.names().empty();
}

inline std::string roster_notices(std::string_view bytes, const sheets::RosterHints& hints = {}) {
  std::vector<std::string> texts;
  for (const sheets::Remark& notice : sheets::read_roster(bytes, hints).notices) texts.push_back(notice.text);
  return joined_with_bars(texts);
}

inline std::string roster_left_out(std::string_view bytes) {
  return joined_with_bars(sheets::read_roster(bytes).left_out_report());
}

}  // namespace ttt::test
