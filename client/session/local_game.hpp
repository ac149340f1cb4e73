// A game with no server: the same rules, answering in the same messages.
#pragma once

#include <deque>

#include "client/session/channel.hpp"
#include "common/protocol/report.hpp"
#include "engine/engine.hpp"

namespace ttt::client {

class LocalGame final : public Channel {
 public:
  /// With no `bot`, the keyboard plays both sides.
  LocalGame(const Terms& terms, std::optional<Level> bot);

  void send(const Request& request) override;
  Incoming receive(const Wait& wait) override;

 private:
  void start(const Series& series);
  void start_afresh(const Terms& terms);
  void play(Cell cell);
  void grant(Offering what);
  void lose(Mark loser, Reason reason);
  void announce();
  void let_bot_move();

  Terms terms_;
  std::optional<Level> bot_;
  Mark bot_mark_ = NOUGHT;
  engine::Engine engine_{std::random_device()()};
  GameLabels labels_;
  Game game_;
  std::vector<Cell> opening_to_repeat_;  ///< Empty once the last one has been played from both sides.
  std::deque<Message> ready_;
};

}  // namespace ttt::client
