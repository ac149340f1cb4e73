// A refusal that ends a command, with advice on what to do about it at a command line.
#pragma once

#include <stdexcept>

#include "common/protocol/messages.hpp"

namespace ttt::client {

struct ServerError : std::runtime_error {
  explicit ServerError(const message::Refused& refused);
  ServerError(ErrorCode its_code, const std::string& text) : std::runtime_error(text), code(its_code) {}
  ErrorCode code;
};

}  // namespace ttt::client
