// Reads a class list, as teachers save one.
#pragma once

#include <vector>

#include "common/sheets/encoding.hpp"

namespace ttt::sheets {

inline constexpr std::size_t roster_bytes = std::size_t{8} << 20U;

/// The names, in order. It never guesses: a file that could be read in two ways gets a complaint.
Expected<std::vector<std::string>, Complaint> read_roster(std::string_view bytes);

}  // namespace ttt::sheets
