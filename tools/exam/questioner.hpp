// Asks a pupil's bot for moves and games, and keeps all that is seen of it: its moves, its faults and its speed.
#pragma once

#include "tools/exam/diagnosis.hpp"
#include "tools/runner/bots/bot_game.hpp"

namespace ttt::tools {

/// Is told what is being done, in a few words.
using Progress = std::function<void(const std::string&)>;

/// The clock of the terms, or else the second that a bot is told it has.
TimeControl clock_for_pupils(const Terms& terms);

/// Unless the terms have a clock, a move may take `hang_time` more than it is told.
BotOptions options_for_pupils(const Terms& terms, std::optional<Millis> start_time);

struct Observations {
  std::vector<MoveMade> moves;  ///< Those that were not legal too.
  /// The first exception, or else the first fault other than an illegal move.
  std::optional<FaultMade> chief_fault;
  std::optional<FaultMade> last_fault;
  std::string lacking;  ///< What this computer lacks, if that made the bot fail.
  int restarts = 0;
  int overruns_in_a_row = 0;

  Millis start_time{};
  Millis time{};      ///< In all its moves, and in starting again and being told results.
  Millis overtime{};  ///< The part of that which it was not told it had.
  Millis slowest_move{};
  int ply_of_slowest_move = 0;
};

/// Its functions throw std::runtime_error at an interrupt.
class Questioner {
 public:
  Questioner(const Spec& spec, const BotOptions& options);

  /// Returns a legal move, or else nothing, and then `seen().last_fault` says why.
  std::optional<Cell> ask(const Game& game);
  PlayedGame play(Bot& opponent, Mark own, const BotGame& setup);

  const Observations& seen() const { return seen_; }
  std::string printed() { return bot_->printed(); }
  void forget_overruns() { seen_.overruns_in_a_row = 0; }

 private:
  void start();
  void note_time_outside_moves();
  void note_time(Millis took, const Game& game);
  void note_fault(const Fault& fault, const Game& game, std::optional<Cell> illegal_cell);

  std::unique_ptr<Bot> bot_;
  Millis grace_;
  Millis time_outside_moves_{};  ///< As far as it is in `seen_`.
  Observations seen_;
  GameId questions_ = 0;
  bool has_started_ = false;
};

}  // namespace ttt::tools
