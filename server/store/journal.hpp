// The compact form in which starts, moves and endings are committed, and in which a game's moves are kept.
// docs/contributing/storage.md specifies it. Released files hold it, so entries may be added but never changed.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/records/records.hpp"

namespace ttt::server::journal {

struct Moved {
  GameId game = 0;
  Move move;
};

struct TookBack {
  GameId game = 0;
  std::size_t plies = 0;
};

struct Ended {
  GameId game = 0;
  Ending ending;
};

using Entry = std::variant<GameHeader, Moved, TookBack, Ended>;

void append(std::string& bytes, const GameHeader& start);
void append(std::string& bytes, const Moved& moved);
void append(std::string& bytes, const TookBack& took_back);
void append(std::string& bytes, const Ended& ended);

std::string pack_moves(const std::vector<Move>& moves);

// These throw DamagedRecord on bytes that the functions above did not write.
void read(std::string_view bytes, const std::function<void(const Entry&, std::string_view its_bytes)>& on_entry);
std::vector<Move> unpack_moves(std::string_view bytes);

}  // namespace ttt::server::journal
