// Collects a few of the positions where a bot went wrong: enough to learn from, and of each kind.
#pragma once

#include "tools/grade/grade.hpp"

namespace ttt::tools {

class ExampleMistakes {
 public:
  void add_fault(const Fault& fault, const Board& board, std::optional<Cell> played);
  void add_puzzle(const Puzzle& puzzle, Cell played);

  /// Looks for the move that threw the game away.
  void add_game(const message::Record& record, Mark own, std::size_t opening_plies, Level opponent);

  /// Faults, then puzzles, then games.
  std::vector<Mistake> chosen() const;

 private:
  std::vector<Mistake> faults_;
  std::map<Theme, std::vector<Mistake>> puzzles_;
  std::map<Level, std::vector<Mistake>> games_;
  std::map<Level, int> analysed_;
};

}  // namespace ttt::tools
