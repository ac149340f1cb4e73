// What a player can do at this moment. The footer and a person's help are both made from it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/game/rules.hpp"

namespace ttt::client {

struct Actions {
  bool can_move = false;
  std::vector<std::string_view> commands;        ///< The most useful first. `help` and `quit` go without saying.
  std::vector<std::string_view> rarer_commands;  ///< Only the help lists these.
  bool operator==(const Actions&) const = default;
};

/// `keys`, and then as many of the commands as fit in `width` columns.
std::string footer_of(std::string_view keys, const Actions& actions, int width);

/// Short lines, which fit beside the board of any preset on a screen of 80x24.
std::vector<std::string> help_on(const Actions& actions, const Rules& rules, bool on_a_server);

}  // namespace ttt::client
