// Ranks and tie-breaks.
#pragma once

#include "server/tournaments/scoreboard.hpp"

namespace ttt::server {

struct Row {
  std::size_t entrant = 0;
  message::Standing line;
  bool knocked_out = false;
  int rounds_won = 0;  ///< In a knockout.
};

/// Best first. Someone who withdrew without ever being paired is left out.
std::vector<Row> standings_of(const Tournament& tournament, const Scoreboard& scoreboard);

inline std::vector<Row> standings_of(const Tournament& tournament) {
  return standings_of(tournament, Scoreboard(tournament));
}

}  // namespace ttt::server
