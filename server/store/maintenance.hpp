// What an operator does to a data file. Each works beside a running server, and throws DataError.
#pragma once

#include "server/core/records.hpp"
#include "server/store/data_file.hpp"

namespace ttt::server {

/// Writes a whole, consistent copy to a new file.
void back_up(const DataFile& file, const std::string& copy);

struct Pruned {
  int games = 0;
  int tournaments = 0;
  int players = 0;
};

/// Deletes the finished games and tournaments that began before `cutoff`. With no server running, also the players who
/// were last seen before it and have no game left.
Pruned prune(const DataFile& file, UnixMillis cutoff);

}  // namespace ttt::server
