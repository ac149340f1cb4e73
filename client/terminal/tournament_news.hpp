// The part of the PlayMachine that tells an entrant how they stand, between the games of a tournament and at its end.
#pragma once

#include "client/terminal/play_context.hpp"

namespace ttt::client {

class TournamentNews {
 public:
  explicit TournamentNews(PlayContext& context) : context_(context) {}

  void tell(const message::Placing& placing);

  // Each returns whether the tournament is over, and all has been said about it.
  bool tell(const message::Standings& standings);
  bool tell(const message::TournamentOver& over);

 private:
  PlayContext& context_;
  std::string decision_told_;
  std::vector<std::string> last_words_;  ///< Held back until the final standings have come.
  bool needs_decisions_ = false;         ///< Only the standings say how a level knockout pairing was settled.
};

}  // namespace ttt::client
