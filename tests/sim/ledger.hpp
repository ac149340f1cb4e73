// All that any simulated client was told, and the checks that hold between that and the store.
#pragma once

#include <map>
#include <set>
#include <stdexcept>

#include "server/records/storage.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

struct Violation : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void insist(bool holds, const std::string& otherwise) {
  if (!holds) throw Violation(otherwise);
}

class Ledger {
 public:
  /// Few games do, since their positions cannot be checked by ply.
  static bool may_have_take_backs(GameId game) { return game % 5 == 0; }

  void sent_move(const Json& move) { sent_.emplace(move["game"], move["ply"], move["row"], move["col"]); }
  void told(const Json& state);

  /// A player was sent a game's last state as it ended, and so had not gone.
  void note_present_at_end(GameId game, Mark mark) { present_at_end_.emplace(game, mark); }

  void sent_deletion(const std::string& tournament) { deletions_sent_.insert(tournament); }
  /// The hub is about to delete a tournament. Its games are gone once that is committed, and no others are.
  void deleting(server::Storage& storage, server::TournamentId id);
  void committed();
  /// The last commit may or may not have been stored.
  void restarted(server::Storage& storage);
  bool may_be_deleted(GameId game) const;

  void stored_entrant(const server::Tournament& tournament, std::size_t index);

  /// Nothing that was told is lost or changed, and nothing is stored that was not sent.
  void check_against(server::Storage& storage) const;

  /// Each game of a tournament is in its books exactly once, with its result. Returns how many there are.
  std::size_t check_tournaments(server::Storage& storage) const;

  /// Each game between members is on a ladder, with the result that it counts as. Returns how many are rated.
  std::size_t check_rated_games(server::Storage& storage) const;

  /// A player who is a member of the first class from beginning to end.
  void note_lasting_member(server::PlayerId player) { lasting_members_.insert(player); }

  /// A teacher asked for a game to be played again or for a player to be readmitted, which takes the first playing out
  /// of the books.
  void note_replay() { ++replays_; }

  /// The two games of a pairing have the same opening. Returns how many such pairings there are.
  static std::size_t check_openings(server::Storage& storage);

  std::size_t positions() const { return boards_.size(); }
  std::size_t deleted_games() const { return deleted_games_.size(); }
  std::size_t readmissions() const { return readmissions_; }

 private:
  bool may_be_unrated(const server::GameRecord& record) const;

  std::map<std::pair<GameId, int>, std::vector<std::string>> boards_;
  std::map<GameId, std::string> results_;
  std::set<server::PlayerId> lasting_members_;
  std::size_t replays_ = 0;
  std::set<std::pair<GameId, Mark>> present_at_end_;
  std::set<std::string> deletions_sent_;
  std::map<server::TournamentId, std::set<GameId>> uncommitted_deletions_;
  std::set<server::TournamentId> deleted_tournaments_;
  std::set<GameId> deleted_games_;
  /// Whether each entrant who was ever removed still is.
  std::map<std::pair<server::TournamentId, server::PlayerId>, bool> removed_;
  std::size_t readmissions_ = 0;
  std::set<std::tuple<GameId, int, int, int>> sent_;
};

}  // namespace ttt::test
