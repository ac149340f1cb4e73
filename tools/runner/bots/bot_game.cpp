#include "tools/runner/bots/bot_game.hpp"

#include <stdexcept>

#include "common/os/interrupts.hpp"
#include "engine/position.hpp"

namespace ttt::tools {

std::optional<PlayedGame> play_bot_game(ByMark<Bot*> bots, const BotGame& setup,
                                        const std::function<bool()>& given_up) {
  for (const Mark mark : both_marks)
    bots[mark]->new_game(
        engine::scatter(setup.seed ^ engine::scatter(static_cast<std::uint64_t>((4 * setup.labels.id) + mark))));
  const auto started_at = std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch()).count();
  Game game(setup.terms.rules, setup.terms.clock, static_cast<int>(setup.opening.size()));
  for (const Cell cell : setup.opening) static_cast<void>(game.replay({cell}));

  PlayedGame played;
  std::vector<Millis> measured(setup.opening.size());
  while (!game.outcome()) {
    const Mark mover = game.board().turn();
    const message::State state = seen_by(state_of(game, setup.labels, {}), mover);
    bots[other(mover)]->observe(seen_by(state, other(mover)));
    Turn turn{.game = game, .state = state, .move_limit = setup.move_limit};
    turn.patience = turn.allowed().value_or(hang_time);
    const auto answer = bots[mover]->move(turn);
    if (os::interrupted() || given_up()) return std::nullopt;

    if (!answer) {
      played.fault = answer.error();
    } else if (answer->charged > turn.patience) {
      played.fault = Fault{Reason::time, "did not move in time"};
    } else if (const auto refusal = game.replay({answer->cell, answer->charged})) {
      played.fault = illegal_move(answer->cell, *refusal);
      played.illegal_cell = answer->cell;
    } else {
      measured.push_back(answer->took);
      continue;
    }
    bots[mover]->abandon();
    game.end({win_for(other(mover)), played.fault->reason}, {});
  }
  for (const Mark mark : both_marks) bots[mark]->observe(seen_by(state_of(game, setup.labels, {}), mark));
  played.record = record_of(game, setup.labels, started_at);
  played.record.move_times_ms = std::move(measured);
  return played;
}

PlayedGame play_whole_game(Bot& bot, Mark own, Bot& opponent, const BotGame& setup) {
  const ByMark<Bot*> bots{&bot, &opponent};
  auto played = play_bot_game(own == NOUGHT ? bots : bots.swapped(), setup, [] { return false; });
  if (!played) throw std::runtime_error("interrupted");
  return std::move(*played);
}

}  // namespace ttt::tools
