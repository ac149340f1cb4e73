// What a mark in one cell would make along one line, and along all four together.
// The names are Gomoku's and hold for any k: a "four" is one short of a line, and a "three" is two short.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "common/game/rules.hpp"

namespace ttt::engine {

/// "Open" means that one reply cannot stop it from growing; "wide" that it can grow in the most ways.
enum class Shape : std::uint8_t {
  dead,
  cramped,
  roomy,
  started,
  two,
  open_two,
  wide_two,
  three,
  open_three,
  wide_three,
  four,
  open_four,
  five,
};
inline constexpr int shape_count = 13;

/// What the four shapes through a cell add up to, from least to most urgent.
enum class Threat : std::uint8_t {
  none,
  quiet,       ///< Builds on another mark.
  three,       ///< Threatens an open four.
  three_plus,  ///< The same, and builds in another direction too.
  double_three,
  four,  ///< Threatens to win at once.
  four_plus,
  four_three,
  open_four,  ///< Threatens to win in two cells, so it wins unless the opponent can first.
  five,       ///< Wins.
};
inline constexpr int threat_count = 10;

/// One line of the board as one side sees it, a bit for each cell.
struct Line {
  std::uint64_t own = 0;
  std::uint64_t usable = 0;  ///< On the board, and not the opponent's.
};

/// The unbroken run of usable cells that goes through `at`, as bits.
constexpr std::uint64_t visible_from(Line line, int at) {
  const int ahead = std::countr_one(line.usable >> (at + 1));
  const int behind = std::countl_one((line.usable << (63 - at)) << 1U);
  return ((std::uint64_t{2} << (ahead + behind)) - 1) << (at - behind);
}

/// Four shapes, four bits each.
using ShapeSet = std::uint16_t;

constexpr Shape shape_in(ShapeSet shape_set, int direction) {
  return static_cast<Shape>((shape_set >> (4 * direction)) & 15);
}

/// The shape made by a mark at bit `at`.
Shape classify(const Rules& rules, Line line, int at);

/// The threat that each ShapeSet adds up to, indexed by that ShapeSet.
const std::vector<Threat>& threats();

/// How promising a move looks by its shapes alone. This is all of `medium`'s judgement, and grades are measured
/// against `medium`, so it must not change.
int appeal(ShapeSet shape_set);

}  // namespace ttt::engine
