// Puts a game into the protocol's words. The server and the games played without one both use it.
#pragma once

#include "common/protocol/messages.hpp"

namespace ttt {

/// What is known of a game besides its rules and moves.
template <class Text>
struct BasicGameLabels {
  GameId id = 0;
  ByMark<Text> players;
  ByMark<std::optional<Level>> built_in;
  Series series;
  std::optional<Text> room;
  std::optional<Text> tournament;
  bool is_private = false;
  bool chosen_opening = false;
};
using GameLabels = BasicGameLabels<std::string>;

/// The state as a spectator sees it.
message::State state_of(const Game& game, GameLabels labels, Instant now);

/// Good for as long as the game and the labels' text are.
message::StateView view_of(const Game& game, BasicGameLabels<std::string_view> labels, Instant now);

/// The same state as the player of `mark` sees it.
message::State seen_by(message::State state, Mark mark);

message::Record record_of(const Game& game, GameLabels labels, std::int64_t started_at);

/// Every position of a recorded game, from the one that its players were given. Throws std::runtime_error if its moves
/// are not legal.
std::vector<message::State> states_of(const message::Record& record);

/// The game after the `moves` of a request. It refuses any that are not legal.
Checked<Game> game_after(const Rules& rules, const std::vector<Cell>& moves);

/// The cell that a move asks for, legal or not. `board` is null if the player is in no game.
Checked<Cell> cell_meant_by(const request::Move& move, const Board* board);

/// The error for a move in `cell` that `game` refused.
message::Refused refusal_of(Refusal refusal, Cell cell, const Game& game, GameId id);

/// The terms that a game is played on.
Terms terms_of(const message::Heading& heading);

}  // namespace ttt
