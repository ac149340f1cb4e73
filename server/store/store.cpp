// A commit appends one row to the journal, however many moves it holds, and touches no index. The journal is applied
// to the `games` table in bulk: when it has grown, before games are read, and when the server starts.
#include "server/store/store.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "common/os/files.hpp"
#include "server/store/apply_journal.hpp"
#include "server/store/checkpointer.hpp"
#include "server/store/coursework_tables.hpp"
#include "server/store/journal.hpp"
#include "server/store/recovery.hpp"
#include "server/store/set_aside.hpp"
#include "server/store/tables.hpp"

namespace ttt::server {
namespace {

/// This is about 800 3x3 games. A larger journal costs less a game to apply, but holds up the next moves for longer.
constexpr std::size_t most_journal_bytes = std::size_t{64} * 1024;
constexpr std::size_t most_journal_games = 1'500;
/// Each player's games are in index pages of their own, which a start and an ending both change.
constexpr std::size_t most_journal_players = 500;

class ReadOnlyArchive final : public Archive {
 public:
  ReadOnlyArchive(Database& writer, std::mutex& reading)
      : database_(writer, SQLite::OPEN_READONLY), reading_(reading) {}

  std::optional<GameRecord> game(GameId id) override { return read(game_table::read, id); }
  std::vector<GameRecord> games(const GameQuery& query) override { return read(game_table::select, query); }
  bool shows_game_to(const Viewer& viewer, GameId id) override { return read(game_table::is_shown_to, viewer, id); }
  bool has_games(const GameQuery& query) override { return read(game_table::any, query); }
  ResultCounts score(const ScoreQuery& query) override { return read(game_table::score, query); }
  std::vector<Meetings> meetings(const ScoreQuery& query) override { return read(game_table::meetings, query); }
  std::vector<message::TournamentHeading> tournament_headings(const Viewer& viewer,
                                                              std::size_t most_finished) override {
    return read(tournament_tables::headings, viewer, most_finished);
  }
  std::optional<Tournament> tournament(TournamentId id) override { return read(tournament_tables::read, id); }
  std::vector<TournamentId> finished_tournaments_of(PlayerId player) override {
    return read(tournament_tables::finished_of, player);
  }
  std::vector<RatedGame> rated_games(ClassId class_id, std::int64_t after, std::size_t limit) override {
    return read(class_tables::read_rated_games, class_id, after, limit);
  }
  PlayerRecord player(PlayerId id) override { return read(player_table::read, id); }
  CourseworkArchive& coursework() override { return *coursework_; }

 private:
  template <class Value, class... Parameters>
  Value read(Value (*function)(Database&, Parameters...), const auto&... arguments) {
    const std::lock_guard lock(reading_);
    return function(database_, arguments...);
  }

  Database database_;
  std::mutex& reading_;
  std::unique_ptr<CourseworkArchive> coursework_ = coursework_tables::open(database_, [this](const auto& work) {
    const std::lock_guard lock(reading_);
    work();
  });
};

class Store final : public Storage {
 public:
  explicit Store(const DataFile& file) : file_(file), database_(file, Database::Role::server) {
    recover(database_);
    if (file.path == DataFile::in_memory) return;
    if (file.fsync) {
      // The last server may have been killed between a write and its sync, and this one may tell of that write.
      database_.sync();
      os::sync_folders_above(file.path);
    }
    checkpointer_.emplace(database_, reading_);
  }

  std::vector<std::string> faults_set_aside() { return set_aside::faults(database_, set_aside::last_item(database_)); }

  void save_player(const PlayerRecord& player) override { write(player_table::write, player); }
  void save_start(const GameHeader& game) override {
    journal::append(batch_, game);
    journalled_games_.insert(game.id);
    journalled_players_.insert({game.players.nought, game.players.cross});
    if (game.setup.is_private && game.setup.room) journalled_private_rooms_.insert(game.setup.room->key);
  }
  void save_move(GameId game, const Move& move) override {
    journal::append(batch_, journal::Moved{game, move});
    journalled_games_.insert(game);
  }
  void save_take_back(GameId game, int plies) override {
    journal::append(batch_, journal::TookBack{game, static_cast<std::size_t>(plies)});
    journalled_games_.insert(game);
  }
  void save_ending(const GameHeader& game, const Ending& ending) override {
    journal::append(batch_, journal::Ended{game.id, ending});
    journalled_games_.insert(game.id);
    journalled_players_.insert({game.players.nought, game.players.cross});
  }

