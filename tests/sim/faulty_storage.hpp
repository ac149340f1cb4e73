// The real store, with commits that fail on demand and bugs that the simulation must catch.
#pragma once

#include "server/store/store.hpp"
#include "tests/sim/ledger.hpp"
#include "tests/sim/pace_check.hpp"
#include "tests/sim/pause_check.hpp"
#include "tests/sim/world.hpp"
#include "tests/support/mock_disk.hpp"

namespace ttt::test {

class FaultyStorage final : public server::Storage {
 public:
  struct CommitFailed : std::exception {};
  enum class Fault : std::uint8_t { none, before_the_write, before_the_sync, after_the_write };

  FaultyStorage(const std::string& path, MockDisk& disk, Ledger& ledger, PaceCheck& pace, PauseCheck& pause,
                PlantedBug bug)
      : real_(server::open_store({path, bug != PlantedBug::tell_before_syncing},
                                 [](const std::string& fault) { insist(false, "a sound file was mended: " + fault); })),
        disk_(disk),
        ledger_(ledger),
        pace_(pace),
        pause_(pause),
        bug_(bug) {}

  Fault next_commit = Fault::none;

  bool commit() override {
    if (next_commit == Fault::before_the_write) throw CommitFailed();
    if (next_commit == Fault::before_the_sync) disk_.stop_at_sync();
    const bool kept = (bug_ != PlantedBug::tell_before_storing || ++commits_ % 8 == 0) && real_->commit();
    if (next_commit != Fault::none) throw CommitFailed();
    return kept;
  }

  void save_start(const server::GameHeader& game) override {
    real_->save_start(game);
    pace_.started(game);
  }

  void save_move(GameId game, const Move& move) override {
    real_->save_move(game, move);
    if (bug_ == PlantedBug::store_moves_twice) real_->save_move(game, move);
    pace_.moved(game);
  }

  server::CourseworkStorage& coursework() override { return real_->coursework(); }
  void save_player(const server::PlayerRecord& player) override { real_->save_player(player); }
  void save_take_back(GameId game, int plies) override { real_->save_take_back(game, plies); }
  server::ResultCounts score(const server::ScoreQuery& query) override { return real_->score(query); }
  std::vector<server::Meetings> meetings(const server::ScoreQuery& query) override { return real_->meetings(query); }
  void save_ending(const server::GameHeader& game, const server::Ending& ending) override {
    pause_.ended(game, ending);
    real_->save_ending(game, ending);
  }
  void save_tournament(const server::TournamentHeader& tournament) override {
    pause_.stored(tournament);
    real_->save_tournament(tournament);
  }
  void save_entrant(const server::Tournament& tournament, std::size_t index) override {
    ledger_.stored_entrant(tournament, index);
    real_->save_entrant(tournament, index);
  }
  void save_pairing(const server::Tournament& tournament, std::size_t index) override {
    real_->save_pairing(tournament, index);
  }
  void save_leg(server::TournamentId tournament, server::LegPlace place, const server::Leg& leg) override {
    real_->save_leg(tournament, place, leg);
  }
  void save_roster(const server::TournamentHeader& tournament) override { real_->save_roster(tournament); }
  void end_former_names(server::TournamentId tournament) override { real_->end_former_names(tournament); }
  void save_class(const server::ClassRecord& record) override { real_->save_class(record); }
  void delete_class(server::ClassId id) override { real_->delete_class(id); }
  void save_member(const server::MemberRecord& member) override { real_->save_member(member); }
  void delete_member(server::PlayerId person) override { real_->delete_member(person); }
  void save_rated_game(const server::RatedGame& game) override {
    if (bug_ != PlantedBug::lose_a_rated_game || game.game % 4 != 0) real_->save_rated_game(game);
  }
  bool correct_rated_game(GameId game, Result result) override { return real_->correct_rated_game(game, result); }
  std::vector<server::ClassRecord> classes() override { return real_->classes(); }
  std::vector<server::MemberRecord> members() override { return real_->members(); }
  std::vector<server::RatedGame> rated_games(server::ClassId id, std::int64_t after, std::size_t limit) override {
    return real_->rated_games(id, after, limit);
  }
  std::vector<server::TournamentId> finished_tournaments_of(server::PlayerId player) override {
    return real_->finished_tournaments_of(player);
  }
  std::optional<server::PlayerId> last_player_with_games_named(const std::string& key) override {
    return real_->last_player_with_games_named(key);
  }
  std::unique_ptr<server::Archive> open_archive() override { return real_->open_archive(); }
  void update_archive() override {
    if (bug_ != PlantedBug::read_stale_history) real_->update_archive();
  }
  std::vector<std::string> former_name_keys(server::PlayerId id) override { return real_->former_name_keys(id); }
  std::optional<server::PlayerId> built_in_named(const std::string& key) override { return real_->built_in_named(key); }
  bool has_private_games(const std::string& room) override { return real_->has_private_games(room); }
  bool has_games(const server::GameQuery& query) override { return real_->has_games(query); }
  server::TournamentId last_tournament_id() override { return real_->last_tournament_id(); }
  std::vector<server::TournamentId> unfinished_tournaments() override { return real_->unfinished_tournaments(); }
  std::vector<message::TournamentHeading> tournament_headings(const server::Viewer& viewer,
                                                              std::size_t most_finished) override {
    return real_->tournament_headings(viewer, most_finished);
  }
  bool shows_game_to(const server::Viewer& viewer, GameId id) override { return real_->shows_game_to(viewer, id); }
  void delete_tournament(server::TournamentId id) override {
    ledger_.deleting(*real_, id);
    real_->delete_tournament(id);
  }
  std::optional<server::TournamentId> tournament_named(const std::string& key) override {
    return real_->tournament_named(key);
  }
  std::optional<server::Tournament> tournament(server::TournamentId id) override { return real_->tournament(id); }
  server::PlayerId last_player_id() override { return real_->last_player_id(); }
  server::PlayerRecord player(server::PlayerId id) override { return real_->player(id); }
  std::optional<server::PlayerRecord> player_with_token(const std::string& hash) override {
    return real_->player_with_token(hash);
  }
  std::optional<server::PlayerId> last_player_named(const std::string& key) override {
    return real_->last_player_named(key);
  }
  GameId last_game_id() override { return real_->last_game_id(); }
  std::optional<server::GameRecord> game(GameId id) override { return real_->game(id); }
  std::vector<server::GameRecord> games(const server::GameQuery& query) override { return real_->games(query); }

 private:
  std::unique_ptr<server::Storage> real_;
  MockDisk& disk_;
  Ledger& ledger_;
  PaceCheck& pace_;
  PauseCheck& pause_;
  PlantedBug bug_;
  int commits_ = 0;
};

}  // namespace ttt::test
