// The lines of the Gomocup protocol, for both a manager and an engine. A cell is "x,y", with the column first.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/game/types.hpp"

namespace ttt::tools::gomocup {

/// The `time_left` of a game with no bank.
inline constexpr Millis no_limit{2'147'483'647};

/// The letters that a line begins with, in capitals.
std::string keyword_of(std::string_view line);
std::string_view after_keyword(std::string_view line);

/// Whatever follows the two numbers is ignored.
std::optional<Cell> leading_cell(std::string_view text);
std::string cell_text(Cell cell);

/// The name, or else the author, and the version in an answer to ABOUT, or the start of one that is free text.
std::string name_in_about(std::string_view about);

}  // namespace ttt::tools::gomocup
