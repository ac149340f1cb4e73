#include "engine/engine.hpp"

#include <algorithm>

#include "engine/hard_player.hpp"

namespace ttt::engine {
namespace {

using namespace std::chrono_literals;

constexpr Millis unhurried = 1s;
/// This is under half of what a recent processor manages, so a search that counts positions usually ends in time.
constexpr std::uint64_t positions_a_millisecond = 500;

// Takes a win, notices half of the opponent's, and otherwise plays anywhere near the action.
Square easy_move(const Position& position, const std::vector<Square>& shuffled, bool alert) {
  const Mark mover = position.turn();
  if (const auto win = position.find_any(mover, Threat::five)) return *win;
  if (const auto block = position.find_any(other(mover), Threat::five); block && alert) return *block;
  const auto near =
      std::ranges::find_if(shuffled, [&](Square square) { return position.threat(mover, square) != Threat::none; });
  return near != shuffled.end() ? *near : shuffled.front();
}

// Answers every threat that it can see, and looks no further.
Square medium_move(Position& position, std::vector<Square> shuffled) {
  const Mark mover = position.turn();
  if (const auto move = position.obvious_move()) return *move;
  std::ranges::stable_sort(shuffled, std::greater(), [&](Square square) { return position.urgency(square); });
  const auto safe = std::ranges::find_if(shuffled, [&](Square square) {
    position.play(square);
    const bool forked = position.count(other(mover), Threat::open_four) > 0;
    position.undo();
    return !forked;
  });
  return safe != shuffled.end() ? *safe : shuffled.front();
}

}  // namespace

Millis thinking_time(const TimeControl& control, Millis left) {
  const Millis safe = std::max({left * 3 / 10, (left * 97 / 100) - 14ms, 1ms});
  const Millis wanted = control.per_move ? left : (left / 20) + (control.increment * 3 / 4);
  return std::clamp(wanted, 1ms, std::min<Millis>(safe, 5s));
}

Effort effort_for(const std::optional<TimeControl>& control, Millis left, bool repeatable) {
  const auto positions_in = [](Millis time) {
    return static_cast<std::uint64_t>(time.count()) * positions_a_millisecond;
  };
  if (!control && repeatable) return {.positions = positions_in(unhurried)};
  if (!control) return {.time = 5 * unhurried, .positions = positions_in(unhurried)};
  if (!repeatable) return {.time = thinking_time(*control, left)};
  // The time left on a clock depends on the machine's speed, so a repeatable search goes by the game's terms alone.
  const TimeControl lean{control->per_move ? control->initial : control->initial / 2, control->increment,
                         control->per_move};
  return {.positions = positions_in(thinking_time(lean, lean.initial))};
}

Effort lesser_of(const Effort& one, const Effort& another) {
  const auto lesser = [](const auto& a, const auto& b) { return a && (!b || *a < *b) ? a : b; };
  return {.time = lesser(one.time, another.time), .positions = lesser(one.positions, another.positions)};
}

Engine::Engine(std::uint64_t seed, int threads) : random_(seed), threads_(threads) { threats(); }
Engine::~Engine() = default;

Cell Engine::choose(Level level, const Board& board, const Effort& effort) {
  Meter meter(effort);
  Position position(board);
  std::vector<Square> shuffled = position.free_squares();
  std::ranges::shuffle(shuffled, random_);
  switch (level) {
    case Level::random: return cell_of(shuffled.front());
    case Level::easy: return cell_of(easy_move(position, shuffled, random_() % 2 == 0));
    case Level::medium: return cell_of(medium_move(position, shuffled));
    case Level::hard: break;
  }
  if (!hard_) hard_ = std::make_unique<HardPlayer>(threads_);
  const Square square = hard_->choose(position, Budget(meter), shuffled);
  positions_ += meter.positions();
  return cell_of(square);
}

}  // namespace ttt::engine
