// The columns for the board, the clock and the opening, which `games` and `tournaments` both have.
#pragma once

#include "common/protocol/terms.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

inline ClockFields clock_columns(const Terms& terms) { return terms.clock ? fields_of(*terms.clock) : ClockFields{}; }

inline TermsFields read_board(const Query& row) {
  const auto variant = from_word<Variant>(row.text("variant"));
  if (!variant) throw std::runtime_error("its variant is unknown");
  return {.rows = row.int32("rows"),
          .cols = row.int32("cols"),
          .k = row.int32("k"),
          .exact = row.flag("exact"),
          .variant = variant};
}

inline Terms valid_terms(const TermsFields& fields) {
  const auto terms = resolve(fields);
  if (!terms) throw std::runtime_error(terms.error().message);
  return *terms;
}

inline Terms read_terms(const Query& row, bool chosen_opening = false) {
  TermsFields fields = read_board(row);
  if (!chosen_opening) fields.openings = row.int32("openings");
  const auto time = [&](const char* name) { return row.is_null(name) ? std::nullopt : std::optional(row.int32(name)); };
  const ClockFields clock{
      .initial_ms = time("initial_ms"), .increment_ms = time("increment_ms"), .move_ms = time("move_ms")};
  if (clock.initial_ms || clock.move_ms) fields.clock = clock;
  Terms terms = valid_terms(fields);
  terms.openings = row.int32("openings");
  if (terms.openings < 0 || terms.openings >= terms.rules.cells())
    throw std::runtime_error("its opening does not fit its board");
  return terms;
}

}  // namespace ttt::server
