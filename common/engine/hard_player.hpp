// `hard`: proves what it can, and searches for the rest.
#pragma once

#include "common/engine/alpha_beta.hpp"
#include "common/engine/threat_search.hpp"

namespace ttt::engine {

class HardPlayer {
 public:
  /// `shuffled` holds every free cell. Its order decides between equal moves.
  Square choose(Position& position, Budget budget, const std::vector<Square>& shuffled);

 private:
  static constexpr std::size_t table_bytes = std::size_t{4} << 20U;

  bool loses(Position& position, Square square, Budget budget);
  void drop_losing_moves(Position& position, std::vector<Square>& moves, Budget budget, std::uint64_t first_look);
  Square search(Position& position, std::vector<Square> moves, Budget budget);

  ThreatSearch threats_{table_bytes};
  AlphaBeta alpha_beta_{table_bytes};
};

}  // namespace ttt::engine
