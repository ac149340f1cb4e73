#include "client/session/recovery.hpp"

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

Notice missed_ending(const message::State& state, bool for_a_person) {
  const Mark won = winner(*state.result);
  std::string_view verdict = word(*state.result);
  if (for_a_person && state.result == Result::aborted) verdict = "it had no result";
  if (won != EMPTY) verdict = won == state.you ? "you won" : "you lost";
  return {fmt::format("Game {} ended while you were away: {}.", state.game, verdict)};
}

}  // namespace

void Recovery::note_sent(const Request& request) {
  if (request.is<request::Move>() || request.is<request::Resign>()) unanswered_ = request;
  if (request.is<request::Play>() || request.is<request::Enter>() || request.is<request::Challenge>()) {
    game_request_ = request;
    stage_ = Stage::asking_for_game;
  }
  if (request.is<request::Leave>()) game_request_.reset();
}

Recovery::Step Recovery::receive(const Message& message) {
  if (const auto* welcome = message.as<message::Welcome>()) return on_welcome(*welcome);
  if (const auto* state = message.as<message::State>()) return on_state(*state);
  if (const auto* over = message.as<message::TournamentOver>()) {
    const bool is_awaited = entry() != nullptr && name_key(entry()->tournament) == name_key(over->tournament);
    if (!is_awaited) return {.pass_on = Notice{over->tournament + " ended while you were away."}};
  }
  const bool is_refusal = message.is<message::Refused>();
  if (is_refusal && stage_ == Stage::asking_for_result)
    throw std::runtime_error("the server no longer has your game: it was started again with other data");
  if (is_refusal) unanswered_.reset();
  const auto* declined = message.as<message::Declined>();
  const bool ends_challenge = is_refusal || (declined != nullptr && !declined->what);
  if (ends_challenge && game_request_ && game_request_->is<request::Challenge>()) game_request_.reset();
  return {.pass_on = message};
}

Recovery::Step Recovery::on_welcome(const message::Welcome& welcome) {
  // A player who is entered in a tournament stays in it, whatever they asked for this time.
  if (welcome.tournament && entry() == nullptr) game_request_ = request::Enter{{*welcome.tournament}};
  if (stage_ == Stage::asking_for_result) stage_ = Stage::seated;
  if (entry() != nullptr) return {.send = game_request_, .pass_on = Message(welcome)};
  if (welcome.game) return {.pass_on = Message(welcome)};  // The game's state follows.
  if (stage_ == Stage::asking_for_game) return {.send = game_request_, .pass_on = Message(welcome)};
  // The game was over already, and a drop ends any wait for a rematch.
  if (!unfinished_game_) return {.pass_on = Message(message::OpponentLeft{})};
  stage_ = Stage::asking_for_result;
  return {.send = request::Watch{{.game = unfinished_game_}}, .pass_on = Message(welcome)};
}

Recovery::Step Recovery::on_state(message::State state) {
  if (stage_ == Stage::asking_for_game && state.result) {
    // An entry has been sent already, on the welcome.
    return {.send = entry() == nullptr ? game_request_ : std::nullopt, .pass_on = missed_ending(state, for_a_person_)};
  }
  if (stage_ == Stage::asking_for_result) {
    // The answer to a `watch` is a spectator's state, so it lacks the player's own mark.
    state.you = mark_;
    state.more = false;
  }
  stage_ = Stage::seated;
  mark_ = state.you;
  unfinished_game_ = state.game;
  if (state.result && !state.more.value_or(false)) unfinished_game_.reset();

  if (unanswered_ && still_applies(*unanswered_, state)) return {.send = unanswered_};
  unanswered_.reset();
  return {.pass_on = Message(std::move(state))};
}

}  // namespace ttt::client
