// Reads and writes the `games` table.
#pragma once

#include "server/records/records.hpp"
#include "server/store/database.hpp"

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

}  // namespace ttt::server::game_table
