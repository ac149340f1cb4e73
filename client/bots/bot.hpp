// Anything that chooses moves: a built-in level, or a program behind an adapter.
#pragma once

#include <memory>

#include "client/bots/spec.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {

/// How a bot failed. After one, it is started afresh.
struct Fault {
  Reason reason = Reason::crash;  ///< crash, time, flood or illegal.
  std::string detail;             ///< The end of a sentence that begins with the bot's name.
  std::string error_tail;
  bool held_back = false;  ///< It had an answer, which came out only when its input was closed.
};

/// A game as one of its bots sees it.
struct Turn {
  const Game& game;
  const message::State& state;
  std::optional<Millis> patience;  ///< How long to wait for a move, before any allowances; for ever if absent.

  /// What the clock allows for this move.
  std::optional<Millis> allowed() const {
    return state.time_ms ? std::optional((*state.time_ms)[game.board().turn()]) : std::nullopt;
  }
};

struct BotOptions {
  bool repeatable = false;
  bool echo_errors = false;
};

class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  virtual ~Bot() = default;

  /// Before each game. Throws std::system_error if a program cannot be run.
  virtual void new_game(std::uint64_t seed) = 0;

  /// A state in which it is not the bot's turn.
  virtual void observe(const message::State& /*state*/) {}

  /// The move, which may not be legal, and the time to charge for it.
  virtual Expected<Move, Fault> move(const Turn& turn) = 0;

  /// Gives up on a program that has misbehaved. The next game starts it again.
  virtual void abandon() {}
};

std::unique_ptr<Bot> make_bot(const Spec& spec, const BotOptions& options);

/// The fault of a move that the rules refused.
Fault illegal_move(Cell cell, Refusal refusal);

}  // namespace ttt::client
