// The columns from `rows` to `move_ms`, and then `openings`, which games and tournaments share.
#pragma once

#include "common/protocol/terms.hpp"
#include "server/store/database.hpp"

namespace ttt::server {

inline ClockFields clock_columns(const Terms& terms) { return terms.clock ? fields_of(*terms.clock) : ClockFields{}; }

inline Terms read_terms(Query& row) {
  const auto small_or_null = [&row] {
    const auto value = row.integer_or_null();
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
  };
  TermsFields fields{row.small(), row.small(), row.small(), row.flag()};
  if (const ClockFields clock{small_or_null(), small_or_null(), small_or_null()}; clock.initial_ms || clock.move_ms)
    fields.clock = clock;
  fields.openings = row.small();
  const auto terms = resolve(fields);
  if (!terms) throw std::runtime_error(terms.error().message);
  return *terms;
}

}  // namespace ttt::server
