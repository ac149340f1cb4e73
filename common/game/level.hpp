// The built-in players.
#pragma once

#include <string>

#include "common/game/types.hpp"

namespace ttt {

enum class Level : std::uint8_t { random, easy, medium, hard };

constexpr auto words(Level) { return std::to_array<std::string_view>({"random", "easy", "medium", "hard"}); }

inline std::string bot_name(Level level) { return std::string(word(level)) + " bot"; }

}  // namespace ttt
