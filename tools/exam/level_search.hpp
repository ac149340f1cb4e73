// Finds the highest of the ten levels that a bot beats.
#pragma once

#include "tools/exam/questioner.hpp"

namespace ttt::tools {

struct LevelBeaten {
  int number = 0;           ///< 0 if it beats none.
  bool is_complete = true;  ///< False if the bot was too slow, or failed too often, to be tried against all.

  /// False if it was too slow to beat any level. Its 0 then says nothing of its strength.
  bool is_measured() const { return is_complete || number > 0; }

  /// A sentence for the report.
  std::string text() const;
};

/// A level is beaten by a score of over half in ten games. Each match halves the levels that are left to try.
/// It gives up once the bot has thought for `patience`. If there is a `stand_in`, that plays in its place.
LevelBeaten highest_level_beaten(Questioner& questioner, const Terms& terms, std::uint64_t seed, Millis patience,
                                 Bot* stand_in = nullptr);

}  // namespace ttt::tools
