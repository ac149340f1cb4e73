#include "server/games/live_game.hpp"

#include "server/classes/classes.hpp"

namespace ttt::server {

bool LiveGame::is_for_a_ladder() const {
  const Player& nought = *seats.nought;
  const Player& cross = *seats.cross;
  return nought.member != nullptr && cross.member != nullptr && nought.class_id == cross.class_id &&
         is_members_bot(nought) == is_members_bot(cross) && !had_take_back;
}

}  // namespace ttt::server
