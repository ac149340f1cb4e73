// Answers questions about stored games, finished tournaments and ladders. One worker thread owns it, away from the
// hub's.
#pragma once

#include <list>
#include <memory>

#include "common/protocol/report.hpp"
#include "server/ladders/ladder_cache.hpp"
#include "server/tournaments/standings.hpp"

namespace ttt::server {

/// The game that a request points at, and who is asking.
struct GameTarget {
  std::optional<GameId> game;
  std::optional<Name> room;
  Viewer asker;

  /// A private game is for its players, and for whoever gives its room. Its class or roster may hide it too.
  bool may_see(const GameHeader& header) const;
  bool knows_room_of(const GameHeader& header) const;
};

/// `edition` changes whenever any finished tournament may have, so what was kept under an older one is not used.
struct TournamentKey {
  TournamentId id = 0;
  std::uint64_t edition = 0;
  bool operator==(const TournamentKey&) const = default;
};

struct FinishedTournament {
  Tournament tournament;
  std::vector<Row> rows;
};

/// Each call throws std::runtime_error, which names the record, if the archive cannot be read.
class History {
 public:
  explicit History(std::unique_ptr<Archive> archive) : archive_(std::move(archive)) {}

  /// A page of `query.limit` games. Its moves are not checked, which for long games would be slow.
  message::Games list(GameQuery query);

  /// Its moves are legal.
  Checked<GameRecord> find(const GameTarget& target);

  Checked<ResultCounts> score(const ScoreQuery& query);

  message::Tournaments tournaments(const Viewer& viewer);

  /// Null if it has been pruned. Good until the next call.
  const FinishedTournament* finished_tournament(TournamentKey key);
  std::vector<TournamentId> finished_tournaments_of(PlayerId player) {
    return archive_->finished_tournaments_of(player);
  }

  /// Good until the next call.
  const ClassLadders& ladders(LaddersKey key);

  std::string name_of(PlayerId player) { return archive_->player(player).name.text; }

 private:
  std::unique_ptr<Archive> archive_;
  std::list<std::pair<TournamentKey, FinishedTournament>> kept_;  ///< The last used comes first.
  std::list<ClassLadders> kept_ladders_;                          ///< The same.
};

/// As `reader` may see them. The name of a room is the key to its private games, so a public game that shares such a
/// room does not give it away.
GameLabels labels_of(const GameRecord& record, const GameTarget& reader);

/// The answer to a request that met `error`.
Error damaged(const std::runtime_error& error);
Error no_such_game();
Error no_such_tournament();
/// `thing` is such as "game".
Error not_for_outsiders(std::string_view thing);

}  // namespace ttt::server
