// A game with no server: the same rules, answering in the same messages.
#pragma once

#include <deque>

#include "client/session/channel.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {

class LocalTable final : public Channel {
 public:
  explicit LocalTable(const Terms& terms);

  void send(const Request& request) override;
  Incoming receive(Wait wait) override;

 private:
  void start(const Series& series);
  void play(Cell cell);
  void lose(Mark loser, Reason reason);
  void announce();

  Terms terms_;
  Billing billing_;
  Game game_;
  std::deque<Message> ready_;
};

}  // namespace ttt::client
