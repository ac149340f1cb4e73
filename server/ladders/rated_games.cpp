#include "server/ladders/rated_games.hpp"

#include "server/classes/classes.hpp"

namespace ttt::server {
namespace {

// A player who leaves, or whose time runs out while they are away, loses. It is not rated if the winner has gone too.
bool ended_with_both_gone(const LiveGame& live) {
  const Outcome outcome = live.game.outcome().value();
  const Mark won = winner(outcome.result);
  if (won == EMPTY || live.seats[won]->online()) return false;
  return outcome.reason == Reason::abandoned || (outcome.reason == Reason::time && !live.seats[other(won)]->online());
}

}  // namespace

void save_if_rated(Context& context, const LiveGame& live) {
  const Player& nought = *live.seats.nought;
  if (!live.is_for_a_ladder() || !live.game.both_have_moved()) return;
  const bool counts = !ended_with_both_gone(live) && !live.ended_by_removal;
  const Result result = counts ? live.game.outcome()->result : Result::aborted;
  // A tournament's game is kept even so, since a correction may yet give it a result.
  if (result == Result::aborted && !live.in_tournament()) return;
  context.storage.save_rated_game({{live.header.id, context.now.wall, live.header.players, result},
                                   nought.class_id,
                                   {is_members_bot(nought), live.header.setup.terms.rules}});
}

}  // namespace ttt::server
