// Plays the moves that a pupil's bot has made before, so that a slow search need not be run again.
#pragma once

#include <map>

#include "tools/exam/diagnosis.hpp"
#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

class RememberedBot final : public Bot {
 public:
  /// `moves` must cover every position. Returns nothing if the bot has ever given two answers to one.
  static std::unique_ptr<Bot> of(const std::vector<MoveMade>& moves) {
    auto bot = std::make_unique<RememberedBot>();
    for (const auto& [board, cell] : moves) {
      if (bot->moves_.try_emplace(board.rows(), cell).first->second != cell) return nullptr;
    }
    return bot;
  }

  void new_game(std::uint64_t /*seed*/) override {}
  Expected<Answer, Fault> move(const Turn& turn) override { return Answer{moves_.at(turn.game.board().rows())}; }

 private:
  std::map<std::vector<std::string>, Cell> moves_;
};

}  // namespace ttt::tools
