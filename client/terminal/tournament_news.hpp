// What an entrant is told between the games of a tournament, and at its end.
#pragma once

#include "client/terminal/view.hpp"

namespace ttt::client {

class TournamentNews {
 public:
  TournamentNews(Channel& channel, View& view) : channel_(channel), view_(view) {}

  void tell(const message::Placing& placing);

  // Each returns whether the last words have now been said.
  bool tell(const message::Standings& standings, const std::string& own_name);
  bool tell(const message::TournamentOver& over);

 private:
  Channel& channel_;
  View& view_;
  std::string decision_told_;
  std::vector<std::string> last_words_;
  bool needs_decisions_ = false;  ///< Only the standings say how a level knockout pairing was settled.
};

}  // namespace ttt::client
