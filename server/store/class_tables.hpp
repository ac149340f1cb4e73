// Reads and writes the tables `classes`, `members` and `rated_games`.
#pragma once

#include "server/records/records.hpp"
#include "server/store/database.hpp"

namespace ttt::server::class_tables {

void write_class(Database& database, const ClassRecord& record);
/// Also erases its members, their tokens and its rated games. Its games and tournaments stay, and stay hidden.
void erase_class(Database& database, ClassId id);
std::vector<ClassRecord> read_classes(Database& database);

void write_member(Database& database, const MemberRecord& member);
void erase_member(Database& database, PlayerId person);
std::vector<MemberRecord> read_members(Database& database);

void write_rated_game(Database& database, const RatedGame& game);
bool correct_rated_game(Database& database, GameId game, Result result);
std::vector<RatedGame> read_rated_games(Database& database, ClassId class_id, std::int64_t after, std::size_t limit);

}  // namespace ttt::server::class_tables
