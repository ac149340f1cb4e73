// One game between two bots on this machine.
#pragma once

#include "tools/runner/bots/bot.hpp"

namespace ttt::tools {

struct BotGame {
  GameLabels labels;
  Terms terms;
  std::optional<Millis> move_limit;  ///< For each move, when the clock is a bank of time.
  std::vector<Cell> opening;
  std::uint64_t seed = 0;  ///< The game's number is mixed in.
};

struct PlayedGame {
  message::Record record;            ///< Its times are as measured, with no allowance taken off.
  std::optional<Fault> fault;        ///< The loser's.
  std::optional<Cell> illegal_cell;  ///< If that was the fault.

  Result result() const { return record.result.value_or(Result::aborted); }
};

/// Returns nothing after an interrupt, or once `given_up` returns true.
std::optional<PlayedGame> play_bot_game(ByMark<Bot*> bots, const BotGame& setup, const std::function<bool()>& given_up);

/// `bot` plays `own`. Throws std::runtime_error after an interrupt.
PlayedGame play_whole_game(Bot& bot, Mark own, Bot& opponent, const BotGame& setup);

}  // namespace ttt::tools
