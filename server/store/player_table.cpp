#include "server/store/player_table.hpp"

namespace ttt::server::player_table {
namespace {

const std::string columns =
    "id, name, name_key, token_hash, seen_at, missed_game, bot, missed_tournament, first_key, class";

std::optional<PlayerRecord> player_in(Query&& row) {
  if (!row.next()) return std::nullopt;
  return PlayerRecord{row.integer(),
                      {row.text(), row.text()},
                      row.text(),
                      row.integer(),
                      row.integer_or_null(),
                      from_word<Level>(row.text()),
                      row.integer_or_null(),
                      row.text(),
                      row.integer()};
}

}  // namespace

void write(Database& database, const PlayerRecord& player) {
  // Apart from the rest, so that a change to them alone touches no index.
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
  database.run("REPLACE INTO players (" + columns + ") VALUES (?,?,?,?,?,?,?,?,?,?)", player.id, player.name.text,
               player.name.key, Blob{player.token_hash}, player.seen_at, player.missed_game, player.bot,
               player.missed_tournament, player.first_key, player.class_id);
}

void end_former_names(Database& database, TournamentId tournament) {
  database.run(
      "UPDATE players SET first_key = name_key "
      "WHERE id IN (SELECT player FROM entrants WHERE tournament = ?) AND first_key != name_key AND bot IS NULL",
      tournament);
}

std::vector<std::string> former_name_keys(Database& database, PlayerId id) {
  std::vector<std::string> keys;
  for (Query row = database.query("SELECT name_key FROM former_names WHERE player = ?", id); row.next();)
    keys.push_back(row.text());
  return keys;
}

PlayerRecord read(Database& database, PlayerId id) {
  auto found = player_in(database.query("SELECT " + columns + " FROM players WHERE id = ?", id));
  if (!found) throw DamagedRecord("player", id, "is missing");
  return std::move(*found);
}

std::optional<PlayerRecord> with_token(Database& database, const std::string& token_hash) {
  return player_in(database.query("SELECT " + columns + " FROM players WHERE token_hash = ?", Blob{token_hash}));
}

}  // namespace ttt::server::player_table
