// Reads and writes the tables `players` and `former_names`.
#include "server/store/tables.hpp"

namespace ttt::server::player_table {
namespace {

std::optional<PlayerRecord> player_in(Query&& row) {
  if (!row.next()) return std::nullopt;
  return PlayerRecord{.id = row.integer("id"),
                      .name = row.name(),
                      .token_hash = row.text("token_hash"),
                      .seen_at = row.integer("seen_at"),
                      .missed_game = row.integer_or_null("missed_game"),
                      .bot = from_word<Level>(row.text("bot")),
                      .missed_tournament = row.integer_or_null("missed_tournament"),
                      .first_key = row.text("first_key"),
                      .class_id = row.integer("class")};
}

}  // namespace

void write(Database& database, const PlayerRecord& player) {
  // If only these columns have changed, an update is enough, and it touches no index.
  if (database.run("UPDATE players SET missed_game = ?, missed_tournament = ?, first_key = ?, class = ? "
                   "WHERE id = ? AND name = ? AND token_hash = ? AND seen_at = ?",
                   player.missed_game, player.missed_tournament, player.first_key, player.class_id, player.id,
                   player.name.text, Blob{player.token_hash}, player.seen_at) > 0) {
    return;
  }
  database.run(
      "INSERT OR IGNORE INTO former_names (player, name_key) SELECT id, name_key FROM players WHERE id = ? AND "
      "name_key != ?",
      player.id, player.name.key);
  database.run(
      "REPLACE INTO players (id, name, name_key, token_hash, seen_at, missed_game, bot, missed_tournament, "
      "first_key, class) VALUES (?,?,?,?,?,?,?,?,?,?)",
      player.id, player.name.text, player.name.key, Blob{player.token_hash}, player.seen_at, player.missed_game,
      player.bot, player.missed_tournament, player.first_key, player.class_id);
}

void end_former_names(Database& database, TournamentId tournament) {
  database.run(
      "UPDATE players SET first_key = name_key "
      "WHERE id IN (SELECT player FROM entrants WHERE tournament = ?) AND first_key != name_key AND bot IS NULL",
      tournament);
}

std::vector<std::string> former_name_keys(Database& database, PlayerId id) {
  return database.texts("SELECT name_key FROM former_names WHERE player = ?", id);
}

PlayerRecord read(Database& database, PlayerId id) {
  auto found = player_in(database.query("SELECT * FROM players WHERE id = ?", id));
  if (!found) throw DamagedRecord("player", id, "is missing");
  return std::move(*found);
}

std::optional<PlayerRecord> with_token(Database& database, const std::string& token_hash) {
  return player_in(database.query("SELECT * FROM players WHERE token_hash = ?", Blob{token_hash}));
}

}  // namespace ttt::server::player_table
