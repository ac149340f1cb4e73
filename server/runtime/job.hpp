// Work that is too slow for the hub's thread. The hub puts it in its outbox, and is told by `Hub::job_finished`.
#pragma once

#include <functional>

#include "server/records/archive.hpp"
#include "server/runtime/fair_share.hpp"

namespace ttt::server {

/// Each has threads of its own, so that one kind of work never waits for another.
enum class Lane : std::uint8_t { quick_moves, hard_moves, tournament_moves, analysis, history, chores, openings };
inline constexpr std::size_t lane_count = 7;

/// A built-in player's turn.
struct Search {
  GameId game = 0;
  Level level = Level::hard;
  Board board;
  std::optional<TimeControl> control;
  Millis time_left{};
};

/// All that a job may use, besides its own copies of data.
class JobTools {
 public:
  virtual ~JobTools() = default;

  virtual Cell choose_move(const Search& search) = 0;
  /// Exactly `terms.openings` moves, after which the game goes on.
  virtual std::vector<Cell> choose_opening(const Terms& terms) = 0;
  virtual message::Analysis analyse(const GameRecord& game) = 0;
  virtual message::Evaluation evaluate(const Board& board) = 0;
  virtual std::vector<Puzzle> practice_puzzles(const Rules& rules) = 0;
  /// Only the history lane has one. That lane has a single thread.
  virtual Archive& archive() = 0;
};

/// Names a job. A lane takes its lowest ticket first.
struct Ticket {
  Lane lane = Lane::quick_moves;
  Nanos place{};
  std::uint64_t number = 0;
  auto operator<=>(const Ticket&) const = default;
};

struct Job {
  Ticket ticket;
  std::function<void(JobTools&)> work;  ///< Run, and destroyed, on another thread.
  Millis waited{};                      ///< For its turn, before it was given out.
  std::size_t behind = 0;  ///< How many more jobs its party has waiting, with which it shares the usual time.
};

}  // namespace ttt::server
