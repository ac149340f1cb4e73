// Reads of what is stored. Each goes through an index, and throws DamagedRecord if what it finds makes no sense.
#pragma once

#include "server/records/coursework.hpp"

namespace ttt::server {

class Archive {
 public:
  virtual ~Archive() = default;

  virtual std::optional<GameRecord> game(GameId id) = 0;
  /// False for a game of a class or a roster that the viewer is not on. It does not ask whether the game is private.
  virtual bool shows_game_to(const Viewer& viewer, GameId id) = 0;
  virtual std::vector<GameRecord> games(const GameQuery& query) = 0;
  /// Whether `games` would find any. It reads none, so a damaged game spoils only the page that it is on.
  virtual bool has_games(const GameQuery& query) = 0;
  /// It reads every game of `query.player`.
  virtual ResultCounts score(const ScoreQuery& query) = 0;
  /// It reads the same games as `score`. An opponent and a board may have several entries.
  virtual std::vector<Meetings> meetings(const ScoreQuery& query) = 0;
  /// Every unfinished tournament and the latest `most_finished` others that are listed for the viewer, newest first.
  virtual std::vector<message::TournamentHeading> tournament_headings(const Viewer& viewer,
                                                                      std::size_t most_finished) = 0;
  virtual std::optional<Tournament> tournament(TournamentId id) = 0;
  virtual std::vector<TournamentId> finished_tournaments_of(PlayerId player) = 0;
  /// Up to `limit` of those whose `number` is above `after`, in order.
  virtual std::vector<RatedGame> rated_games(ClassId class_id, std::int64_t after, std::size_t limit) = 0;
  virtual PlayerRecord player(PlayerId id) = 0;

  virtual CourseworkArchive& coursework() = 0;
};

}  // namespace ttt::server
