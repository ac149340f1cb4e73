// Holds back a request to play in a room, until the player has seen the terms of whoever is waiting there.
#pragma once

#include <fmt/core.h>

#include "client/terminal/effects.hpp"
#include "client/terminal/phrases.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

class RoomPreview {
 public:
  RoomPreview(Effects& effects, bool attended) : effects_(effects), attended_(attended) {}

  /// Sends the request. If it is to play in a room, it first asks the server who is waiting there.
  void send(const Request& request) {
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

  /// Returns whether the message was the answer to that question, which is of no use to anything else.
  bool take_answer(const Message& message) {
    if (message.is<message::Welcome>()) stage_ = Stage::idle;  // After a reconnection the request is made again.
    const auto* lobby = message.as<message::Lobby>();
    if (stage_ != Stage::asking_server || (lobby == nullptr && !message.is<message::Refused>())) return false;
    if (lobby != nullptr && !lobby->waiting.empty()) show_terms(lobby->waiting.front());
    // If the question was refused, `play` is sent all the same, because its own refusal says more.
    if (!asks_player()) join();
    return true;
  }

  bool asks_player() const { return stage_ == Stage::asking_player; }

  /// Joins the room if the line agrees to that, and otherwise asks again.
  void take_line(std::string_view line) {
    line = trimmed(line);
    if (line.empty() || line == "y" || line == "yes") {
      join();
    } else {
      ask_player();
    }
  }

 private:
  enum class Stage : std::uint8_t { idle, asking_server, asking_player };

  // A game can be left at no cost before one has moved, so only a clock that was not asked for is worth a question.
  void show_terms(const message::Waiter& waiter) {
    const auto terms = resolve(waiter.terms);
    if (!terms || !agrees(held_.terms, *terms)) return;
    effects_.emplace_back(effect::Say{fmt::format("{} is waiting in room {} to play {}.", waiter.name,
                                                  held_.room.value_or(""), phrases::terms(waiter.terms))});
    if (terms->clock && !held_.terms.clock && attended_) ask_player();
    held_.terms = waiter.terms;  // The server will then refuse, if the terms have changed in the meantime.
  }

  void ask_player() {
    stage_ = Stage::asking_player;
    effects_.emplace_back(effect::Say{"Press Enter to join, or type quit."});
  }

  void join() {
    stage_ = Stage::idle;
    effects_.emplace_back(effect::Send{held_});
  }

  Effects& effects_;
  bool attended_;
  Stage stage_ = Stage::idle;
  request::Play held_;
};

}  // namespace ttt::client
