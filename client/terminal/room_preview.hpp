// Holds back a request to play in a room, until the player has seen the terms of whoever is waiting there.
#pragma once

#include "client/terminal/effects.hpp"

namespace ttt::client {

class RoomPreview {
 public:
  RoomPreview(Effects& effects, bool attended) : effects_(effects), attended_(attended) {}

  /// Sends the request. If it is to play in a room, it first asks the server who is waiting there.
  void send(const Request& request);
  /// Returns whether the message was the answer to that question, which is of no use to anything else.
  bool take_answer(const Message& message);

  bool asks_player() const { return stage_ == Stage::asking_player; }
  /// Joins the room if the line agrees to that, and otherwise asks again.
  void take_line(std::string_view line);

 private:
  enum class Stage : std::uint8_t { idle, asking_server, asking_player };

  void show_terms(const message::Waiter& waiter);
  void ask_player();
  void join();

  Effects& effects_;
  bool attended_;
  Stage stage_ = Stage::idle;
  request::Play held_;
};

}  // namespace ttt::client
