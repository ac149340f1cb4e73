// A player of a match: a level, or a program and the protocol that it speaks.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "common/game/level.hpp"
#include "common/game/rules.hpp"
#include "tools/runner/process/command.hpp"

namespace ttt::tools {

struct Spec {
  /// A `source` must be built, and found to be `text` or `tcp`, before it can play.
  enum class Kind : std::uint8_t { built_in, text, gomocup, tcp, source };

  std::string text;                 ///< As it was typed, without the name.
  std::optional<std::string> name;  ///< From NAME=PLAYER.
  Kind kind = Kind::built_in;
  Level level = Level::hard;
  std::optional<Millis> move_time;  ///< From "hard:20": think as if each move had this long.
  os::Command command;
  std::map<std::string, std::string> info;  ///< For a Gomocup engine: keys to send with INFO.
};

// These throw std::invalid_argument.
Spec parse_spec(const std::string& text);
void check_can_play(const Spec& spec, const Rules& rules);

}  // namespace ttt::tools
