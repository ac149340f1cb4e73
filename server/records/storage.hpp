// What the hub needs from a store. A call that throws anything but DamagedRecord means that the store has failed; the
// hub must then be thrown away.
#pragma once

#include <memory>

#include "server/records/archive.hpp"

namespace ttt::server {

/// Its own reads see every write, committed or not.
class Storage : public Archive {
 public:
  // Writes are kept all together or not at all, by the next commit.
  virtual void save_player(const PlayerRecord& player) = 0;
  virtual void save_start(const GameHeader& game) = 0;
  virtual void save_move(GameId game, const Move& move) = 0;
  virtual void save_take_back(GameId game, int plies) = 0;
  virtual void save_ending(const GameHeader& game, const Ending& ending) = 0;
  virtual void save_tournament(const TournamentHeader& tournament) = 0;
  virtual void save_roster(const TournamentHeader& tournament) = 0;
  virtual void save_entrant(const Tournament& tournament, std::size_t index) = 0;
  virtual void save_pairing(const Tournament& tournament, std::size_t index) = 0;
  virtual void save_leg(TournamentId tournament, LegPlace place, const Leg& leg) = 0;
  /// With its games, which leave their ladders too. None of them may be running.
  virtual void delete_tournament(TournamentId id) = 0;
  /// Sets each entrant's `first_key` to that of their present name.
  virtual void end_former_names(TournamentId tournament) = 0;
  virtual void save_class(const ClassRecord& record) = 0;
  /// With its rated games. It must have no members.
  virtual void delete_class(ClassId id) = 0;
  virtual void save_member(const MemberRecord& member) = 0;
  virtual void delete_member(PlayerId person) = 0;
  virtual void save_rated_game(const RatedGame& game) = 0;
  /// False if it is no rated game.
  virtual bool correct_rated_game(GameId game, Result result) = 0;
  CourseworkStorage& coursework() override = 0;

  /// Returns whether there was anything to keep.
  virtual bool commit() = 0;

  /// A read-only view for another thread. It must not outlive the storage.
  virtual std::unique_ptr<Archive> open_archive() = 0;
  /// After the next commit, such a view will see every write so far. Without this, its games may be behind.
  virtual void update_archive() = 0;

  // Each of these looks up one row, so it is quick enough for the hub's thread.
  virtual PlayerId last_player_id() = 0;
  virtual std::optional<PlayerRecord> player_with_token(const std::string& token_hash) = 0;
  virtual std::optional<PlayerId> last_player_named(const std::string& key) = 0;
  virtual std::optional<PlayerId> last_player_with_games_named(const std::string& key) = 0;
  virtual std::vector<std::string> former_name_keys(PlayerId player) = 0;
  virtual std::optional<PlayerId> built_in_named(const std::string& key) = 0;
  virtual GameId last_game_id() = 0;
  virtual bool has_private_games(const std::string& room_key) = 0;
  virtual TournamentId last_tournament_id() = 0;
  virtual std::optional<TournamentId> tournament_named(const std::string& key) = 0;

  virtual std::vector<TournamentId> unfinished_tournaments() = 0;
  virtual std::vector<ClassRecord> classes() = 0;
  /// Of every class, in the order of their numbers.
  virtual std::vector<MemberRecord> members() = 0;
};

}  // namespace ttt::server
