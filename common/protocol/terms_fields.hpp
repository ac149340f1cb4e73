// The terms of a match as they are written in a request or a message, where any of them may be left out.
#pragma once

#include <optional>

#include "common/game/rules.hpp"

namespace ttt {

/// Marks an optional field that is written as null when it is absent, instead of being left out.
struct OrNull {};

struct ClockFields {
  std::optional<int> initial_ms;
  std::optional<int> increment_ms;
  std::optional<int> move_ms;

  static void fields(auto& self, auto& field) {
    field("initial_ms", self.initial_ms);
    field("increment_ms", self.increment_ms);
    field("move_ms", self.move_ms);
  }
};

struct TermsFields {
  std::optional<int> rows;
  std::optional<int> cols;
  std::optional<int> k;
  std::optional<bool> exact;
  std::optional<Variant> variant;
  std::optional<ClockFields> clock;
  std::optional<int> games;
  std::optional<int> openings;

  static void fields(auto& self, auto& field) {
    field("rows", self.rows);
    field("cols", self.cols);
    field("k", self.k);
    field("exact", self.exact);
    field("variant", self.variant);
    field("clock", self.clock);
    field("games", self.games);
    field("openings", self.openings);
  }
};

}  // namespace ttt
