#include "tests/sim/ledger.hpp"

namespace ttt::test {

void Ledger::told(const Json& state) {
  const auto board = state["board"].get<std::vector<std::string>>();
  const GameId game = state["game"];
  insist(boards_.try_emplace({game, state["ply"].get<int>()}, board).first->second == board,
         "two boards for one ply: " + state.dump());
  if (!state["result"].is_null()) {
    const std::string result = state["result"];
    insist(results_.try_emplace(game, result).first->second == result, "two results: " + state.dump());
  }
  for (const Json& time : state.value("time_ms", Json::object()))
    insist(time >= 0, "a negative clock: " + state.dump());
}

void Ledger::check_against(server::Storage& storage) const {
  std::map<std::pair<GameId, int>, std::vector<std::string>> boards;
  std::map<GameId, std::string> results;
  for (const server::GameRecord& record : storage.games({.with_private = true, .limit = 1'000'000})) {
    const GameId id = record.header.id;
    Game game(record.header.setup.terms.rules, {});
    boards[{id, 0}] = game.board().rows();
    for (const Move& move : record.moves) {
      insist(sent_.contains({id, game.board().ply(), move.cell.row, move.cell.col}),
             "a move that nobody sent in game " + std::to_string(id));
      insist(!game.replay(move), "an illegal move in game " + std::to_string(id));
      boards[{id, game.board().ply()}] = game.board().rows();
    }
    if (record.ending) results[id] = word(record.ending->outcome.result);
  }
  insist(std::ranges::includes(boards, boards_), "a position that was told is lost");
  insist(std::ranges::includes(results, results_), "a result that was told is lost");
}

}  // namespace ttt::test