  void save_tournament(const TournamentHeader& tournament) override { write(tournament_tables::write, tournament); }
  void save_roster(const TournamentHeader& tournament) override { write(tournament_tables::write_roster, tournament); }
  void save_entrant(const Tournament& tournament, std::size_t index) override {
    write(tournament_tables::write_entrant, tournament, index);
  }
  void save_pairing(const Tournament& tournament, std::size_t index) override {
    write(tournament_tables::write_pairing, tournament, index);
  }
  void save_leg(TournamentId tournament, LegPlace place, const Leg& leg) override {
    write(tournament_tables::write_leg, tournament, place, leg);
  }
  void delete_tournament(TournamentId id) override {
    update_games_table();
    write(tournament_tables::erase, id);
  }
  void end_former_names(TournamentId tournament) override { write(player_table::end_former_names, tournament); }

  void save_class(const ClassRecord& record) override { write(class_tables::write_class, record); }
  void delete_class(ClassId id) override { write(class_tables::erase_class, id); }
  void save_member(const MemberRecord& member) override { write(class_tables::write_member, member); }
  void delete_member(PlayerId person) override { write(class_tables::erase_member, person); }
  void save_rated_game(const RatedGame& game) override { write(class_tables::write_rated_game, game); }
  bool correct_rated_game(GameId game, Result result) override {
    return write(class_tables::correct_rated_game, game, result);
  }

  CourseworkStorage& coursework() override { return *coursework_; }

  bool commit() override {
    const bool archive_is_behind = std::exchange(archive_wanted_, false) && !journalled_games_.empty();
    if (batch_.empty() && !database_.in_transaction() && !archive_is_behind) return false;
    naming_the_file([&] {
      const bool grown = journal_bytes_ + batch_.size() > most_journal_bytes ||
                         journalled_games_.size() > most_journal_games ||
                         journalled_players_.size() > most_journal_players;
      if (archive_is_behind || grown) empty_journal();
      if (!batch_.empty()) database_.run("INSERT INTO journal (entries) VALUES (?)", Blob{batch_});
      database_.commit();
    });
    journal_bytes_ += batch_.size();
    batch_.clear();
    if (checkpointer_) checkpointer_->after_commit();
    return true;
  }

  std::unique_ptr<Archive> open_archive() override {
    return naming_the_file([&] { return std::make_unique<ReadOnlyArchive>(database_, reading_); });
  }
  void update_archive() override { archive_wanted_ = true; }

  PlayerId last_player_id() override {
    update_games_table();
    return last_id("player", {{"players", "id"}, {"games", "nought_id"}, {"games", "cross_id"}});
  }
  PlayerRecord player(PlayerId id) override { return call(player_table::read, id); }
  std::optional<PlayerRecord> player_with_token(const std::string& token_hash) override {
    return call(player_table::with_token, token_hash);
  }
  std::optional<PlayerId> last_player_named(const std::string& key) override {
    return value("SELECT id FROM players WHERE name_key = ? ORDER BY seen_at DESC, id DESC LIMIT 1", key);
  }
  std::optional<PlayerId> last_player_with_games_named(const std::string& key) override {
    update_games_table();
    return value(
        "SELECT id FROM players AS p WHERE name_key = ? AND bot IS NULL AND (EXISTS (SELECT 1 FROM games WHERE "
        "nought_id = p.id) OR EXISTS (SELECT 1 FROM games WHERE cross_id = p.id)) ORDER BY seen_at DESC, id DESC LIMIT "
        "1",
        key);
  }
  std::vector<std::string> former_name_keys(PlayerId player) override {
    return call(player_table::former_name_keys, player);
  }

  std::optional<PlayerId> built_in_named(const std::string& key) override {
    return value("SELECT id FROM players INDEXED BY built_in_players WHERE name_key = ? AND bot IS NOT NULL", key);
  }

  GameId last_game_id() override {
    update_games_table();
    return last_id("game", {{"games", "id"}, {"rated_games", "game"}});
  }
  bool has_private_games(const std::string& room_key) override {
    return journalled_private_rooms_.contains(room_key) ||
           value("SELECT 1 FROM games INDEXED BY games_by_room WHERE room_key = ? AND private = 1", room_key);
  }
  std::optional<GameRecord> game(GameId id) override {
    update_games_table();
    return game_table::read(database_, id);
  }
  std::vector<GameRecord> games(const GameQuery& query) override { return read_games(game_table::select, query); }
  bool shows_game_to(const Viewer& viewer, GameId id) override {
    return read_games(game_table::is_shown_to, viewer, id);
  }
  bool has_games(const GameQuery& query) override { return read_games(game_table::any, query); }
  ResultCounts score(const ScoreQuery& query) override { return read_games(game_table::score, query); }
  std::vector<Meetings> meetings(const ScoreQuery& query) override { return read_games(game_table::meetings, query); }

