// Anything that chooses moves: a built-in level, or a program behind an adapter.
#pragma once

#include <functional>
#include <memory>

#include "common/protocol/report.hpp"
#include "tools/runner/bots/fault.hpp"
#include "tools/runner/bots/spec.hpp"

namespace ttt::tools {

/// In a game with no clock, a program that is silent this long has hung.
inline constexpr Millis hang_time = std::chrono::seconds(30);

/// By default, the time that a pupil's program has to start in, which is enough to train in.
inline constexpr Millis generous_start_time = std::chrono::seconds(60);

/// A game as one of its bots sees it.
struct Turn {
  const Game& game;
  const message::State& state;
  std::optional<Millis> patience;    ///< How long to wait for a move, before any allowances; for ever if absent.
  std::optional<Millis> move_limit;  ///< For each move, when the clock is a bank of time.
  bool over_network = false;

  /// What the mover's clock shows.
  std::optional<Millis> clock() const;
  /// The most that this move may take.
  std::optional<Millis> allowed() const;
  /// How much of `time` a program is told that it has, since a move may still have to reach the server.
  Millis usable(Millis time) const;
  /// What a program is told that it has for this move, or -1 if there is no clock.
  Millis time_told() const { return allowed() ? usable(*allowed()) : Millis(-1); }
};

struct Answer {
  Cell cell;       ///< It may not be legal.
  Millis took;     ///< The time that was measured.
  Millis charged;  ///< What is taken off its clock, after any allowances.
};

/// Gets each line that a program is sent, or sends.
using ProtocolLog = std::function<void(bool to_program, std::string_view line)>;

struct BotOptions {
  bool repeatable = false;  ///< `hard` counts positions, and no built-in player is ever late.
  bool echo_errors = false;
  bool excuse_busy_machine = false;             ///< A program is not charged for the time that it waits for a core.
  Millis start_time = std::chrono::seconds(5);  ///< Added to a program's first move after each start.
  Millis load_time = generous_start_time;       ///< For the file of a bot that is a function.
  Millis grace{};                               ///< A move may take this much more than its time, at no cost.
  std::optional<Millis> longest_idle;  ///< Once its move's time is up, a program that does nothing this long is stuck.
  std::optional<Rules> warm_up_on;     ///< After each start, a program first answers one position of this game.
  bool is_one_of_many = false;         ///< The whole class's programs run at once, as in its finals.
  Millis engine_overrun = std::chrono::seconds(1);
  ProtocolLog log;
};

class Bot {
 public:
  Bot() = default;
  Bot(const Bot&) = delete;
  Bot& operator=(const Bot&) = delete;
  virtual ~Bot() = default;

  /// Called before each game. Throws std::runtime_error if a program cannot be run.
  virtual void new_game(std::uint64_t seed) = 0;

  /// After `new_game`, does now what would otherwise delay the first move.
  virtual void prepare(const Rules& /*rules*/) {}

  /// Shows the bot a state in which it is not its turn.
  virtual void observe(const message::State& /*state*/) {}

  virtual Expected<Answer, Fault> move(const Turn& turn) = 0;

  /// Gives up on a program that has misbehaved. The next game starts it again.
  virtual void abandon() {}

  /// Whether it is a program that has not answered anything since it was started.
  virtual bool is_starting() const { return false; }

  /// What it has spent so far on starting, and on being told results.
  virtual Millis time_outside_moves() const { return {}; }

  /// The start of a program's debugging output.
  virtual std::string printed() { return {}; }

  /// What an engine has said of itself.
  virtual std::string about() const { return {}; }
};

std::unique_ptr<Bot> make_bot(const Spec& spec, const BotOptions& options);

/// The fault of a move that the rules refused.
Fault illegal_move(Cell cell, Refusal refusal);

/// Asks for a move in a position of its own, as if that were a new game.
Expected<Answer, Fault> ask_for_move(Bot& bot, const Game& game, GameId id);

}  // namespace ttt::tools
