#include "client/session/server_error.hpp"

#include <fmt/core.h>

#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

// The server's own sentences for these speak of tokens and connections, which a person at a command line never sees.
std::string explanation(const Error& error, bool gave_name) {
  if (error.cause == ErrorCause::replaced)
    return "You connected again from somewhere else, so this client has stopped.";
  if (error.cause == ErrorCause::name_held && gave_name) return "Someone else has that name on this server.";
  return error.message;
}

// A name may be taken when a teacher renames a player too, and then no flag would help.
std::string advice_on_name(ErrorCause cause) {
  switch (cause) {
    case ErrorCause::name_of_member:
    case ErrorCause::name_is_a_code: return "Give it with --code.";
    case ErrorCause::name_in_tournament: return "Or choose another with --name.";
    case ErrorCause::name_held:
      return "Choose another with --name. If it is yours from another computer, ask whoever runs the server to reseat "
             "you.";
    default: return {};
  }
}

std::string advice(const Error& error, bool gave_name) {
  if (error.not_joined && !error.not_joined->empty()) {
    return fmt::format("These names are like it, and have not joined yet: {}. Give yours with --name.",
                       joined(*error.not_joined, ", "));
  }
  switch (error.cause) {
    case ErrorCause::password_missing:
    case ErrorCause::password_wrong: return "Give it with --password.";
    case ErrorCause::needs_admin_key: return "Give it with --admin-key. The server names its file when it starts.";
    case ErrorCause::not_for_outsiders: return "Give --code, --admin-key, or the --name that you entered under.";
    case ErrorCause::needs_code: return "Give it with --code.";
    case ErrorCause::which_class: return "Give it with --class.";
    case ErrorCause::in_a_tournament: return "To leave it, run this without --tournament, and type quit.";
    default: return gave_name ? advice_on_name(error.cause) : "";
  }
}

std::string text_for(const Error& error, const std::optional<Request>& request) {
  const auto* hello = request ? request->as<request::Hello>() : nullptr;
  const bool gave_name = hello != nullptr && hello->name;
  const std::string what_to_do = advice(error, gave_name);
  return printable(explanation(error, gave_name) + (what_to_do.empty() ? "" : ' ' + what_to_do));
}

}  // namespace

ServerError::ServerError(const Error& error, const std::optional<Request>& request)
    : std::runtime_error(text_for(error, request)), code(error.code), cause(error.cause) {}

}  // namespace ttt::client