  TournamentId last_tournament_id() override {
    return last_id("tournament", {{"tournaments", "id"}, {"entrants", "tournament"}});
  }
  std::optional<TournamentId> tournament_named(const std::string& key) override {
    return value("SELECT id FROM tournaments WHERE name_key = ?", key);
  }
  std::vector<TournamentId> unfinished_tournaments() override { return call(tournament_tables::unfinished); }
  std::vector<message::TournamentHeading> tournament_headings(const Viewer& viewer,
                                                              std::size_t most_finished) override {
    return call(tournament_tables::headings, viewer, most_finished);
  }
  std::optional<Tournament> tournament(TournamentId id) override { return call(tournament_tables::read, id); }
  std::vector<TournamentId> finished_tournaments_of(PlayerId player) override {
    return call(tournament_tables::finished_of, player);
  }

  std::vector<ClassRecord> classes() override { return call(class_tables::read_classes); }
  std::vector<MemberRecord> members() override { return call(class_tables::read_members); }
  std::vector<RatedGame> rated_games(ClassId class_id, std::int64_t after, std::size_t limit) override {
    return call(class_tables::read_rated_games, class_id, after, limit);
  }

 private:
  /// Runs an action, and turns any exception into a DataError.
  template <class Action>
  std::invoke_result_t<Action> naming_the_file(const Action& action) {
    try {
      return action();
    } catch (...) {
      rethrow_for(file_);
    }
  }

  // These three call a function of one of the tables.
  template <class Value, class... Parameters>
  Value call(Value (*function)(Database&, Parameters...), const auto&... arguments) {
    return naming_the_file([&] { return function(database_, arguments...); });
  }

  template <class Value, class... Parameters>
  Value read_games(Value (*function)(Database&, Parameters...), const auto&... arguments) {
    update_games_table();
    return call(function, arguments...);
  }

  template <class Value, class... Parameters>
  Value write(Value (*function)(Database&, Parameters...), const auto&... arguments) {
    naming_the_file([&] { database_.begin(); });
    return call(function, arguments...);
  }

  template <class... Values>
  std::optional<std::int64_t> value(std::string_view sql, const Values&... values) {
    return naming_the_file([&] { return database_.value(sql, values...); });
  }

  /// The highest number that is retired or in any of these indexed columns. A record may be lost and still be named.
  std::int64_t last_id(const std::string& kind, std::initializer_list<std::pair<const char*, const char*>> columns) {
    std::int64_t last = value("SELECT " + kind + " FROM last_ids").value_or(0);
    for (const auto& [table, column] : columns) {
      const std::string select = fmt::format("SELECT max({1}) FROM {0} WHERE {1} < ?", table, column);
      last = std::max(last, value(select, set_aside::impossible_id).value_or(0));
    }
    return last;
  }

  void update_games_table() {
    if (!journalled_games_.empty()) naming_the_file([&] { empty_journal(); });
  }

  void empty_journal() {
    apply_journal(database_, batch_);
    batch_.clear();
    journal_bytes_ = 0;
    journalled_games_.clear();
    journalled_players_.clear();
    journalled_private_rooms_.clear();
  }

  DataFile file_;
  Database database_;
  std::unique_ptr<CourseworkStorage> coursework_ =
      coursework_tables::open(database_, [this](const auto& work) { naming_the_file(work); });
  std::mutex reading_;
  std::optional<Checkpointer> checkpointer_;
  std::string batch_;  ///< Journal entries since the last commit.
  std::size_t journal_bytes_ = 0;
  std::unordered_set<GameId> journalled_games_;
  std::unordered_set<PlayerId> journalled_players_;
  std::unordered_set<std::string> journalled_private_rooms_;
  bool archive_wanted_ = false;
};

}  // namespace

std::unique_ptr<Storage> open_store(const DataFile& file, const std::function<void(const std::string&)>& report) {
  try {
    auto store = std::make_unique<Store>(file);
    if (report) std::ranges::for_each(store->faults_set_aside(), report);
    return store;
  } catch (...) {
    rethrow_for(file);
  }
}

}  // namespace ttt::server
