#include "engine/blocking_search.hpp"

#include <algorithm>
#include <utility>

#include "engine/helper_threads.hpp"
#include "engine/pairing.hpp"

namespace ttt::engine {
namespace {

constexpr std::size_t blocks_to_pair_after = 12;
constexpr std::size_t blocks_to_search = 3;

struct WeighedCell {
  std::int64_t weight;
  CellSet cell;
  auto operator<=>(const WeighedCell&) const = default;
};

std::vector<WeighedCell> heaviest_first(const OpenWindows& windows, CellSet cells) {
  const OpenWindows::Weights weights = windows.weights();
  std::vector<WeighedCell> weighed;
  weighed.reserve(64);
  for (; cells != 0; cells &= cells - 1) weighed.push_back({weights[number_of_first(cells)], first_of(cells)});
  std::ranges::sort(weighed, std::greater());
  return weighed;
}

/// The cells that complete a window, and those that would leave two such.
struct Dangers {
  CellSet wins = 0;
  CellSet forks = 0;
};

Dangers dangers_in(const OpenWindows& windows) {
  Dangers dangers;
  CellSet threats = 0;
  for (const CellSet window : windows.all()) {
    if (!has_several(window)) {
      dangers.wins |= window;
    } else if (!has_several(window ^ first_of(window))) {
      dangers.forks |= threats & window;
      threats |= window;
    }
  }
  return dangers;
}

}  // namespace

BlockingSearch::BlockingSearch(const Position& start, Budget budget, AnswerTable& table, int thread_number)
    : budget_(budget), table_(table), thread_number_(thread_number) {
  if (start.free_cells() > 64) return;
  all_windows_ = all_windows(start.rules());
  cell_at_.resize(square_count);
  CellSet cell = 1;
  for (const Square square : start.free_squares())
    cell_at_[static_cast<std::size_t>(square)] = std::exchange(cell, cell << 1U);
}

bool BlockingSearch::mover_can_block(const Position& position) {
  if (cell_at_.empty()) return false;
  const auto windows = windows_of(position, other(position.turn()));
  return windows && holds_with_the_move(*windows);
}

std::optional<OpenWindows> BlockingSearch::windows_of(const Position& position, Mark attacker) const {
  OpenWindows windows;
  for (const std::vector<Square>& window : all_windows_) {
    if (std::ranges::any_of(window, [&](Square square) { return position.at(square) == other(attacker); })) continue;
    CellSet lacking = 0;
    for (const Square square : window)
      lacking |= position.is_free(square) ? cell_at_[static_cast<std::size_t>(square)] : 0;
    if (lacking == 0) continue;  // Part of a run that is too long for exact rules.
    if (windows.all().size() == OpenWindows::capacity) return std::nullopt;
    windows.add(lacking);
  }
  return windows;
}

bool BlockingSearch::holds_with_the_move(OpenWindows windows) {
  if (const CellSet wins = dangers_in(windows).wins; wins != 0)
    return !has_several(wins) && holds_without_the_move(windows.after_block(wins));
  const CellSet worth_playing = windows.drop_paired();
  if (windows.potential() < OpenWindows::one) return true;

  const std::vector<WeighedCell> blocks = heaviest_first(windows, worth_playing);
  const auto heaviest = [&](std::size_t count) { return std::span(blocks).first(std::min(count, blocks.size())); };
  return std::ranges::any_of(heaviest(blocks_to_pair_after),
                             [&](const WeighedCell& block) { return has_pairing(windows.after_block(block.cell)); }) ||
         std::ranges::any_of(heaviest(blocks_to_search), [&](const WeighedCell& block) {
           return holds_without_the_move(windows.after_block(block.cell));
         });
}

bool BlockingSearch::holds_without_the_move(OpenWindows windows) {
  if (!budget_.spend() || gave_up()) return false;
  if (const Dangers dangers = dangers_in(windows); (dangers.wins | dangers.forks) != 0) return false;
  const CellSet worth_playing = windows.drop_paired();
  if (2 * windows.potential() < OpenWindows::one || has_pairing(windows)) return true;
  const std::uint64_t hash = windows.hash();
  if (const auto known = table_.find(hash)) return *known;

  // Groups that share no cell are separate games: the defender answers in whichever the attacker plays.
  const CellSet group = windows.first_group();
  const CellSet rest = windows.cells() ^ group;
  const bool holds = rest == 0 ? holds_against_every_attack(windows, worth_playing)
                               : holds_without_the_move(windows.after_block(rest)) &&
                                     holds_without_the_move(windows.after_block(group));
  if (!gave_up()) table_.store(hash, holds);
  return holds;
}

bool BlockingSearch::holds_against_every_attack(const OpenWindows& windows, CellSet attacks) {
  std::vector<WeighedCell> ordered = heaviest_first(windows, attacks);
  const std::int64_t potential = windows.potential();
  std::erase_if(ordered, [&](const WeighedCell& attack) { return potential + attack.weight < OpenWindows::one; });
  start_elsewhere(ordered, thread_number_);
  return std::ranges::all_of(
      ordered, [&](const WeighedCell& attack) { return holds_with_the_move(windows.after_attack(attack.cell)); });
}

}  // namespace ttt::engine
