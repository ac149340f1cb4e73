// Reads and writes the tables. Each namespace has a source file of its own name.
#pragma once

#include <functional>

#include "server/records/records.hpp"
#include "server/records/viewer.hpp"
#include "server/store/database.hpp"

namespace ttt::server::player_table {

void write(Database& database, const PlayerRecord& player);
void end_former_names(Database& database, TournamentId tournament);
std::vector<std::string> former_name_keys(Database& database, PlayerId id);
PlayerRecord read(Database& database, PlayerId id);
std::optional<PlayerRecord> with_token(Database& database, const std::string& token_hash);

}  // namespace ttt::server::player_table

namespace ttt::server::game_table {

void insert(Database& database, const GameHeader& game, const std::vector<Move>& moves,
            const std::optional<Ending>& ending, bool had_take_back);
void extend(Database& database, GameId id, const std::vector<Move>& more_moves, const std::optional<Ending>& ending);
/// Notes that the game has had a take-back, and drops its last `plies` moves.
void take_back(Database& database, GameId id, std::size_t plies);

std::optional<GameRecord> read(Database& database, GameId id);
bool is_shown_to(Database& database, const Viewer& viewer, GameId id);
std::vector<GameRecord> select(Database& database, const GameQuery& query);
bool any(Database& database, const GameQuery& query);
ResultCounts score(Database& database, const ScoreQuery& query);
std::vector<Meetings> meetings(Database& database, const ScoreQuery& query);

}  // namespace ttt::server::game_table

namespace ttt::server::tournament_tables {

void write(Database& database, const TournamentHeader& tournament);
void write_roster(Database& database, const TournamentHeader& tournament);
void write_entrant(Database& database, const Tournament& tournament, std::size_t index);
void write_pairing(Database& database, const Tournament& tournament, std::size_t index);
void write_leg(Database& database, TournamentId tournament, LegPlace place, const Leg& leg);
/// Also erases its games, and their rows in `rated_games`. The journal must be empty.
void erase(Database& database, TournamentId id);

std::vector<TournamentId> unfinished(Database& database);
std::vector<TournamentId> finished_of(Database& database, PlayerId player);
std::vector<message::TournamentHeading> headings(Database& database, const Viewer& viewer, std::size_t most_finished);
std::optional<Tournament> read(Database& database, TournamentId id);

/// Erases each name for which `goes` is true, and returns how many rosters have changed.
int erase_from_rosters(Database& database, const std::function<bool(TournamentId, const Name&)>& goes);

}  // namespace ttt::server::tournament_tables

namespace ttt::server::class_tables {

void write_class(Database& database, const ClassRecord& record);
/// Also erases its members, their tokens, its assignments and its rated games. Its games and tournaments stay, and stay
/// hidden.
void erase_class(Database& database, ClassId id);
std::vector<ClassRecord> read_classes(Database& database);

void write_member(Database& database, const MemberRecord& member);
/// Also erases their drafts, which nobody could open again. What they handed in stays.
void erase_member(Database& database, PlayerId person);
std::vector<MemberRecord> read_members(Database& database);

void write_rated_game(Database& database, const RatedGame& game);
bool correct_rated_game(Database& database, GameId game, Result result);
std::vector<RatedGame> read_rated_games(Database& database, ClassId class_id, std::int64_t after, std::size_t limit);

}  // namespace ttt::server::class_tables
