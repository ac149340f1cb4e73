// Tries a program on a few positions, and says in a beginner's words what is wrong with it.
#pragma once

#include "client/bots/bot.hpp"

namespace ttt::client {

struct Diagnosis {
  std::string problem;  ///< One word for programs; empty if all is well.
  std::string explanation;
};

Diagnosis check_bot(const Spec& spec, const Rules& rules, Millis move_time);

}  // namespace ttt::client
