// Finds the row that heads a class list, and tells it from titles above and pupils below.
#pragma once

#include <compare>

#include "common/sheets/sheet.hpp"

namespace ttt::sheets {

/// How much a row looks like a header. Two rows are compared by these counts, in this order.
struct HeaderMerit {
  std::size_t name_headings = 0;
  std::size_t known_headings = 0;
  std::size_t filled_cells = 0;

  auto operator<=>(const HeaderMerit&) const = default;
};

struct Header {
  const Row* row = nullptr;  ///< Null if the sheet has no header.
  HeaderMerit merit;
  bool is_doubtful = false;  ///< Whether a pupil's row could hold the same words.

  explicit operator bool() const { return row != nullptr; }
};

/// `wanted` are the headings that the user asked for: a row that has them all is the header, in any language.
Header find_header(const Sheet& sheet, const std::vector<std::string_view>& wanted);

/// Whether its words alone show that the row is a header, and cannot be a pupil.
bool is_certainly_a_header(const Row& row);

}  // namespace ttt::sheets
