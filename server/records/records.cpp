#include "server/records/records.hpp"

namespace ttt::server {

Game game_of(const GameRecord& record) {
  const Terms& terms = record.header.setup.terms;
  Game game(terms.rules, terms.clock, terms.openings);
  for (const Move& move : record.moves) {
    if (game.replay(move)) throw DamagedRecord("game", record.header.id, "breaks the rules");
  }
  if (!record.moves.empty() && std::ssize(record.moves) < terms.openings)
    throw DamagedRecord("game", record.header.id, "has only a part of its opening");
  const auto recorded = record.ending ? std::optional(record.ending->outcome) : std::nullopt;
  const bool decided_on_the_board = recorded && (recorded->reason == Reason::line || recorded->reason == Reason::full);
  if (game.outcome() != (decided_on_the_board ? recorded : std::nullopt))
    throw DamagedRecord("game", record.header.id, "has a result that its moves do not give");
  if (record.ending) game.end(record.ending->outcome, record.ending->took);
  return game;
}

}  // namespace ttt::server
