// A peer's mistake, as a value: a code for programs and a sentence for people.
#pragma once

#include <optional>
#include <string>

#include "common/game/types.hpp"
#include "common/protocol/expected.hpp"

namespace ttt {

/// `other` stands for a code from a newer server.
enum class ErrorCode : std::uint8_t {
  bad_json,
  unknown_type,
  bad_request,
  hello_first,
  bad_protocol,
  bad_name,
  name_taken,
  bad_password,
  forbidden,
  not_playing,
  stale,
  not_your_turn,
  out_of_range,
  occupied,
  busy,
  room_full,
  terms_differ,
  not_found,
  over_limit,
  too_long,
  rate_limited,
  replaced,
  server_full,
  hello_timeout,
  tls_required,
  other,
};

constexpr auto words(ErrorCode) {
  return std::to_array<std::string_view>(
      {"bad_json",     "unknown_type", "bad_request",   "hello_first",  "bad_protocol",  "bad_name",     "name_taken",
       "bad_password", "forbidden",    "not_playing",   "stale",        "not_your_turn", "out_of_range", "occupied",
       "busy",         "room_full",    "terms_differ",  "not_found",    "over_limit",    "too_long",     "rate_limited",
       "replaced",     "server_full",  "hello_timeout", "tls_required", "other"});
}

/// Whether the server closes the connection after this error.
constexpr bool closes(ErrorCode code) { return code >= ErrorCode::too_long && code != ErrorCode::other; }

struct Error {
  ErrorCode code = ErrorCode::other;
  std::string message;
};

template <class T>
using Checked = Expected<T, Error>;

/// What a step that yields no value returns: nothing when it worked.
using Problem = std::optional<Error>;

inline Error bad_request(std::string message) { return {ErrorCode::bad_request, std::move(message)}; }

}  // namespace ttt
