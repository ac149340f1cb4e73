#include "client/terminal/room_preview.hpp"

#include <fmt/core.h>

#include <utility>

#include "client/terminal/input_line.hpp"
#include "client/terminal/phrases.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

void RoomDoor::send(const Request& request) {
  if (request.is<request::Leave>()) held_.reset();
  const auto* play = request.as<request::Play>();
  if (play == nullptr || !play->room || play->bot) return server_.send(request);
  held_ = *play;
  server_.send(request::Lobby{play->room});
}

Incoming RoomDoor::receive(const Wait& wait) {
  Incoming incoming = server_.receive(wait);
  if (message_in<message::Welcome>(incoming) != nullptr) held_.reset();  // The wish is made afresh.
  const auto* lobby = message_in<message::Lobby>(incoming);
  if (!held_ || (lobby == nullptr && message_in<message::Refused>(incoming) == nullptr)) return incoming;

  // After a refusal, `play` gets its own, which says more.
  request::Play play = std::exchange(held_, std::nullopt).value();
  if (lobby != nullptr && !lobby->waiting.empty()) {
    join(std::move(play), lobby->waiting.front());
  } else {
    server_.send(play);
  }
  return {};
}

// A game can be left at no cost before one has moved, so only a clock that was not asked for is worth a question.
void RoomDoor::join(request::Play play, const message::Waiter& waiter) {
  const auto terms = resolve(waiter.terms);
  if (terms && agrees(play.terms, *terms)) {
    view_.say(fmt::format("{} is waiting in room {} to play {}.", waiter.name, play.room.value_or(""),
                          phrases::terms(waiter.terms)));
    if (terms->clock && !play.terms.clock && view_.attended() && !player_agrees()) throw TurnedBack();
    play.terms = waiter.terms;  // So that the server refuses any others.
  }
  server_.send(play);
}

bool RoomDoor::player_agrees() {
  view_.say("Press Enter to join, or type quit.");
  while (!os::interrupted() && !view_.input_ended()) {
    const auto line = view_.read_line();
    if (!line) {
      os::wait_until(view_.wait().has_input, view_.wait().timeout);
    } else if (trimmed(*line).empty() || trimmed(*line) == "y" || trimmed(*line) == "yes") {
      return true;
    } else if (parse_typed(*line) == Typed(Command::quit)) {
      return false;
    } else {
      view_.say("Press Enter to join, or type quit.");
    }
  }
  return false;
}

}  // namespace ttt::client
