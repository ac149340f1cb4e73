// Finds out whether a program speaks `tcp` or `text`, by starting it with both an address and a board.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct Detected {
  Spec::Kind kind = Spec::Kind::text;
  bool responded = false;  ///< If it did not, it is taken for `text`, whose adapter will say what is wrong.
};

Detected detect_protocol(const os::Command& command, const Rules& rules, Millis move_time, const BotOptions& options);

}  // namespace ttt::tools
