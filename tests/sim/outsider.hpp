// A simulated guest with no code and no key, who asks about everything and must never read a member's name.
#pragma once

#include <array>

#include "tests/sim/actor.hpp"

namespace ttt::test::outsider {

inline std::string greeting(bool has_key) {
  return Json{{"type", "hello"}, {"name", "outsider"}, {"guest", true}, {"admin_key", has_key ? Json("key") : Json()}}
             .dump() +
         '\n';
}

/// It spells a member's name otherwise than the server does, so that an echo is not taken for a leak.
inline std::string question(Dice& dice) {
  constexpr std::array types{"list",        "watch",  "watch", "replay", "standings", "results",
                             "tournaments", "ladder", "score", "lobby",  "ratings",   "totals"};
  Json request{{"type", types.at(static_cast<std::size_t>(dice.below(types.size())))}, {"class", "c0"}};
  switch (dice.below(5)) {
    case 0: request["game"] = dice.below(20); break;
    case 1: request["room"] = dice.one_in(2) ? "a" : "b"; break;
    case 2: request["tournament"] = "t" + std::to_string(dice.below(3)); break;
    case 3: request["player"] = dice.one_in(2) ? "M0" : "greedy"; break;
    default: break;
  }
  return request.dump() + '\n';
}

/// Members' names begin with m and a digit. Only m2 ever leaves its class, and then types that name for anyone to see.
inline void check(const std::string& line) {
  for (const char* name : {"\"m0", "\"m1", "\"m3", "\"m4", "\"m5"})
    insist(!has(line, name), "an outsider read a member's name: " + line);
}

}  // namespace ttt::test::outsider
