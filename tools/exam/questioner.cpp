#include "tools/exam/questioner.hpp"

#include <algorithm>
#include <utility>

namespace ttt::tools {

TimeControl clock_for_pupils(const Terms& terms) {
  return terms.clock.value_or(TimeControl::each_move(std::chrono::seconds(1)));
}

BotOptions options_for_pupils(const Terms& terms, std::optional<Millis> start_time) {
  constexpr Millis longest_idle = std::chrono::seconds(20);
  const Millis start = start_time.value_or(generous_start_time);
  return {.repeatable = true,
          .excuse_busy_machine = true,
          .start_time = start,
          .load_time = start,
          .grace = terms.clock ? Millis(0) : hang_time,
          .longest_idle = std::max(longest_idle, start_time.value_or(longest_idle)),
          .warm_up_on = terms.rules};
}

Questioner::Questioner(const Spec& spec, const BotOptions& options)
    : bot_(make_bot(spec, options)), grace_(options.grace) {}

void Questioner::start() {
  if (std::exchange(has_started_, true)) return;
  bot_->new_game(0);
  seen_.start_time = time_outside_moves_ = bot_->time_outside_moves();
}

void Questioner::note_time_outside_moves() {
  const Millis more = bot_->time_outside_moves() - time_outside_moves_;
  time_outside_moves_ += more;
  seen_.time += more;
  seen_.overtime += more;
}

std::optional<Cell> Questioner::ask(const Game& game) {
  // Above the numbers of the games, so that a program does not take a position for a part of one.
  constexpr GameId first_question = 10'000;
  start();
  const auto answer = ask_for_move(*bot_, game, first_question + questions_++);
  note_time_outside_moves();
  if (!answer) {
    note_fault(answer.error(), game, std::nullopt);
    return std::nullopt;
  }
  note_time(answer->took, game);
  if (const auto refusal = game.board().check(game.board().turn(), answer->cell)) {
    note_fault(illegal_move(answer->cell, *refusal), game, answer->cell);
    return std::nullopt;
  }
  seen_.moves.push_back({game.board(), answer->cell});
  return answer->cell;
}

PlayedGame Questioner::play(Bot& opponent, Mark own, const BotGame& setup) {
  start();
  PlayedGame played = play_whole_game(*bot_, own, opponent, setup);
  note_time_outside_moves();

  Game game(setup.terms.rules, setup.terms.clock);
  for (std::size_t ply = 0; ply < played.record.moves.size(); ++ply) {
    const Cell cell = played.record.moves[ply];
    if (game.board().turn() == own && ply >= setup.opening.size()) {
      seen_.moves.push_back({game.board(), cell});
      note_time(played.record.move_times_ms.at(ply), game);
    }
    static_cast<void>(game.replay({cell}));
  }
  if (played.fault) {
    note_fault(*played.fault, game, played.illegal_cell);
  } else {
    forget_overruns();
  }
  return played;
}

void Questioner::note_time(Millis took, const Game& game) {
  seen_.time += took;
  if (grace_ > Millis(0)) seen_.overtime += std::max(Millis(0), took - game.control().value().initial);
  if (took <= seen_.slowest_move) return;
  seen_.slowest_move = took;
  seen_.ply_of_slowest_move = game.board().ply();
}

void Questioner::note_fault(const Fault& fault, const Game& game, std::optional<Cell> illegal_cell) {
  seen_.last_fault = {fault, game.board(), illegal_cell};
  if (illegal_cell) seen_.moves.push_back({game.board(), *illegal_cell});
  const bool is_chief = !seen_.chief_fault || (fault.is_exception && !seen_.chief_fault->fault.is_exception);
  if (is_chief && !illegal_cell) seen_.chief_fault = seen_.last_fault;
  if (seen_.lacking.empty()) seen_.lacking = fault.lacking;
  if (!fault.still_runs) ++seen_.restarts;
  if (fault.reason == Reason::time || fault.reason == Reason::flood) ++seen_.overruns_in_a_row;
  if (fault.reason != Reason::time) return;
  seen_.time += game.control().value().initial + grace_;
  seen_.overtime += grace_;
}

}  // namespace ttt::tools
