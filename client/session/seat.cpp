#include "client/session/seat.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

// A move carries its game and ply, so the server would refuse it as stale in any other position.
bool still_applies(const Request& request, const message::State& state) {
  if (state.result) return false;
  if (const auto* move = request.as<request::Move>()) return move->game == state.game && move->ply == state.ply;
  return request.as<request::Resign>()->game == state.game;
}

bool concerns(const request::Enter* enter, const std::string& tournament) {
  const auto wanted = parse_name(enter != nullptr ? enter->tournament : "");
  const auto named = parse_name(tournament);
  return wanted && named && wanted->key == named->key;
}

}  // namespace

void Seat::send(const Request& request) {
  if (request.is<request::Move>() || request.is<request::Resign>()) unanswered_ = request;
  if (request.is<request::Play>() || request.is<request::Enter>() || request.is<request::Challenge>()) {
    wish_ = request;
    has_played_ = false;
  }
  if (request.is<request::Leave>()) wish_.reset();
  server_.send(request);
}

void Seat::send_wish() {
  if (wish_) server_.send(*wish_);
}

Incoming Seat::receive(const Wait& wait) {
  Incoming incoming = server_.receive(wait);
  if (const auto* welcome = message_in<message::Welcome>(incoming)) return on_welcome(*welcome);
  if (const auto* state = message_in<message::State>(incoming)) return on_state(*state);
  if (const auto* over = message_in<message::TournamentOver>(incoming);
      over != nullptr && !concerns(wished_entry(), over->tournament)) {
    return Notice{over->tournament + " ended while you were away."};
  }
  const auto* declined = message_in<message::Declined>(incoming);
  const bool is_a_no = (declined != nullptr && !declined->what) || message_in<message::Refused>(incoming) != nullptr;
  if (is_a_no && wish_ && wish_->is<request::Challenge>()) wish_.reset();
  if (message_in<message::Refused>(incoming) != nullptr) {
    if (recovering_)
      throw std::runtime_error("the server no longer has your game: it was started again with other data");
    unanswered_.reset();
  }
  return incoming;
}

Incoming Seat::on_welcome(const message::Welcome& welcome) {
  // Whoever is in a tournament is in it whatever they came for this time.
  if (welcome.tournament && wished_entry() == nullptr) {
    wish_ = request::Enter{{*welcome.tournament}};
  }
  if (wished_entry() != nullptr) {
    send_wish();
    return Message(welcome);
  }
  recovering_ = !welcome.game && game_;
  if (recovering_) {
    server_.send(request::Watch{{.game = game_}});
  } else if (!welcome.game) {
    if (has_played_) return Message(message::OpponentLeft{});  // A rematch does not outlast a connection.
    send_wish();
  }
  return Message(welcome);
}

Incoming Seat::on_state(message::State state) {
  if (std::exchange(recovering_, false)) {
    state.you = mark_;
    state.more = false;
  }
  if (state.result && !has_played_) {
    if (wished_entry() == nullptr) send_wish();
    const Mark won = winner(*state.result);
    const std::string_view verdict = won == state.you ? "you won" : "you lost";
    return Notice{fmt::format("Game {} ended while you were away: {}.", state.game,
                              won == EMPTY ? word(*state.result) : verdict)};
  }
  has_played_ = true;
  mark_ = state.you;
  game_ = state.game;
  if (state.result && !state.more.value_or(false)) game_.reset();

  if (unanswered_ && still_applies(*unanswered_, state)) {
    server_.send(*unanswered_);
    return {};
  }
  unanswered_.reset();
  return Message(std::move(state));
}

}  // namespace ttt::client
