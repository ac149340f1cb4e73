#include "client/terminal/room_preview.hpp"

#include <fmt/core.h>

#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

void RoomPreview::send(const Request& request) {
  if (request.is<request::Leave>()) stage_ = Stage::idle;
  const auto* play = request.as<request::Play>();
  if (play != nullptr && play->room && !play->bot) {
    held_ = *play;
    stage_ = Stage::asking_server;
    effects_.emplace_back(effect::Send{request::Lobby{play->room}});
  } else {
    effects_.emplace_back(effect::Send{request});
  }
}

bool RoomPreview::take_answer(const Message& message) {
  if (message.is<message::Welcome>()) stage_ = Stage::idle;  // After a reconnection the request is made again.
  const auto* lobby = message.as<message::Lobby>();
  if (stage_ != Stage::asking_server || (lobby == nullptr && !message.is<message::Refused>())) return false;
  if (lobby != nullptr && !lobby->waiting.empty()) show_terms(lobby->waiting.front());
  // If the question was refused, `play` is sent all the same, because its own refusal says more.
  if (!asks_player()) join();
  return true;
}

// A game can be left at no cost before one has moved, so only a clock that was not asked for is worth a question.
void RoomPreview::show_terms(const message::Waiter& waiter) {
  const auto terms = resolve(waiter.terms);
  if (!terms || !agrees(held_.terms, *terms)) return;
  effects_.emplace_back(effect::Say{fmt::format("{} is waiting in room {} to play {}.", waiter.name,
                                                held_.room.value_or(""), phrases::terms(waiter.terms))});
  if (terms->clock && !held_.terms.clock && attended_) ask_player();
  held_.terms = waiter.terms;  // The server will then refuse, if the terms have changed in the meantime.
}

void RoomPreview::take_line(std::string_view line) {
  line = trimmed(line);
  if (line.empty() || line == "y" || line == "yes") {
    join();
  } else {
    ask_player();
  }
}

void RoomPreview::ask_player() {
  stage_ = Stage::asking_player;
  effects_.emplace_back(effect::Say{"Press Enter to join, or type quit."});
}

void RoomPreview::join() {
  stage_ = Stage::idle;
  effects_.emplace_back(effect::Send{held_});
}

}  // namespace ttt::client
