// Reads and writes the `games` table.
#include <fmt/core.h>

#include <limits>

#include "server/store/journal.hpp"
#include "server/store/tables.hpp"
#include "server/store/terms_columns.hpp"

namespace ttt::server::game_table {
namespace {

using Text = std::optional<std::string_view>;

// Whether a row of `games` is shown to the viewer in the first four parameters. See viewer.hpp.
constexpr std::string_view shown_to_viewer =
    "(?1 OR nought_id IN (?2, ?3) OR cross_id IN (?2, ?3) OR iif(tournament IS NULL, "
    "(SELECT class FROM players WHERE id = nought_id) IN (0, ?4) AND "
    "(SELECT class FROM players WHERE id = cross_id) IN (0, ?4), "
    "EXISTS (SELECT 1 FROM tournaments WHERE id = games.tournament AND (audience = 'everyone' OR class = ?4)) OR "
    "EXISTS (SELECT 1 FROM entrants INDEXED BY entrants_by_player "
    "WHERE player IN (?2, ?3) AND tournament = games.tournament AND NOT removed AND (NOT withdrawn OR EXISTS ("
    "SELECT 1 FROM pairings WHERE tournament = games.tournament AND "
    "entrants.number IN (first_entrant, second_entrant))))))";

template <class... Values>
Query query_as(Database& database, const Viewer& viewer, std::string_view sql, const Values&... values) {
  return database.query(sql, viewer.admin, viewer.player, viewer.partner, viewer.class_id, values...);
}

GameRecord record_in(const Query& row) {
  GameRecord record;
  GameHeader& game = record.header;
  game.id = row.integer("id");
  game.players = {.nought = row.integer("nought_id"), .cross = row.integer("cross_id")};
  game.started_at = row.integer("started_at");
  game.repeats_opening = row.flag("repeats_opening");
  game.setup = {.terms = read_terms(row, row.flag("chosen_opening")),
                .is_private = row.flag("private"),
                .tournament = row.integer("tournament"),
                .tournament_name = row.text("tournament_name"),
                .pace = row.millis("pace_ms"),
                .chosen_opening = row.flag("chosen_opening")};
  if (Name room{row.text("room"), row.text("room_key")}; !room.key.empty()) game.setup.room = std::move(room);
  game.series = {.number = row.int32("number"), .of = row.int32("games")};
  game.series.score = {.nought = {row.int32("nought_halves")}, .cross = {row.int32("cross_halves")}};
  if (!game.series.valid()) throw std::runtime_error("its place in its series is impossible");
  game.setup.terms.games = game.series.of;
  record.moves = journal::unpack_moves(row.text("moves"));
  record.had_take_back = row.flag("had_take_back");

  if (!row.is_null("result")) {
    const auto result = from_word<Result>(row.text("result"));
    const auto reason = from_word<Reason>(row.text("reason"));
    if (!result || !reason || row.integer("last_turn_ms") < 0) throw std::runtime_error("its ending is unknown");
    record.ending = {.outcome = {*result, *reason}, .took = row.millis("last_turn_ms")};
  }
  if (row.is_null("nought_name") || row.is_null("cross_name")) throw std::runtime_error("a player is missing");
  record.names = {.nought = row.text("nought_name"), .cross = row.text("cross_name")};
  record.bots = {.nought = from_word<Level>(row.text("nought_bot")), .cross = from_word<Level>(row.text("cross_bot"))};
  record.corrected_to = from_word<Result>(row.text("corrected_to"));
  record.room_has_private_games = row.flag("room_has_private_games");
  return record;
}

// Each index lists the games of one key, privacy and state in the order of their ids. A query merges the lists that it
// wants, so the only rows that it reads and does not return are those hidden from the viewer. INDEXED BY makes it an
// error to be served in any other way.
std::string select_ids(const GameQuery& query) {
  std::vector<std::string_view> sources;
  if (query.room_key && query.player) {
    sources = {"games_by_room_nought WHERE room_key = ?7 AND nought_id = ?8 AND",
               "games_by_room_cross WHERE room_key = ?7 AND cross_id = ?8 AND"};
  } else if (query.player) {
    sources = {"games_by_nought WHERE nought_id = ?8 AND", "games_by_cross WHERE cross_id = ?8 AND"};
  } else {
    sources = {query.room_key ? "games_by_room WHERE room_key = ?7 AND" : "games_by_state WHERE"};
  }
  std::string lists;
  for (const std::string_view source : sources) {
    for (const bool is_private : {false, true}) {
      for (const bool running : {false, true}) {
        if ((is_private && !query.with_private) || query.finished == running) continue;
        if (!lists.empty()) lists += " UNION ALL ";
        lists += fmt::format(
            "SELECT id, ?8 FROM games INDEXED BY {} private = {:d} AND (result IS NULL) = {:d} AND id < ?5 AND {}",
            source, is_private, running, shown_to_viewer);
      }
    }
  }
  return lists + " ORDER BY id DESC LIMIT ?6";
}

Query ids_of(Database& database, const GameQuery& query) {
  const GameId before = query.before.value_or(std::numeric_limits<GameId>::max());
  return query_as(database, query.viewer, select_ids(query), before, query.limit, query.room_key, query.player);
}

/// Runs `sql` over the games in which the query's player had `mark`. A game that the teacher has corrected counts as
/// its correction says. In `sql`, {games} stands for those games, {counts} for their wins, ties and losses, and
/// {opponent} for the other player's column.
Query count_results_as(Mark mark, Database& database, const ScoreQuery& query, std::string_view sql) {
  const std::string_view own = mark == NOUGHT ? "nought" : "cross";
  const std::string_view opponent = mark == NOUGHT ? "cross_id" : "nought_id";
  const std::string games = fmt::format(
      "(SELECT *, iif(tournament IS NULL, result, ifnull((SELECT result FROM legs INDEXED BY corrected_legs "
      "WHERE game = games.id AND corrected), result)) AS counted FROM games INDEXED BY games_by_{0} "
      "WHERE {0}_id = ?5 AND (?6 IS NULL OR {1} = ?6) AND (private = 0 OR ?2 IN (nought_id, cross_id)) AND {2})",
      own, opponent, shown_to_viewer);
  constexpr std::string_view counts =
      "count(*) FILTER (WHERE counted = ?7) AS wins, count(*) FILTER (WHERE counted = 'tie') AS ties, "
      "count(*) FILTER (WHERE counted = ?8) AS losses";
  const std::string whole = fmt::format(fmt::runtime(sql), fmt::arg("games", games), fmt::arg("counts", counts),
                                        fmt::arg("opponent", opponent));
  return query_as(database, query.viewer, whole, query.player, query.opponent, win_for(mark), win_for(other(mark)));
}

ResultCounts counts_in(const Query& row) {
  return {.wins = row.int32("wins"), .ties = row.int32("ties"), .losses = row.int32("losses")};
}

std::string packed_moves_of(Database& database, GameId id) {
  Query row = database.query("SELECT result, moves FROM games WHERE id = ?", id);
  if (!row.next()) throw DamagedRecord("game", id, "is missing");
  if (!row.is_null("result")) throw DamagedRecord("game", id, "goes on after its end");
  return row.text("moves");
}

}  // namespace

void insert(Database& database, const GameHeader& game, const std::vector<Move>& moves,
            const std::optional<Ending>& ending, bool had_take_back) {
  const Rules& rules = game.setup.terms.rules;
  const ClockFields clock = clock_columns(game.setup.terms);
  const Series& series = game.series;
  const auto& room = game.setup.room;
  database.run(
      "INSERT INTO games (id, nought_id, cross_id, started_at, rows, cols, k, exact, initial_ms, increment_ms, "
      "move_ms, number, games, nought_halves, cross_halves, room, room_key, private, moves, result, reason, "
      "last_turn_ms, tournament, openings, repeats_opening, had_take_back, variant, chosen_opening) "
      "VALUES (?,?,?,?, ?,?,?,?, ?,?,?, ?,?,?,?, ?,?,?, ?,?,?,?, nullif(?, 0), ?,?,?,?,?)",
      game.id, game.players.nought, game.players.cross, game.started_at, rules.rows, rules.cols, rules.k, rules.exact,
      clock.initial_ms, clock.increment_ms, clock.move_ms, series.number, series.of, series.score.nought.halves,
      series.score.cross.halves, room ? Text(room->text) : Text(), room ? Text(room->key) : Text(),
      game.setup.is_private, Blob{journal::pack_moves(moves)}, ending ? Text(word(ending->outcome.result)) : Text(),
      ending ? Text(word(ending->outcome.reason)) : Text(), ending ? std::optional(ending->took.count()) : std::nullopt,
      game.setup.tournament, game.setup.terms.openings, game.repeats_opening, had_take_back, rules.variant,
      game.setup.chosen_opening);
}

void extend(Database& database, GameId id, const std::vector<Move>& more_moves, const std::optional<Ending>& ending) {
  const std::string moves = packed_moves_of(database, id) + journal::pack_moves(more_moves);
  if (!ending) {
    database.run("UPDATE games SET moves = ? WHERE id = ?", Blob{moves}, id);
    return;
  }
  database.run("UPDATE games SET moves = ?, result = ?, reason = ?, last_turn_ms = ? WHERE id = ?", Blob{moves},
               ending->outcome.result, ending->outcome.reason, ending->took.count(), id);
}

void take_back(Database& database, GameId id, std::size_t plies) {
  std::vector<Move> moves = journal::unpack_moves(packed_moves_of(database, id));
  if (plies > moves.size()) throw DamagedRecord("game", id, "takes back moves that it never had");
  moves.resize(moves.size() - plies);
  database.run("UPDATE games SET moves = ?, had_take_back = 1 WHERE id = ?", Blob{journal::pack_moves(moves)}, id);
}

std::optional<GameRecord> read(Database& database, GameId id) {
  try {
    Query row = database.query(
        "SELECT g.*, o.bot AS nought_bot, x.bot AS cross_bot, "
        "ifnull((SELECT name FROM entrants INDEXED BY entrants_by_player "
        "WHERE player = o.id AND tournament = g.tournament), o.name) AS nought_name, "
        "ifnull((SELECT name FROM entrants INDEXED BY entrants_by_player "
        "WHERE player = x.id AND tournament = g.tournament), x.name) AS cross_name, "
        "ifnull(t.name, iif(g.tournament, 'former tournament', '')) AS tournament_name, t.pace_ms, "
        "(SELECT result FROM legs INDEXED BY corrected_legs WHERE game = g.id AND corrected) AS corrected_to, "
        "EXISTS (SELECT 1 FROM games WHERE room_key = g.room_key AND private = 1) AS room_has_private_games "
        "FROM games AS g LEFT JOIN tournaments AS t ON t.id = g.tournament "
        "LEFT JOIN players AS o ON o.id = nought_id LEFT JOIN players AS x ON x.id = cross_id WHERE g.id = ?",
        id);
    if (!row.next()) return std::nullopt;
    return record_in(row);
  } catch (const std::runtime_error& error) {
    throw DamagedRecord("game", id, fmt::format("cannot be read ({})", error.what()));
  }
}

bool is_shown_to(Database& database, const Viewer& viewer, GameId id) {
  return query_as(database, viewer, fmt::format("SELECT 1 FROM games WHERE id = ?5 AND {}", shown_to_viewer), id)
      .next();
}

std::vector<GameRecord> select(Database& database, const GameQuery& query) {
  std::vector<GameRecord> records;
  for (Query ids = ids_of(database, query); ids.next();) {
    if (auto record = read(database, ids.integer("id"))) records.push_back(std::move(*record));
  }
  return records;
}

bool any(Database& database, const GameQuery& query) { return ids_of(database, query).next(); }

ResultCounts score(Database& database, const ScoreQuery& query) {
  ResultCounts total;
  for (const Mark mark : both_marks) {
    Query row = count_results_as(mark, database, query, "SELECT {counts} FROM {games}");
    row.next();
    total += counts_in(row);
  }
  return total;
}

std::vector<Meetings> meetings(Database& database, const ScoreQuery& query) {
  std::vector<Meetings> all;
  for (const Mark mark : both_marks) {
    Query row = count_results_as(
        mark, database, query,
        "SELECT met.*, players.name, players.bot FROM (SELECT {opponent} AS opponent, rows, cols, k, exact, variant, "
        "chosen_opening, max(started_at) AS last_started_at, {counts} FROM {games} "
        "GROUP BY opponent, rows, cols, k, exact, variant, chosen_opening) AS met JOIN players ON players.id = "
        "opponent");
    while (row.next()) {
      all.push_back({.counts = counts_in(row),
                     .opponent = row.integer("opponent"),
                     .opponents_name = row.text("name"),
                     .level = from_word<Level>(row.text("bot")),
                     .rules = valid_terms(read_board(row)).rules,
                     .chosen_opening = row.flag("chosen_opening"),
                     .last_started_at = row.integer("last_started_at")});
    }
  }
  return all;
}

}  // namespace ttt::server::game_table
