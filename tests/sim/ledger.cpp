#include "tests/sim/ledger.hpp"

namespace ttt::test {
namespace {

std::vector<server::Tournament> tournaments_in(server::Storage& storage) {
  std::vector<server::Tournament> all;
  for (server::TournamentId id = 1; id <= storage.last_tournament_id(); ++id) {
    if (auto tournament = storage.tournament(id)) all.push_back(std::move(*tournament));
  }
  return all;
}

std::map<GameId, server::Leg> legs_in(server::Storage& storage) {
  std::map<GameId, server::Leg> books;
  for (const server::Tournament& tournament : tournaments_in(storage)) {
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

void Ledger::deleting(server::Storage& storage, server::TournamentId id) {
  const auto tournament = storage.tournament(id);
  if (!tournament) return;  // Two asked at once.
  insist(deletions_sent_.contains(tournament->name.text), "a tournament was deleted unasked");
  std::set<GameId>& games = uncommitted_deletions_[id];
  for (const server::GameRecord& record : storage.games({.with_private = true, .limit = 1'000'000})) {
    if (record.header.setup.tournament == id) games.insert(record.header.id);
  }
}

void Ledger::committed() {
  for (auto& [id, games] : std::exchange(uncommitted_deletions_, {})) {
    deleted_tournaments_.insert(id);
    deleted_games_.merge(games);
  }
}

void Ledger::restarted(server::Storage& storage) {
  std::erase_if(uncommitted_deletions_, [&](const auto& deletion) { return storage.tournament(deletion.first); });
  // A game that began in the lost commit was never stored, so its number is still free.
  const GameId last = storage.last_game_id();
  for (auto& [id, games] : uncommitted_deletions_) games.erase(games.upper_bound(last), games.end());
  committed();
}

bool Ledger::may_be_deleted(GameId game) const {
  return deleted_games_.contains(game) ||
         std::ranges::any_of(uncommitted_deletions_, [&](const auto& each) { return each.second.contains(game); });
}

void Ledger::stored_entrant(const server::Tournament& tournament, std::size_t index) {
  const server::Entrant& entrant = tournament.entrants[index];
  const std::pair key{tournament.id, entrant.player};
  if (!entrant.removed && !removed_.contains(key)) return;
  if (std::exchange(removed_[key], entrant.removed) && !entrant.removed) ++readmissions_;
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
  for (const server::Tournament& tournament : tournaments_in(storage)) {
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

// Leaving is losing, unless both have gone or the teacher removed the loser.
bool Ledger::may_be_unrated(const server::GameRecord& record) const {
  const Outcome outcome = record.ending.value().outcome;
  const Mark won = winner(outcome.result);
  if (won == EMPTY) return false;
  const auto was_present = [&](Mark mark) { return present_at_end_.contains({record.header.id, mark}); };
  if (outcome.reason == Reason::time) return !was_present(won) && !was_present(other(won));
  return outcome.reason == Reason::abandoned &&
         (!was_present(won) || removed_.contains({record.header.setup.tournament, record.header.players[other(won)]}));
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
    const auto leg = legs.find(id);
    const bool is_corrected = leg != legs.end() && leg->second.corrected;
    const bool was_played_again = record.header.setup.tournament != 0 && leg == legs.end();
    Result right = is_corrected ? leg->second.result.value() : record.ending.value().outcome.result;
    if (record.had_take_back || !game_of(record).both_have_moved() || was_played_again) right = Result::aborted;
    insist(counted_as == right || (counted_as == Result::aborted && !is_corrected && may_be_unrated(record)),
           "a ladder has the wrong result for game " + std::to_string(id));
    count += counted_as != Result::aborted ? 1U : 0U;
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
    insist(!deleted_games_.contains(id), "a deleted game is back, or its number was used again: " + std::to_string(id));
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
  for (const auto& [position, board] : boards_)
    insist(deleted_games_.contains(position.first) || boards[position] == board, "a position that was told is lost");
  for (const auto& [id, result] : results_)
    insist(deleted_games_.contains(id) || results[id] == result, "a result that was told is lost");
  for (server::TournamentId id = 1; id <= storage.last_tournament_id(); ++id)
    insist(deleted_tournaments_.contains(id) || storage.tournament(id), "a tournament is lost");
}

}  // namespace ttt::test
