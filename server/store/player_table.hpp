// Reads and writes the tables `players` and `former_names`.
#pragma once

#include "server/records/records.hpp"
#include "server/store/database.hpp"

namespace ttt::server::player_table {

void write(Database& database, const PlayerRecord& player);
void end_former_names(Database& database, TournamentId tournament);
std::vector<std::string> former_name_keys(Database& database, PlayerId id);
PlayerRecord read(Database& database, PlayerId id);
std::optional<PlayerRecord> with_token(Database& database, const std::string& token_hash);

}  // namespace ttt::server::player_table
