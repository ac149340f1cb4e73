// A simpler game, played on the windows (runs of k cells) that an attacker could still fill. The attacker needs every
// cell of one window, and the defender only blocks. A defender who never loses this game never loses the real one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

namespace ttt::engine {

/// Up to 64 cells, a bit for each.
using CellSet = std::uint64_t;

constexpr CellSet first_of(CellSet cells) { return cells & (~cells + 1); }
constexpr std::size_t number_of_first(CellSet cells) { return static_cast<std::size_t>(std::countr_zero(cells)); }
constexpr bool has_several(CellSet cells) { return (cells & (cells - 1)) != 0; }

class OpenWindows {
 public:
  static constexpr std::size_t capacity = 128;
  /// This stands for 1 in the Erdős–Selfridge potential, which potential.hpp explains.
  static constexpr std::int64_t one = std::int64_t{1} << 32U;

  /// For each cell, what taking it adds to the potential, or blocking it removes.
  using Weights = std::array<std::int64_t, 64>;

  /// Adds a window, given as the cells that the attacker still lacks in it.
  void add(CellSet window) { windows_[count_++] = window; }
  std::span<const CellSet> all() const { return {windows_.data(), count_}; }

  OpenWindows after_attack(CellSet cell) const;
  OpenWindows after_block(CellSet cells) const;

  /// Two cells that are in just the same windows are a pair: the defender answers either with the other. This drops
  /// such windows. Returns the cells worth playing, which are those whose windows no other cell has all of.
  CellSet drop_paired();

  /// The cells of the first window, and of every window that is linked to it through shared cells.
  CellSet first_group() const;

  CellSet cells() const;
  std::int64_t potential() const;
  Weights weights() const;
  /// The hash depends only on the windows, and not on which moves left them open.
  std::uint64_t hash() const;

 private:
  std::array<CellSet, capacity> windows_;
  std::size_t count_ = 0;
};

}  // namespace ttt::engine
