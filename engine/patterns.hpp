// What one side has along one line round a cell, in the detail that the network learns from.
#pragma once

#include <bit>

#include "engine/shapes.hpp"

namespace ttt::engine {

/// A Shape, and the row of the network that stands for it. Row 0 is a line with no mark to build on. The rest of the
/// first `shape_count` rows are the shapes themselves. In five in a row, each way of placing the marks has its own row.
class Pattern {
 public:
  Pattern() = default;
  Pattern(Shape shape, std::size_t row)
      : bits_(static_cast<std::uint16_t>((row << 4U) | static_cast<unsigned>(shape))) {}

  Shape shape() const { return static_cast<Shape>(bits_ & 15U); }
  std::size_t row() const { return bits_ >> 4U; }
  bool operator==(const Pattern&) const = default;

 private:
  friend class PatternSet;
  std::uint16_t bits_ = 0;
};

/// One side's patterns along a cell's four lines.
class PatternSet {
 public:
  Pattern at(int direction) const {
    return std::bit_cast<Pattern>(static_cast<std::uint16_t>(bits_ >> (16 * direction)));
  }

  /// Replaces the pattern in that direction, which is one of these two, with the other.
  void exchange(int direction, Pattern one, Pattern another) {
    bits_ ^= static_cast<std::uint64_t>(one.bits_ ^ another.bits_) << (16 * direction);
  }

  // The multiplication moves each pattern's lowest four bits to the top, side by side.
  ShapeSet shapes() const {
    return static_cast<ShapeSet>(((bits_ & 0x000F'000F'000F'000FU) * 0x0001'0010'0100'1000U) >> 48U);
  }

 private:
  std::uint64_t bits_ = 0;
};

/// Finds patterns for one k and `exact`, by looking them up where k is small enough.
class PatternTable {
 public:
  /// Returns the table for those rules, which is made when it is first asked for and is shared by all threads.
  static const PatternTable& of(const Rules& rules);

  explicit PatternTable(const Rules& rules);

  /// How far along a line one mark can change another cell's pattern.
  int reach() const { return reach_; }

  /// The pattern made by a mark at bit `at`.
  Pattern at(Line line, int at) const { return known_.empty() ? by_shape(line, at) : known_[number_of(line, at)]; }

  /// Calls `work` with a function that does what `at` does, so that a loop checks only once whether there is a table.
  template <class Work>
  auto with_finder(const Work& work) const {
    if (known_.empty()) return work([this](Line line, int at) { return by_shape(line, at); });
    return work([this](Line line, int at) { return known_[number_of(line, at)]; });
  }

  /// The shape that each row stands for.
  const std::vector<Shape>& row_shapes() const { return row_shapes_; }

 private:
  /// The cells round `at` as digits in base 3: blocked, free or the side's own.
  std::size_t number_of(Line line, int at) const {
    const auto around = [&](std::uint64_t bits) { return ternary_[((bits << reach_) >> at) & window_]; };
    return std::size_t{around(line.own)} + around(line.usable);
  }
  Line line_numbered(std::size_t number) const;
  [[gnu::noinline]] Pattern by_shape(Line line, int at) const;
  Pattern first_seen(Line line);

  Rules rules_;
  int reach_;
  std::uint64_t window_ = 0;
  std::vector<std::uint16_t> ternary_;
  std::vector<Pattern> known_;
  std::vector<Shape> row_shapes_;
};

}  // namespace ttt::engine
