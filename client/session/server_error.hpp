// A refusal that ends a command, with advice on what to do about it at a command line.
#pragma once

#include <stdexcept>

#include "common/protocol/messages.hpp"

namespace ttt::client {

struct ServerError : std::runtime_error {
  /// `request` is the one that was refused, if that is known.
  explicit ServerError(const Error& error, const std::optional<Request>& request = {});
  ErrorCode code;
  ErrorCause cause;
};

}  // namespace ttt::client
