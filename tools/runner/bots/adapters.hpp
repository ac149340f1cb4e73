// The three ways to talk to a program.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

std::unique_ptr<Bot> make_text_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_gomocup_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_tcp_bot(const Spec& spec, const BotOptions& options);

/// What a `text` program is sent for one move.
std::string text_question(const Board& board, Millis time);

}  // namespace ttt::tools
