// Between lines of JSON and the structs of requests.hpp and messages.hpp. Encoded text has no line ending.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/messages.hpp"

namespace ttt {

struct DecodedRequest {
  std::string id;  ///< As JSON text, ready to echo. Empty when the request had none.
  Checked<Request> request;
};

DecodedRequest decode_request(std::string_view line);
Checked<Message> decode_message(std::string_view line);

/// `decode_request` tries this first, because it needs no parser. It gives nothing unless the line is a `move` whose
/// other fields are all its own, and whole numbers from 0 up. So the general decoder words every error.
std::optional<DecodedRequest> read_plain_move(std::string_view line);

// These read what the server has stored as JSON.
Checked<Scheme> decode_scheme(std::string_view json);
Checked<Marks> decode_marks(std::string_view json);
Checked<LeagueGames> decode_league_games(std::string_view json);

std::string encode(const Request& request);
std::string encode(const Message& message);

}  // namespace ttt
