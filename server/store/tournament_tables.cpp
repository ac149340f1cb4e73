// Reads and writes the tables `tournaments`, `entrants`, `pairings` and `legs`.
#include <algorithm>
#include <sstream>

#include "common/protocol/limits.hpp"
#include "server/records/records.hpp"
#include "server/store/tables.hpp"
#include "server/store/terms_columns.hpp"
#include "server/tournaments/tournament_report.hpp"

namespace ttt::server::tournament_tables {
namespace {

const std::string class_name_column = "(SELECT name FROM classes WHERE classes.id = class) AS class_name";

void require(bool sound, const char* otherwise) {
  if (!sound) throw DamagedRecord(otherwise);
}

template <Worded E>
E read_word(const Query& row, const char* column) {
  const auto value = from_word<E>(row.text(column));
  require(value.has_value(), "a tournament's format, status, tie-break or audience is unknown");
  return *value;
}

std::size_t read_index(const Query& row, const char* column, std::size_t count) {
  const auto index = static_cast<std::size_t>(row.integer(column));
  require(index < count, "an entrant or a pairing is missing");
  return index;
}

/// A line that is not a valid name is left out, unless `with_damaged_lines` is set.
std::vector<Name> read_roster(const Query& row, bool with_damaged_lines = false) {
  std::vector<Name> roster;
  std::istringstream lines(row.text("roster"));
  for (std::string line; std::getline(lines, line);) {
    auto name = parse_name(line);
    if (name || with_damaged_lines) roster.push_back(name ? std::move(*name) : Name{line, line});
  }
  return roster;
}

std::string roster_column(const std::vector<Name>& roster) {
  std::string text;
  for (const Name& name : roster) text += name.text + '\n';
  return text;
}

/// The part of a header that a list of tournaments shows, all of which is in the index `tournaments_by_status`.
TournamentHeader listed_part_in(const Query& row) {
  return {.id = row.integer("id"),
          .name = {.text = row.text("name")},
          .format = read_word<Format>(row, "format"),
          .rounds = row.int32("rounds"),
          .class_id = row.integer("class"),
          .class_name = row.text("class_name"),
          .status = read_word<Status>(row, "status"),
          .round = row.int32("round"),
          .audience = read_word<Audience>(row, "audience")};
}

TournamentHeader header_in(const Query& row) {
  TournamentHeader header = listed_part_in(row);
  header.name.key = row.text("name_key");
  header.terms = read_terms(row);
  header.terms.games = row.int32("games");
  header.length = row.millis("length_ms");
  header.pause = row.millis("break_ms");
  header.pace = row.millis("pace_ms");
  header.roster = read_roster(row);
  header.elapsed = row.millis("elapsed_ms");
  header.created_at = row.integer("created_at");
  header.tie_breaks = read_word<TieBreaks>(row, "tie_breaks");
  header.round_called_off = row.flag("round_called_off");
  require(header.class_id == 0 || !row.is_null("class_name"), "its class is missing");
  require(header.terms.games >= 1 && header.terms.games <= limits::games_a_pairing && header.round >= 0 &&
              header.rounds >= 0 && std::cmp_less_equal(std::max(header.round, header.rounds), limits::entrants) &&
              std::ranges::all_of(std::array{header.length, header.pause, header.pace, header.elapsed},
                                  [](Millis time) { return time >= Millis{} && time < std::chrono::years(100); }),
          "a setting is out of range");
  return header;
}

void read_entrants(Database& database, Tournament& tournament) {
  Query row = database.query(
      "SELECT e.*, id, bot FROM entrants AS e LEFT JOIN players ON id = player WHERE tournament = ? ORDER BY number",
      tournament.id);
  while (row.next()) {
    require(!row.is_null("id") && row.integer("number") == std::ssize(tournament.entrants), "an entrant is missing");
    tournament.entrants.push_back({.player = row.integer("player"),
                                   .name = row.name(),
                                   .withdrawn = row.flag("withdrawn"),
                                   .removed = row.flag("removed"),
                                   .bot = from_word<Level>(row.text("bot")),
                                   .listed_key = row.text("listed_key")});
  }
}

void read_pairings(Database& database, Tournament& tournament) {
  const std::size_t entrants = tournament.entrants.size();
  Query row = database.query("SELECT * FROM pairings WHERE tournament = ? ORDER BY number", tournament.id);
  while (row.next()) {
    require(row.integer("number") == std::ssize(tournament.pairings), "a pairing is missing");
    Pairing pairing{.round = row.int32("round"), .first = read_index(row, "first_entrant", entrants)};
    if (!row.is_null("second_entrant")) pairing.second = read_index(row, "second_entrant", entrants);
    const int earliest_round = tournament.pairings.empty() ? 1 : tournament.pairings.back().round;
    require(pairing.second != pairing.first && (pairing.second || tournament.format != Format::arena) &&
                pairing.round >= earliest_round && pairing.round <= earliest_round + 1,
            "a pairing is impossible");
    tournament.pairings.push_back(std::move(pairing));
  }
  const int last_round = tournament.pairings.empty() ? 0 : tournament.pairings.back().round;
  require(tournament.format == Format::arena || last_round == tournament.round, "its round has no pairings");
}

void read_legs(Database& database, Tournament& tournament) {
  Query row = database.query("SELECT * FROM legs WHERE tournament = ? ORDER BY pairing, number", tournament.id);
  while (row.next()) {
    Pairing& pairing = tournament.pairings[read_index(row, "pairing", tournament.pairings.size())];
    require(row.integer("number") == std::ssize(pairing.legs) && pairing.second, "a game of a pairing is missing");
    pairing.legs.push_back({.game = row.integer("game"),
                            .result = from_word<Result>(row.text("result")),
                            .forfeit = row.flag("forfeit"),
                            .corrected = row.flag("corrected"),
                            .took = {.nought = row.millis("nought_ms"), .cross = row.millis("cross_ms")},
                            .fault = from_word<Reason>(row.text("fault"))});
    require(pairing.legs.back().result || row.text("result").empty(), "a result is unknown");
  }
}

}  // namespace

void write(Database& database, const TournamentHeader& tournament) {
  if (database.run("UPDATE tournaments SET rounds = ?, status = ?, round = ?, elapsed_ms = ?, round_called_off = ?, "
                   "audience = ? WHERE id = ?",
                   tournament.rounds, tournament.status, tournament.round, tournament.elapsed.count(),
                   tournament.round_called_off, tournament.audience, tournament.id) > 0) {
    return;
  }
  const std::string roster = roster_column(tournament.roster);
  const Rules& rules = tournament.terms.rules;
  const ClockFields clock = clock_columns(tournament.terms);
  database.run(
      "INSERT INTO tournaments (id, name, name_key, format, rows, cols, k, exact, initial_ms, increment_ms, move_ms, "
      "openings, games, rounds, length_ms, break_ms, pace_ms, roster, status, round, elapsed_ms, created_at, "
      "tie_breaks, round_called_off, audience, class, variant) "
      "VALUES (?,?,?,?, ?,?,?,?, ?,?,?,?, ?,?,?,?,?,?, ?,?,?,?, ?,?,?, nullif(?, 0), ?)",
      tournament.id, tournament.name.text, tournament.name.key, tournament.format, rules.rows, rules.cols, rules.k,
      rules.exact, clock.initial_ms, clock.increment_ms, clock.move_ms, tournament.terms.openings,
      tournament.terms.games, tournament.rounds, tournament.length.count(), tournament.pause.count(),
      tournament.pace.count(), roster, tournament.status, tournament.round, tournament.elapsed.count(),
      tournament.created_at, tournament.tie_breaks, tournament.round_called_off, tournament.audience,
      tournament.class_id, rules.variant);
}

void write_roster(Database& database, const TournamentHeader& tournament) {
  database.run("UPDATE tournaments SET roster = ? WHERE id = ?", roster_column(tournament.roster), tournament.id);
}

void write_entrant(Database& database, const Tournament& tournament, std::size_t index) {
  const Entrant& entrant = tournament.entrants[index];
  database.run(
      "REPLACE INTO entrants (tournament, number, player, withdrawn, removed, name, name_key, listed_key) "
      "VALUES (?,?,?,?,?,?,?,?)",
      tournament.id, index, entrant.player, entrant.withdrawn, entrant.removed, entrant.name.text, entrant.name.key,
      entrant.listed_key);
}

void write_pairing(Database& database, const Tournament& tournament, std::size_t index) {
  const Pairing& pairing = tournament.pairings[index];
  database.run("INSERT INTO pairings (tournament, number, round, first_entrant, second_entrant) VALUES (?,?,?,?,?)",
               tournament.id, index, pairing.round, pairing.first, pairing.second);
}

void write_leg(Database& database, TournamentId tournament, LegPlace place, const Leg& leg) {
  database.run(
      "REPLACE INTO legs (tournament, pairing, number, game, result, forfeit, corrected, nought_ms, cross_ms, fault) "
      "VALUES (?,?,?,?,?,?,?,?,?,?)",
      tournament, place.pairing, place.number, leg.game, leg.result, leg.forfeit, leg.corrected,
      leg.took.nought.count(), leg.took.cross.count(), leg.fault);
}

// Its number and those of its games are never used again.
void erase(Database& database, TournamentId id) {
  database.run(
      "UPDATE last_ids SET game = max(game, (SELECT ifnull(max(id), 0) FROM games WHERE tournament = ?1)), "
      "tournament = max(tournament, ?1)",
      id);
  database.run("DELETE FROM rated_games WHERE game IN (SELECT id FROM games WHERE tournament = ?)", id);
  database.run("UPDATE players SET missed_tournament = NULL WHERE missed_tournament = ?", id);
  for (const std::string table : {"games", "entrants", "pairings", "legs"})
    database.run("DELETE FROM " + table + " WHERE tournament = ?", id);
  database.run("DELETE FROM tournaments WHERE id = ?", id);
}

std::vector<TournamentId> unfinished(Database& database) {
  return database.values(
      "SELECT id FROM tournaments INDEXED BY tournaments_by_status WHERE status IN ('open', 'running', 'paused')");
}

std::vector<TournamentId> finished_of(Database& database, PlayerId player) {
  return database.values(
      "SELECT tournament FROM entrants INDEXED BY entrants_by_player WHERE player = ? AND EXISTS (SELECT 1 FROM "
      "tournaments INDEXED BY tournaments_by_status WHERE status = 'finished' AND id = tournament)",
      player);
}

std::vector<message::TournamentHeading> headings(Database& database, const Viewer& viewer, std::size_t most_finished) {
  const std::string columns = "SELECT id, name, format, status, round, rounds, class, audience";
  const std::string select = columns +
                             " FROM tournaments INDEXED BY tournaments_by_status "
                             "WHERE (?1 OR audience != 'class' OR class = ?2) AND status ";
  Query row = database.query(columns + ", " + class_name_column + " FROM (" + select +
                                 "IN ('open', 'running', 'paused') UNION ALL " + columns + " FROM (" + select +
                                 "= 'finished' ORDER BY id DESC LIMIT ?3)) ORDER BY id DESC",
                             viewer.admin, viewer.class_id, most_finished);
  std::vector<message::TournamentHeading> all;
  while (row.next()) all.push_back(heading_of(listed_part_in(row)));
  return all;
}

std::optional<Tournament> read(Database& database, TournamentId id) {
  try {
    // While this query is open, the others see the same state of the file.
    Query header = database.query("SELECT *, " + class_name_column + " FROM tournaments WHERE id = ?", id);
    if (!header.next()) return std::nullopt;
    Tournament tournament{header_in(header)};
    read_entrants(database, tournament);
    read_pairings(database, tournament);
    read_legs(database, tournament);
    return tournament;
  } catch (const std::runtime_error& error) {
    throw DamagedRecord("tournament", id, std::string("cannot be read (") + error.what() + ')');
  }
}

int erase_from_rosters(Database& database, const std::function<bool(TournamentId, const Name&)>& goes) {
  std::vector<TournamentHeader> changed;
  for (Query rows = database.query("SELECT id, roster FROM tournaments"); rows.next();) {
    const TournamentId id = rows.integer("id");
    std::vector<Name> roster = read_roster(rows, true);
    if (std::erase_if(roster, [&](const Name& pupil) { return goes(id, pupil); }) == 0) continue;
    // An empty roster would admit anyone.
    if (roster.empty()) roster.push_back({.text = "former player"});
    changed.push_back({.id = id, .roster = std::move(roster)});
  }
  for (const TournamentHeader& tournament : changed) write_roster(database, tournament);
  return static_cast<int>(changed.size());
}

}  // namespace ttt::server::tournament_tables
