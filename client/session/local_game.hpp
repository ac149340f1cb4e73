// A game with no server. It takes the same requests as a server does, and answers with the same messages.
#pragma once

#include <deque>
#include <functional>

#include "client/session/channel.hpp"
#include "common/protocol/report.hpp"

namespace ttt::client {

/// The choices that take more than the rules. Whoever starts a local game supplies them, so a client needs no engine.
struct Computer {
  /// The move of a built-in player that has `time_left` on its clock, if the game has one.
  std::function<Cell(Level level, const Game& game, Millis time_left)> move;
  std::function<Cell(const Board& board)> hint;
  std::function<std::vector<Cell>(const Terms& terms)> opening;
  std::function<message::Analysis(const message::Record& record)> analyse;
};

class LocalGame final : public Channel {
 public:
  /// With no `bot`, the keyboard plays both sides.
  LocalGame(const Terms& terms, std::optional<Level> bot, Computer computer);

  void send(const Request& request) override;
  Incoming receive(const Wait& wait) override;

 private:
  void start(const Series& series);
  void start_afresh(const Terms& terms);
  void play(Cell cell);
  void grant(Offering what);
  void lose(Mark loser, Reason reason);
  void announce();

  Terms terms_;
  std::optional<Level> bot_;
  Mark bot_mark_ = NOUGHT;
  Computer computer_;
  GameLabels labels_;
  Game game_;
  std::vector<Cell> opening_to_repeat_;  ///< Empty once the last one has been played from both sides.
  std::optional<message::Record> to_analyse_;
  std::deque<Message> ready_;
};

}  // namespace ttt::client
