#include "engine/pairing.hpp"

#include <algorithm>
#include <bit>

namespace ttt::engine {
namespace {

constexpr std::size_t most_pairs = 32;

/// Gives out cells to pairs, as a bipartite matching.
class CellMatching {
 public:
  /// For each pair, the cells that would do.
  explicit CellMatching(std::span<const CellSet> choices) : choices_(choices) {}

  bool give_a_cell_to(std::size_t pair) {
    tried_ = 0;
    return find_cell_for(pair);
  }

 private:
  // Takes a cell that nobody has, or one whose owner can be given another.
  bool find_cell_for(std::size_t pair) {
    if (const CellSet unowned = choices_[pair] & ~owned_; unowned != 0) {
      owned_ |= first_of(unowned);
      owners_[number_of_first(unowned)] = pair;
      return true;
    }
    while (const CellSet untried = choices_[pair] & ~tried_) {
      tried_ |= first_of(untried);
      std::size_t& owner = owners_[number_of_first(untried)];
      if (owner == pair || !find_cell_for(owner)) continue;
      owner = pair;
      return true;
    }
    return false;
  }

  std::span<const CellSet> choices_;
  std::array<std::size_t, 64> owners_;
  CellSet owned_ = 0;
  CellSet tried_ = 0;
};

}  // namespace

bool has_pairing(const OpenWindows& windows) {
  // Windows along one line share a pair wherever they overlap by two cells.
  std::array<CellSet, most_pairs> choices;
  std::size_t pairs = 0;
  for (const CellSet window : windows.all()) {
    std::size_t pair = 0;
    while (pair < pairs && !has_several(choices[pair] & window)) ++pair;
    if (pair == most_pairs) return false;
    choices[pair] = pair == pairs ? window : choices[pair] & window;
    pairs = std::max(pairs, pair + 1);
  }
  CellSet cells = 0;
  for (std::size_t pair = 0; pair < pairs; ++pair) cells |= choices[pair];
  if (2 * pairs > static_cast<std::size_t>(std::popcount(cells))) return false;

  CellMatching matching({choices.data(), pairs});
  for (std::size_t cell = 0; cell < 2 * pairs; ++cell) {
    if (!matching.give_a_cell_to(cell / 2)) return false;
  }
  return true;
}

}  // namespace ttt::engine
