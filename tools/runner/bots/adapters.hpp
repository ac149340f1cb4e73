// The three ways to talk to a program, and finding out which one a program expects.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

std::unique_ptr<Bot> make_text_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_gomocup_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_tcp_bot(const Spec& spec, const BotOptions& options);

/// What a `text` program is sent for one move.
std::string text_question(const Board& board, Millis time);

struct Detected {
  Spec::Kind kind = Spec::Kind::text;
  bool responded = false;  ///< If it did not, it is taken for `text`, whose adapter will say what is wrong.
};

/// Tells `tcp` from `text`, by starting the program with both an address and a board.
Detected detect_protocol(const os::Command& command, const Rules& rules, Millis move_time, const BotOptions& options);

}  // namespace ttt::tools
