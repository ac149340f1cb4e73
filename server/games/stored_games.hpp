// Reads stored games, and shows each reader only what they may see. A function that takes an archive runs as a job.
#pragma once

#include "common/protocol/report.hpp"
#include "server/records/archive.hpp"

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

/// The game that a `watch`, a `replay` or an `analyse` asks for.
Checked<GameTarget> target_of(const request::Target& asked, const Viewer& asker);

/// A page of `query.limit` games. Their moves are not checked, which for long games would be slow.
message::Games list_games(Archive& archive, GameQuery query, bool with_boards);

/// The moves of the game that it returns are legal.
Checked<GameRecord> find_game(Archive& archive, const GameTarget& target);

Checked<ResultCounts> count_results(Archive& archive, const ScoreQuery& query);

/// As `reader` may see them. The name of a room is the key to its private games, so a public game that shares such a
/// room does not give it away.
GameLabels labels_of(const GameRecord& record, const GameTarget& reader);

Error no_such_game();

}  // namespace ttt::server
