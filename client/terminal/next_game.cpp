#include "client/terminal/next_game.hpp"

#include <fmt/format.h>

#include "client/terminal/phrases.hpp"
#include "common/protocol/presets.hpp"

namespace ttt::client {
namespace {

constexpr Millis lobby_interval{2000};

}  // namespace

void Meeting::on(const message::Welcome& welcome) {
  name_ = welcome.name;
  answer_due_ = false;
  lobby_.clear();
}

void Meeting::on(const message::Waiting& /*waiting*/) {
  answer_due_ = false;
  awaited_before_ = Awaited::nothing;
  if (awaited_ == Awaited::rematch)
    return view_.say(fmt::format("Waiting for {} to accept the rematch...", opponent()));
  if (awaited_ == Awaited::challenge) {
    opponent_is_there_ = false;
    return view_.say(fmt::format("Waiting for {} to accept... Type cancel to stop.", challenged_));
  }
  awaited_ = Awaited::anyone;
  view_.say(wish_.room ? fmt::format("Waiting for an opponent in room {}...", *wish_.room)
                       : "Waiting for an opponent...");
}

void Meeting::on(const message::State& state) {
  last_ = state;
  if (state.is_private && wish_.room) wish_.is_private = true;  // Whoever joined need not have known.
  awaited_ = awaited_before_ = Awaited::nothing;
  answer_due_ = has_moved_on_ = false;
  opponent_is_there_ = state.reason != Reason::abandoned;
  wants_same_opponent_ = opponent_is_there_ && !name_.empty() && !state.built_in;
  lobby_.clear();
}

void Meeting::on(const message::Lobby& lobby) {
  if (wants_whole_lobby_) answer_due_ = false;
  if (!last_.turn) lobby_.show(lobby, name_, std::exchange(wants_whole_lobby_, false));
}

void Meeting::on(const message::Declined& declined) {
  view_.say(phrases::declined(declined));
  awaited_ = Awaited::nothing;
  wants_same_opponent_ = wants_same_opponent_ && !declined.lapse;
  if (!answer_due_) guide();
}

void Meeting::on(const message::RematchOffered& /*offered*/) {
  view_.say(opponent() + " offers a rematch. Type rematch to accept.");
}

void Meeting::on(const message::OpponentLeft& /*left*/) {
  if (awaited_ == Awaited::rematch) awaited_ = Awaited::nothing;
  if (!std::exchange(opponent_is_there_, false) || has_moved_on_) return;
  view_.say(opponent() + " has left, or wants another game.");
  guide();
}

bool Meeting::explain(const message::Refused& refused) {
  const bool is_unknown = refused.code == ErrorCode::unknown_type;
  server_is_old_ = server_is_old_ || is_unknown;
  // A challenge is sent again after a drop, and the lobby is asked for unbidden.
  if (!std::exchange(answer_due_, false) && awaited_ != Awaited::challenge) return is_unknown;
  view_.say(is_unknown ? "This server is too old for that." : refused.message);
  awaited_ = std::exchange(awaited_before_, Awaited::nothing);
  if (std::exchange(has_left_the_queue_, false) && awaited_ == Awaited::anyone) channel_.send(wish_);
  if (awaited_ == Awaited::nothing) guide();
  return true;
}

// Two friends who ask for different boards must learn of each other.
std::optional<Millis> Meeting::watch_the_lobby() {
  if (awaited_ != Awaited::anyone || !view_.attended() || wish_.room || server_is_old_) return std::nullopt;
  if (now() >= next_lobby_at_) {
    next_lobby_at_ = now() + lobby_interval;
    channel_.send(request::Lobby{});
  }
  return lobby_interval;
}

void Meeting::guide() const {
  if (!view_.attended()) return;
  if (awaited_ != Awaited::nothing) return view_.say("Type lobby to see who is here. Or: board, cancel, help, quit.");
  view_.say(opponent_is_there_ ? "Type rematch to play again, board for another game, or quit."
                               : "Type play to find another opponent, lobby to see who is here, or quit.");
}

void Meeting::ask(const Request& request) {
  answer_due_ = true;
  awaited_before_ = awaited_;
  has_left_the_queue_ = false;
  channel_.send(request);
}

// The server takes one wait at a time, so a place in the queue is given up, and taken again after a refusal.
void Meeting::seek(Awaited awaited, const Request& request) {
  const bool was_queued = awaited_ == Awaited::anyone;
  if (awaited_ != Awaited::rematch) stop_waiting();
  ask(request);
  has_left_the_queue_ = true;
  awaited_before_ = was_queued && awaited != Awaited::anyone ? Awaited::anyone : Awaited::nothing;
  awaited_ = awaited;
  has_moved_on_ = has_moved_on_ || awaited != Awaited::rematch;
  if (const auto* challenge = request.as<request::Challenge>()) challenged_ = challenge->player;
}

void Meeting::stop_waiting() {
  if (std::exchange(awaited_, Awaited::nothing) != Awaited::nothing) channel_.send(request::Leave{});
}

void Meeting::play() {
  if (awaited_ == Awaited::anyone) return guide();
  opponent_is_there_ = wants_same_opponent_ = false;
  seek(Awaited::anyone, wish_);
}

void Meeting::rematch() {
  if (!last_.result) return view_.say("A rematch can be asked for once a game is over.");
  if (awaited_ != Awaited::rematch) seek(Awaited::rematch, request::Rematch{last_.game});
}

void Meeting::cancel() {
  if (awaited_ == Awaited::nothing) return view_.say("You are waiting for nobody.");
  stop_waiting();
  opponent_is_there_ = wants_same_opponent_ = false;
  has_moved_on_ = true;
  guide();
}

void Meeting::list() {
  wants_whole_lobby_ = true;
  ask(request::Lobby{});
}

void Meeting::obey(const Phrase& phrase) {
  if (phrase.verb == Verb::board) return change_board(phrase.object);
  const auto request = lobby_.request_for(phrase, wish_);
  if (!request) return;
  if (phrase.verb == Verb::challenge) return seek(Awaited::challenge, *request);
  ask(*request);
}

// After a game with a person, the new board is put to that person, as privately as the last.
void Meeting::change_board(const std::string& text) {
  auto terms = parse_board(text);
  if (!terms) {
    return view_.say(fmt::format("Type board and one of {}; or a size, such as 15x15, or 7x7 4 for four in a row.",
                                 fmt::join(words(Preset{}), ", ")));
  }
  terms->games = wish_.terms.games;
  if (!from_word<Preset>(text)) terms->clock = wish_.terms.clock;
  const auto checked = resolve(*terms);
  if (!checked) return view_.say(checked.error().message);
  wish_.terms = *terms;

  if (!wants_same_opponent_) return seek(Awaited::anyone, wish_);
  if (lobby_.has_challenge(opponent(), *checked)) return obey({Verb::accept, opponent()});
  seek(Awaited::challenge, request::Challenge{{opponent(), *terms}, last_.room, last_.is_private});
}

}  // namespace ttt::client
