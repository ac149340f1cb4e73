#include "client/session/server_error.hpp"

#include <fmt/core.h>

#include "client/session/joined.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

std::string advice_for(const message::Refused& error) {
  if (error.not_joined && !error.not_joined->empty()) {
    return fmt::format("{} Like it, and not joined yet: {}. Give yours with --name.", error.message,
                       joined(*error.not_joined, ", "));
  }
  switch (error.code) {
    case ErrorCode::bad_password: return error.message + " Give it with --password.";
    case ErrorCode::forbidden:
      if (error.message.find("card, or with the admin key") != std::string::npos)
        return error.message + " Give --code, --admin-key, or the --name that you entered under.";
      return error.message + (error.message.find("admin key") == std::string::npos ? "" : " Give it with --admin-key.");
    case ErrorCode::busy:
      return error.message + (error.message.find("entered in") == std::string::npos
                                  ? ""
                                  : " To leave it, run this without --tournament, and type quit.");
    case ErrorCode::replaced: return "You connected again from somewhere else, so this client has stopped.";
    default: return error.message;
  }
}

}  // namespace

ServerError::ServerError(const message::Refused& refused) : ServerError(refused.code, printable(advice_for(refused))) {}

}  // namespace ttt::client
