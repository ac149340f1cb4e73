#include "server/sign_in/admission.hpp"

#include <fmt/core.h>

#include "server/classes/codes.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {

Millis Admission::delay_for(const Session& session, const request::Hello& hello) {
  const Settings& settings = context_.settings;
  const Instant now = context_.now.steady;
  const bool tries_key = hello.admin_key && settings.admin_key;
  const bool tries_password = hello.password && settings.password;
  const bool tries_code = hello.code || hello.transfer || may_be_a_code(hello.name.value_or(""));
  const bool is_player = !hello.guest.value_or(false);

  Millis delay = tries_key || tries_password || tries_code ? guess_delay(session.address) : Millis{};
  if (is_player && (!hellos_.take(session.address, now) || context_.games_given_up.used_up(session.address, now)))
    delay = std::max<Millis>(delay, limits::churn_delay);
  // Someone whose clock may be running does not wait. They knew the password when they sat down.
  if (delay > Millis{} && !tries_key && !hello.transfer && returns_to_a_seat(hello)) return {};
  return delay;
}

// Any code must be that of the token's owner. Otherwise someone with a seat could guess other codes with no delay.
bool Admission::returns_to_a_seat(const request::Hello& hello) {
  const PlayerHold seated = hello.token ? players_.seated_with(*hello.token) : nullptr;
  if (!seated) return false;
  if (!hello.code) return !may_be_a_code(hello.name.value_or("")) || hello.name == seated->name.text;
  return seated->member != nullptr && seated->member == classes_.member_with_code(*hello.code);
}

bool Admission::may_be_a_code(const std::string& name) const {
  return classes_.member_count() > 0 && looks_like_a_code(name);
}

// The answer reveals whether the name is a code. So a name that looks like one, such as Jean-Marc, counts as a guess.
Problem Admission::check_is_no_code(const Session& session, const std::string& name) {
  if (!may_be_a_code(name)) return std::nullopt;
  if (classes_.member_with_code(name) != nullptr)
    return Error{ErrorCause::name_is_a_code,
                 "That is a code, which must stay secret. Give it as the code, not as a name."};
  wrong_guesses_.take(session.address, context_.now.steady);
  return std::nullopt;
}

Checked<Member*> Admission::check_code(Session& session, const std::string& code) {
  if (Member* member = classes_.member_with_code(code)) return member;
  return wrong_code(session, {ErrorCause::bad_code, "That code is not right. Check your card, or ask your teacher."});
}

Checked<Admission::Transferred> Admission::check_transfer(Session& session, const std::string& code) {
  const auto token = transfers_.token_for(code);
  if (auto player = token ? context_.storage.player_with_token(hash_secret(*token)) : std::nullopt)
    return Transferred{std::move(*player), token.value()};
  return wrong_code(session, {ErrorCause::bad_transfer,
                              "That code is wrong, used or too old. Get a new one on the device that has your name."});
}

Error Admission::wrong_code(Session& session, Error why) {
  note_wrong_guess(session.address, "code");
  if (++session.wrong_secrets <= limits::wrong_secrets) return why;
  return limit_error(ErrorCause::too_many_guesses, limits::wrong_secrets, "A connection may try {} wrong codes.");
}

Problem Admission::check_worker_key(Session& session, const std::string& key) {
  if (context_.settings.worker_key && same_secret(key, *context_.settings.worker_key)) return std::nullopt;
  note_wrong_guess(session.address, "worker key");
  if (++session.wrong_secrets > limits::wrong_secrets)
    return limit_error(ErrorCause::too_many_guesses, limits::wrong_secrets, "A connection may try {} wrong keys.");
  return Error{ErrorCause::needs_worker_key,
               "That is not this server's worker key. An assignment's page shows it to the teacher."};
}

// The admin key is accepted in place of the password, so that a teacher needs only the one secret.
Problem Admission::check_secrets(Session& session, const request::Hello& hello) {
  const Settings& settings = context_.settings;
  const auto matches = [&](const auto& given, const auto& right, std::string_view secret) {
    if (!given || !right) return false;
    if (same_secret(*given, *right)) return true;
    note_wrong_guess(session.address, secret);
    return false;
  };
  session.viewer.admin = matches(hello.admin_key, settings.admin_key, "admin key");
  if (session.viewer.admin || !settings.password || matches(hello.password, settings.password, "password"))
    return std::nullopt;
  if (++session.wrong_secrets > limits::wrong_secrets) {
    return limit_error(ErrorCause::too_many_guesses, limits::wrong_secrets, "A connection may try {} wrong passwords.");
  }
  if (hello.password) return Error{ErrorCause::password_wrong, "That password is wrong. Ask whoever runs the server."};
  return Error{ErrorCause::password_missing, "This server needs a password. Ask whoever runs it."};
}

Millis Admission::guess_delay(const std::string& address) const {
  return wrong_guesses_.used_up(address, context_.now.steady) ? Millis(limits::guess_delay) : Millis{};
}

void Admission::note_wrong_guess(const std::string& address, std::string_view secret) {
  wrong_guesses_.take(address, context_.now.steady);
  const bool slowed = guess_delay(address) > Millis{};
  context_.outbox.log(Notice::Kind::guessing,
                      fmt::format("a wrong {} from {}{}", secret, address, slowed ? ", whose guesses are slowed" : ""));
}

}  // namespace ttt::server
