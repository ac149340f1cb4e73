#include "client/session/server_error.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

/// The subject of a sentence about a field of a request.
std::string subject_for(std::string field) {
  if (field == "rows") return "The number of rows";
  if (field == "cols") return "The number of columns";
  if (field == "k") return "The number of marks in a row";
  if (field == "openings") return "The number of opening moves";
  if (field == "games" || field == "rounds") return "The number of " + field;
  if (field == "player" || field == "room" || field == "tournament" || field == "class")
    return fmt::format("The {}'s name", field);
  if (field.ends_with("_ms")) field.replace(field.size() - 3, 3, ", in milliseconds,");
  std::ranges::replace(field, '_', ' ');
  std::ranges::replace(field, '.', ' ');
  return "The " + field;
}

std::string about_a_field(const Error& error, const std::string& field) {
  if (error.cause == ErrorCause::field_out_of_range && error.least && error.most) {
    const char* where = field == "k" || field == "openings" ? " on that board" : "";
    if (error.least == error.most) return fmt::format("{} must be {}{}.", subject_for(field), *error.least, where);
    return fmt::format("{} must be from {} to {}{}.", subject_for(field), *error.least, *error.most, where);
  }
  // In a list of names, only the server's sentence says which one is wrong.
  if (error.cause == ErrorCause::invalid_name && error.limit && field != "names" && field != "roster") {
    return fmt::format("{} must have from 1 to {} characters, and no control characters.", subject_for(field),
                       *error.limit);
  }
  if (field == "rows" || field == "cols" || field == "k" || field == "exact")
    return "That game has a board of its own.";
  if (field == "token") return "The server no longer knows this computer. Quit, and start again.";
  return error.message;
}

// Whoever signs in by name may be in no class and no tournament, so they are told only that the name is taken.
std::string explanation(const Error& error, bool gave_name) {
  if (gave_name && error.cause == ErrorCause::name_in_tournament && error.tournament)
    return fmt::format("Someone who is playing in {} has that name.", *error.tournament);
  if (gave_name && (error.cause == ErrorCause::name_held || error.cause == ErrorCause::name_of_member))
    return "Someone else has that name on this server.";
  return in_plain_words(error);
}

// A name may be taken when a teacher renames a player too, and then no flag would help.
std::string advice_on_name(ErrorCause cause) {
  switch (cause) {
    case ErrorCause::name_of_member: return "Choose another with --name. If it is yours, sign in with --code.";
    case ErrorCause::name_is_a_code: return "Give it with --code.";
    case ErrorCause::name_in_tournament:
      return "Choose another with --name. If it is yours, ask whoever runs the server to give you your place back.";
    case ErrorCause::name_held:
      return "Choose another with --name. If it is yours, get a code on the device that has it, and give that with "
             "--transfer.";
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

std::string in_plain_words(const Error& error) {
  switch (error.cause) {
    case ErrorCause::replaced: return "You connected again from somewhere else, so this client has stopped.";
    case ErrorCause::name_held: return "Someone else has that name on this server.";
    case ErrorCause::not_playing: return "You are not in a game.";
    case ErrorCause::no_rematch: return "There is nobody to play again.";
    case ErrorCause::already_waiting: return "You are waiting for a game already.";
    case ErrorCause::wrong_game:
    case ErrorCause::wrong_ply: return "The game has moved on.";
    case ErrorCause::unknown_type: return "The server is too old to do that.";
    case ErrorCause::bad_protocol: return "This ttt and the server are of versions that cannot talk to each other.";
    case ErrorCause::hello_timeout: return "The server gave up waiting for this computer. Try again.";
    case ErrorCause::too_many_guesses: return "There have been too many wrong tries. Wait a moment, and try again.";
    case ErrorCause::transfer_of_member:
      return "You need no transfer. The code on your card signs you in on any device.";
    case ErrorCause::bad_transfer:
      return "That code is wrong, used or too old. Get a new one on the device that has your name.";
    default: return error.field ? about_a_field(error, *error.field) : error.message;
  }
}

ServerError::ServerError(const Error& error, const std::optional<Request>& request)
    : std::runtime_error(text_for(error, request)), code(error.code), cause(error.cause) {}

}  // namespace ttt::client
