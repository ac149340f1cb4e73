#include "client/session/remote.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "common/os/event_loop.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

constexpr Millis first_backoff{100};
constexpr Millis longest_backoff{2000};
constexpr int most_namesakes = 200;

/// Whether the player has a game or a tournament to come back to. It is empty if the message does not tell.
std::optional<bool> leaves_mid_game(const Message& message) {
  if (const auto* state = message.as<message::State>(); state != nullptr && state->you)
    return !state->result || state->more.value_or(false) || state->tournament;
  if (message.is<message::Entered>()) return true;
  if (message.is<message::TournamentOver>()) return false;
  return std::nullopt;
}

// Each client waits for a different time, so that a whole class does not come back in the same instant.
Millis jittered(Millis delay) {
  std::random_device random;
  return Millis(std::uniform_int_distribution<Millis::rep>(delay.count() / 2, delay.count())(random));
}

}  // namespace

Remote::Remote(Login login) : login_(std::move(login)), link_(std::make_unique<Link>(login_.server, login_.ca_file)) {
  if (login_.transfer) {
    greet_by_transfer();
  } else if (login_.guest || login_.code || login_.seat_ticket) {
    name_ = login_.name.value_or("guest");
    greet();
  } else if (login_.name) {
    name_ = *login_.name;
    token_.emplace(login_.server, name_);
    greet();
  } else {
    greet_under_a_free_name();
  }
}

// The code works only once, so any later connection is made with the name and the token.
void Remote::greet_by_transfer() {
  request::Hello hello{.password = login_.password, .admin_key = login_.admin_key, .protocol = protocol_version};
  hello.transfer = login_.transfer;
  welcome_ = ask<message::Welcome>(hello);
  name_ = welcome_.name;
  token_.emplace(login_.server, name_);
  if (welcome_.token) displaced_a_namesake_ = token_->replace_token(*welcome_.token);
  set_usual_name(login_.server, name_);
  ready_.emplace_back(Message(welcome_));
}

void Remote::greet_under_a_free_name() {
  const bool usable = static_cast<bool>(parse_name(fmt::format("{}-{}", login_.default_name, most_namesakes)));
  const std::string base = usable ? login_.default_name : "player";
  // A name that is too long to take a number is still tried by itself.
  std::vector<std::string> names{TokenFile::read(login_.server, login_.default_name) ? login_.default_name : base};
  for (int number = 2; number <= most_namesakes; ++number) names.push_back(fmt::format("{}-{}", base, number));
  std::ranges::stable_partition(names,
                                [&](const std::string& name) { return TokenFile::left_mid_game(login_.server, name); });

  for (const std::string& name : names) {
    if (token_.emplace(login_.server, name).held_by_running_client()) continue;
    name_ = name;
    try {
      greet();
      return;
    } catch (const ServerError& refusal) {
      if (refusal.code != ErrorCode::name_taken) throw;
    }
  }
  throw ServerError(Error(ErrorCause::name_held, "Every name like yours is taken. Choose one with --name."));
}

void Remote::greet() {
  request::Hello hello{.password = login_.password, .admin_key = login_.admin_key, .protocol = protocol_version};
  if (login_.code) {
    hello.code = login_.code;
    hello.token = welcome_.token;  // With it, a seated player does not wait behind others' wrong guesses.
    if (login_.as_bot) hello.as_bot = true;
  } else {
    hello.name = name_;
    if (token_) hello.token = token_->token();
    if (login_.guest && login_.name) hello.token = TokenFile::read(login_.server, name_);
  }
  if (login_.guest) hello.guest = true;
  hello.seat_ticket = login_.seat_ticket;
  welcome_ = ask<message::Welcome>(hello);
  if (token_ && welcome_.token) token_->set_token(*welcome_.token);
  take_name(welcome_.name);
  ready_.emplace_back(Message(welcome_));
}

// After a renaming the token is kept under the old name too, because the same command may be run again.
void Remote::take_name(const std::string& name) {
  const std::string former_name = std::exchange(name_, name);
  if (name_key(former_name) == name_key(name) || !token_) return;
  if (usual_name(login_.server) == former_name) set_usual_name(login_.server, name);
  const auto token = token_->token();
  former_tokens_.push_back(std::move(*token_));
  token_.emplace(login_.server, name);
  if (token) token_->set_token(*token);
}

void Remote::sign_out() {
  if (token_ && !token_->has_namesake_aside() && name_key(usual_name(login_.server).value_or("")) == name_key(name_))
    set_usual_name(login_.server, std::nullopt);
  if (token_) token_->erase();
  for (TokenFile& former : former_tokens_) former.erase();
}

void Remote::send(const Request& request) {
  if (link_) link_->send(request);
}

Incoming Remote::receive(const Wait& wait) {
  if (!ready_.empty()) {
    Incoming first = std::move(ready_.front());
    ready_.pop_front();
    return first;
  }
  if (!link_) return reconnect(wait);
  try {
    return read(wait);
  } catch (const LinkError& error) {
    if (error.cause != LinkError::Cause::lost) throw;
    link_.reset();
    lost_at_ = now();
    backoff_ = first_backoff;
    retry_at_ = lost_at_ + jittered(backoff_);
    return Notice{fmt::format("Connection lost. Reconnecting to {}...", login_.server.text())};
  }
}

Incoming Remote::read(const Wait& wait) {
  os::wait_until([&] { return link_->ready() || wait.has_input(); }, wait.timeout);
  auto message = link_->poll();
  if (!message) return {};
  if (const auto* refused = message->as<message::Refused>(); refused != nullptr && closes(refused->code)) {
    throw ServerError(*refused);
  }
  if (const auto* renamed = message->as<message::Renamed>()) take_name(renamed->name);
  if (const auto mid_game = leaves_mid_game(*message); mid_game && token_) {
    token_->set_mid_game(*mid_game);
    for (TokenFile& former : former_tokens_) former.set_mid_game(*mid_game);
  }
  return std::move(*message);
}

Incoming Remote::reconnect(const Wait& wait) {
  if (now() < retry_at_) {
    os::wait_until(wait.has_input, wait.at_most(retry_at_ - now()).timeout);
    return {};
  }
  std::string why;
  bool bad_certificate = false;
  try {
    link_ = std::make_unique<Link>(login_.server, login_.ca_file);
    greet();
    told_of_certificate_ = false;
    return Notice{"Reconnected."};
  } catch (const LinkError& error) {
    why = error.what();
    bad_certificate = error.cause == LinkError::Cause::certificate;
  } catch (const ServerError& refusal) {
    if (refusal.code != ErrorCode::server_full) throw;
    why = refusal.what();
  }
  link_.reset();
  if (now() - lost_at_ >= login_.retry_for) throw std::runtime_error("gave up reconnecting: " + why);
  const bool just_slowed = backoff_ < longest_backoff && 2 * backoff_ >= longest_backoff;
  backoff_ = std::min(2 * backoff_, longest_backoff);
  retry_at_ = now() + jittered(backoff_);
  // A bad certificate may not last, as when a Wi-Fi network's sign-in page answers in the server's place.
  if (bad_certificate && !std::exchange(told_of_certificate_, true)) return Notice{"Still trying, but " + why + '.'};
  if (just_slowed) return Notice{"The server is not back yet. Still trying; Ctrl-C stops."};
  return {};
}

}  // namespace ttt::client
