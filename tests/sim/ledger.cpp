#include "tests/sim/ledger.hpp"

namespace ttt::test {
namespace {

std::map<GameId, server::Leg> legs_in(server::Storage& storage) {
  std::map<GameId, server::Leg> books;
  for (server::TournamentId id = 1; id <= storage.last_tournament_id(); ++id) {
    const server::Tournament tournament = storage.tournament(id).value();
    for (const server::Pairing& pairing : tournament.pairings) {
      for (const server::Leg& leg : pairing.legs)
        insist(leg.game == 0 || books.emplace(leg.game, leg).second, "a game is counted twice");
    }
  }
  return books;
}

}  // namespace

void Ledger::told(const Json& state) {
  const auto board = state["board"].get<std::vector<std::string>>();
  const GameId game = state["game"];
  const bool only_grows = state.contains("tournament") || !may_have_take_backs(game);
  insist(!only_grows || boards_.try_emplace({game, state["ply"].get<int>()}, board).first->second == board,
         "two boards for one ply: " + state.dump());
  if (!state["result"].is_null()) {
    const std::string result = state["result"];
    insist(results_.try_emplace(game, result).first->second == result, "two results: " + state.dump());
  }
  for (const Json& time : state.value("time_ms", Json::object()))
    insist(time >= 0, "a negative clock: " + state.dump());
}

std::size_t Ledger::check_openings(server::Storage& storage) {
  std::size_t count = 0;
  const auto compare = [&](GameId first, GameId second) {
    const std::vector<Cell> opening = game_of(storage.game(first).value()).opening();
    if (opening.empty()) return;
    insist(game_of(storage.game(second).value()).opening() == opening,
           "game " + std::to_string(second) + " has another opening than its twin");
    ++count;
  };
  for (server::TournamentId id = 1; id <= storage.last_tournament_id(); ++id) {
    const server::Tournament tournament = storage.tournament(id).value();
    for (const server::Pairing& pairing : tournament.pairings) {
      const auto& legs = pairing.legs;
      if (tournament.terms.games == 2 && legs.size() >= 2 && legs[0].game != 0 && legs[1].game != 0)
        compare(std::min(legs[0].game, legs[1].game), std::max(legs[0].game, legs[1].game));
    }
  }
  return count;
}

std::size_t Ledger::check_tournaments(server::Storage& storage) const {
  const std::map<GameId, server::Leg> books = legs_in(storage);
  std::size_t uncounted = 0;
  std::size_t counted = 0;
  for (const server::GameRecord& record : storage.games({.with_private = true, .limit = 1'000'000})) {
    const auto leg = books.find(record.header.id);
    if (leg == books.end()) {
      const bool cancelled = record.ending && record.ending->outcome.reason == Reason::cancelled;
      uncounted += record.header.setup.tournament != 0 && !cancelled ? 1U : 0U;
      continue;
    }
    const auto result = record.ending ? std::optional(record.ending->outcome.result) : std::nullopt;
    insist(leg->second.corrected || leg->second.result == result,
           "a tournament has the wrong result for game " + std::to_string(leg->first));
    ++counted;
  }
  insist(counted == books.size() && uncounted <= replays_, "a tournament's game is lost");
  return counted;
}

std::size_t Ledger::check_rated_games(server::Storage& storage) const {
  std::map<GameId, Result> rated;
  for (const server::ClassRecord& each : storage.classes()) {
    for (const server::RatedGame& game : storage.rated_games(each.id, 0, 1'000'000)) rated[game.game] = game.result;
  }
  const std::map<GameId, server::Leg> legs = legs_in(storage);
  std::size_t count = 0;
  for (const auto& record : storage.games({.finished = true, .with_private = true, .limit = 1'000'000})) {
    const GameId id = record.header.id;
    const auto found = rated.extract(id);
    const auto [nought, cross] = record.header.players;
    if (!found && !(lasting_members_.contains(nought) && lasting_members_.contains(cross))) continue;
    const Result counted_as = found ? found.mapped() : Result::aborted;
    const Outcome outcome = record.ending.value().outcome;
    Result right = outcome.reason == Reason::abandoned || record.had_take_back ? Result::aborted : outcome.result;
    if (record.header.setup.tournament != 0) {
      right = legs.contains(id) && !legs.at(id).forfeit ? legs.at(id).result.value() : Result::aborted;
    } else if (outcome.reason == Reason::time && !game_of(record).both_have_moved()) {
      continue;  // It depends on whether the loser was connected, which is not stored.
    }
    insist(counted_as == right, "a ladder has the wrong result for game " + std::to_string(id));
    count += right != Result::aborted ? 1U : 0U;
  }
  insist(rated.empty(), "a ladder has a game that is not over");
  return count;
}

void Ledger::check_against(server::Storage& storage) const {
  check_tournaments(storage);
  check_rated_games(storage);
  std::map<std::pair<GameId, int>, std::vector<std::string>> boards;
  std::map<GameId, std::string> results;
  for (const server::GameRecord& record : storage.games({.with_private = true, .limit = 1'000'000})) {
    const GameId id = record.header.id;
    Game game(record.header.setup.terms.rules, {});
    boards[{id, 0}] = game.board().rows();
    for (const Move& move : record.moves) {
      insist(game.board().ply() < record.header.setup.terms.openings ||
                 sent_.contains({id, game.board().ply(), move.cell.row, move.cell.col}),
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
