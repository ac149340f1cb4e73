// Analyses a game on this computer, as a server does when it is asked to.
#pragma once

#include <algorithm>

#include "common/os/interrupts.hpp"
#include "common/protocol/messages.hpp"
#include "engine/analysis.hpp"

namespace ttt::commands {

/// It may take a few seconds. The record's moves must be legal.
inline message::Analysis analysis_of(const message::Record& record) {
  constexpr std::uint64_t positions_to_search = 1'500'000;
  std::vector<Move> moves;
  moves.reserve(record.moves.size());
  for (const Cell cell : record.moves) moves.push_back({cell});
  engine::Engine engine(0);
  const engine::Analysis found =
      engine::analyse(engine, record.rules, moves, {.positions = positions_to_search, .stop = os::interrupted},
                      std::max(record.openings.value_or(0), 0));

  message::Analysis analysis{.game = record.game, .complete = found.complete, .advantage = found.advantage};
  for (const engine::Mistake& each : found.mistakes)
    analysis.mistakes.push_back({each.ply, each.better, each.missed_win, each.proven, each.lost_from});
  return analysis;
}

}  // namespace ttt::commands
