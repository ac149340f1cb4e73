// The three ways to talk to a program.
#pragma once

#include "client/bots/bot.hpp"

namespace ttt::client {

std::unique_ptr<Bot> make_text_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_gomocup_bot(const Spec& spec, const BotOptions& options);
std::unique_ptr<Bot> make_tcp_bot(const Spec& spec, const BotOptions& options);

}  // namespace ttt::client
