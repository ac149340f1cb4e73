// What is said about a class list: why it is refused, or what its user should check.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace ttt::sheets {

/// Each front end picks its advice by this. protocol.md says what each cause means.
enum class Cause : std::uint8_t {
  // Why a list is refused.
  unreadable,
  too_large,
  wrong_encoding,
  unclear_columns,
  cut_name,
  no_pupils,
  // Why a list that was read has a notice.
  partial_names,
  possible_header,
  doubtful_row,
  assumption,
};

constexpr auto words(Cause) {
  return std::to_array<std::string_view>({"unreadable", "too_large", "wrong_encoding", "unclear_columns", "cut_name",
                                          "no_pupils", "partial_names", "possible_header", "doubtful_row",
                                          "assumption"});
}

struct Remark {
  Cause cause = Cause::unreadable;
  std::string text;  ///< Whole sentences, which are printable and name no flag or button.
};

}  // namespace ttt::sheets
