// Refusals in the words of a command line.
#pragma once

#include <stdexcept>

#include "common/protocol/messages.hpp"

namespace ttt::client {

/// What was wrong. Where the server's own sentence is meant for a programmer or a pupil, it is worded from the cause.
std::string in_plain_words(const Error& error);

/// A refusal that ends a command, with advice on what to do about it.
struct ServerError : std::runtime_error {
  /// `request` is the one that was refused, if that is known.
  explicit ServerError(const Error& error, const std::optional<Request>& request = {});
  ErrorCode code;
  ErrorCause cause;
};

}  // namespace ttt::client
