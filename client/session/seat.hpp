// A bot's channel to a server. It asks for a game, and after each reconnection it carries on where it was.
#pragma once

#include "client/session/recovery.hpp"

namespace ttt::client {

class Seat final : public Channel {
 public:
  Seat(Channel& server, const Request& game_request) : server_(server), recovery_(game_request) {}

  void send(const Request& request) override {
    recovery_.note_sent(request);
    server_.send(request);
  }

  Incoming receive(const Wait& wait) override {
    Incoming incoming = server_.receive(wait);
    const Message* message = std::get_if<Message>(&incoming);
    if (message == nullptr) return incoming;
    const Recovery::Step step = recovery_.receive(*message);
    if (step.send) server_.send(*step.send);
    return step.pass_on;
  }

 private:
  Channel& server_;
  Recovery recovery_;
};

}  // namespace ttt::client
