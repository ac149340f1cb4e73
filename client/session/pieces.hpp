// Cuts a file into the pieces that requests can carry.
#pragma once

#include "common/protocol/assignment_requests.hpp"
#include "common/protocol/base64.hpp"
#include "common/protocol/limits.hpp"

namespace ttt::client {

/// The last goes with the request that the file is for, and each of the others in an `upload`. The last is empty, which
/// leaves that request a whole line for its own fields.
inline std::vector<request::Piece> pieces_of(std::string_view bytes) {
  std::vector<request::Piece> pieces;
  for (std::size_t offset = 0; offset < bytes.size(); offset += limits::piece_bytes)
    pieces.push_back({static_cast<int>(offset), to_base64(bytes.substr(offset, limits::piece_bytes))});
  pieces.push_back({static_cast<int>(bytes.size()), ""});
  return pieces;
}

}  // namespace ttt::client
