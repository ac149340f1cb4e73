// Reads and writes the tables `classes`, `members` and `rated_games`.
#include "server/store/coursework_tables.hpp"
#include "server/store/tables.hpp"

namespace ttt::server::class_tables {

void write_class(Database& database, const ClassRecord& record) {
  database.run("INSERT INTO classes (id, name, name_key, created_at) VALUES (?,?,?,?)", record.id, record.name.text,
               record.name.key, record.created_at);
}

void erase_class(Database& database, ClassId id) {
  database.run(
      "UPDATE players SET token_hash = x'' "
      "WHERE id IN (SELECT person FROM members WHERE class = ?1 UNION SELECT bot FROM members WHERE class = ?1)",
      id);
  database.run("UPDATE players SET class = ? WHERE class = ?", deleted_class, id);
  for (const AssignmentId each : database.values("SELECT id FROM assignments WHERE class = ?", id))
    coursework_tables::erase_assignment(database, each);
  for (const PlayerId person : database.values("SELECT person FROM members WHERE class = ?", id))
    erase_member(database, person);
  database.run("DELETE FROM rated_games WHERE class = ?", id);
  database.run("UPDATE tournaments SET class = NULL WHERE class = ?", id);
  database.run("DELETE FROM classes WHERE id = ?", id);
}

std::vector<ClassRecord> read_classes(Database& database) {
  std::vector<ClassRecord> all;
  for (Query row = database.query("SELECT * FROM classes"); row.next();)
    all.push_back({.id = row.integer("id"), .name = row.name(), .created_at = row.integer("created_at")});
  return all;
}

void write_member(Database& database, const MemberRecord& member) {
  database.run(
      "REPLACE INTO members (person, bot, class, number, code, person_token, bot_token) VALUES (?,?,?,?,?,?,?)",
      member.person_id, member.bot_id, member.class_id, member.number, member.code, member.person_token,
      member.bot_token);
}

void erase_member(Database& database, PlayerId person) {
  database.run("DELETE FROM drafts WHERE player = ?", person);
  database.run("DELETE FROM members WHERE person = ?", person);
}

std::vector<MemberRecord> read_members(Database& database) {
  std::vector<MemberRecord> all;
  for (Query row = database.query("SELECT * FROM members ORDER BY number"); row.next();) {
    all.push_back({.person_id = row.integer("person"),
                   .bot_id = row.integer("bot"),
                   .class_id = row.integer("class"),
                   .number = row.integer("number"),
                   .code = row.text("code"),
                   .person_token = row.text("person_token"),
                   .bot_token = row.text("bot_token")});
  }
  return all;
}

void write_rated_game(Database& database, const RatedGame& game) {
  const Rules& rules = game.kind.rules;
  database.run(
      "INSERT INTO rated_games (game, ended_at, nought_id, cross_id, result, bots, rows, cols, k, exact, "
      "variant, class) VALUES (?,?,?,?,?, ?,?,?,?,?, ?,?)",
      game.game, game.ended_at, game.players.nought, game.players.cross, game.result, game.kind.bots, rules.rows,
      rules.cols, rules.k, rules.exact, rules.variant, game.class_id);
}

bool correct_rated_game(Database& database, GameId game, Result result) {
  return database.run("UPDATE rated_games SET result = ? WHERE game = ?", result, game) > 0;
}

std::vector<RatedGame> read_rated_games(Database& database, ClassId class_id, std::int64_t after, std::size_t limit) {
  std::vector<RatedGame> games;
  Query row = database.query(
      "SELECT * FROM rated_games INDEXED BY rated_games_by_class WHERE class = ? AND number > ? "
      "ORDER BY number LIMIT ?",
      class_id, after, limit);
  while (row.next()) {
    RatedGame game{{.game = row.integer("game"), .ended_at = row.integer("ended_at")}};
    game.players = {.nought = row.integer("nought_id"), .cross = row.integer("cross_id")};
    game.kind.bots = row.flag("bots");
    const auto variant = from_word<Variant>(row.text("variant"));
    game.kind.rules = {.rows = row.int32("rows"),
                       .cols = row.int32("cols"),
                       .k = row.int32("k"),
                       .exact = row.flag("exact"),
                       .variant = variant.value_or(Variant::plain)};
    game.class_id = row.integer("class");
    game.number = row.integer("number");
    const auto result = from_word<Result>(row.text("result"));
    if (!result || !variant || !game.kind.rules.valid() || game.players.nought == game.players.cross ||
        game.number <= after)
      throw DamagedRecord("game", game.game, "has an impossible result on its ladder");
    game.result = *result;
    games.push_back(game);
  }
  return games;
}

}  // namespace ttt::server::class_tables
