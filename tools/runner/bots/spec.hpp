// A player of a match: a level, or a program and the protocol that it speaks.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "common/game/level.hpp"
#include "common/game/rules.hpp"
#include "common/os/folders.hpp"
#include "tools/runner/bots/fault.hpp"
#include "tools/runner/process/command.hpp"

namespace ttt::tools {

struct Spec {
  /// A `source` must be built, and found to be `text`, `tcp` or a `function`, before it can play.
  enum class Kind : std::uint8_t { built_in, text, gomocup, tcp, function, source };

  std::string text;                 ///< As it was typed, without the name.
  std::optional<std::string> name;  ///< From NAME=PLAYER.
  Kind kind = Kind::built_in;
  Level level = Level::hard;
  std::optional<Millis> move_time;  ///< From "hard:20": think as if each move had this long.
  os::Command command;
  std::map<std::string, std::string> info;  ///< For a Gomocup engine: keys to send with INFO.

  // These are for a program that ttt has built.
  std::shared_ptr<const os::TemporaryFolder> files;  ///< They are removed with the last copy of the Spec.
  std::function<void(Fault&)> read_error;            ///< Fills in what the end of its standard error tells.
  int slowness = 1;                    ///< How many times longer it takes where it is run than it would as a process.
  std::optional<Millis> longest_idle;  ///< If it is known to wait for input that will not come.
};

constexpr auto words(Spec::Kind) {
  return std::to_array<std::string_view>({"built_in", "text", "gomocup", "tcp", "function", "source"});
}

// These throw std::invalid_argument.
Spec parse_spec(const std::string& text);
void check_can_play(const Spec& spec, const Rules& rules);

}  // namespace ttt::tools
