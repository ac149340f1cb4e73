#include "tools/runner/bots/bot.hpp"

#include <fmt/core.h>

#include "common/os/interrupts.hpp"
#include "engine/engine.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/process/stopwatch.hpp"

namespace ttt::tools {
namespace {

class BuiltIn final : public Bot {
 public:
  BuiltIn(Spec spec, const BotOptions& options)
      : spec_(std::move(spec)), repeatable_(options.repeatable), overrun_(options.engine_overrun) {}

  void new_game(std::uint64_t seed) override { engine_.emplace(seed); }

  Expected<Answer, Fault> move(const Turn& turn) override {
    Stopwatch stopwatch;
    engine::Effort effort = effort_for(turn);
    effort.stop = [&stopwatch] {
      stopwatch.read();
      return os::interrupted();
    };
    const Cell cell = engine_->choose(spec_.level, turn.game.board(), effort);
    const Millis took = stopwatch.read();
    // It stops with time to spare, so it is late only when the machine did not run it.
    const Millis patience = turn.patience.value_or(took);
    const bool excused = repeatable_ || took <= patience + overrun_;
    return Answer{cell, took, excused ? std::min(took, patience) : took};
  }

 private:
  engine::Effort effort_for(const Turn& turn) const {
    const Millis left = turn.usable(turn.clock().value_or(hang_time));
    engine::Effort effort = engine::effort_for(turn.game.control(), left, repeatable_);
    if (spec_.move_time && !turn.game.control()) effort = {};
    for (const auto& limit : {spec_.move_time, turn.move_limit}) {
      if (limit)
        effort = engine::lesser_of(effort, engine::effort_for(TimeControl::each_move(*limit), *limit, repeatable_));
    }
    return effort;
  }

  Spec spec_;
  bool repeatable_;
  Millis overrun_;
  std::optional<engine::Engine> engine_;
};

std::unique_ptr<Bot> make_adapter(const Spec& spec, const BotOptions& options) {
  switch (spec.kind) {
    case Spec::Kind::text: return make_text_bot(spec, options);
    case Spec::Kind::gomocup: return make_gomocup_bot(spec, options);
    case Spec::Kind::tcp: return make_tcp_bot(spec, options);
    case Spec::Kind::function: return make_function_bot(spec, options);
    case Spec::Kind::source: throw std::logic_error(spec.text + " has not been built");
    case Spec::Kind::built_in: break;
  }
  return std::make_unique<BuiltIn>(spec, options);
}

}  // namespace

std::optional<Millis> Turn::clock() const {
  return state.time_ms ? std::optional((*state.time_ms)[game.board().turn()]) : std::nullopt;
}

std::optional<Millis> Turn::allowed() const {
  if (clock() && move_limit) return std::min(*clock(), *move_limit);
  return clock();
}

Millis Turn::usable(Millis time) const { return over_network ? time - std::min(time / 4, Millis(250)) : time; }

std::unique_ptr<Bot> make_bot(const Spec& spec, const BotOptions& options) {
  BotOptions own = options;
  if (spec.longest_idle && own.longest_idle) own.longest_idle = spec.longest_idle;
  own.grace *= spec.slowness;
  auto bot = make_adapter(spec, own);
  return spec.read_error ? make_source_bot(std::move(bot), spec, own) : std::move(bot);
}

Fault illegal_move(Cell cell, Refusal refusal) {
  const char* what = "off the board";
  if (refusal == Refusal::occupied) what = "taken";
  if (refusal == Refusal::not_allowed) what = "free, but not one of the legal moves";
  return {.reason = Reason::illegal,
          .detail = fmt::format("played row {}, column {}, which is {}", cell.row, cell.col, what),
          .still_runs = true};
}

Expected<Answer, Fault> ask_for_move(Bot& bot, const Game& game, GameId id) {
  const message::State state = seen_by(state_of(game, {.id = id, .players = {"O", "X"}}, {}), game.board().turn());
  Turn turn{game, state};
  turn.patience = turn.allowed().value_or(hang_time);
  bot.new_game(static_cast<std::uint64_t>(id));
  auto answer = bot.move(turn);
  if (os::interrupted()) throw std::runtime_error("interrupted");
  return answer;
}

}  // namespace ttt::tools
