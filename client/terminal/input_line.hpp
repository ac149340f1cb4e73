// What a line typed at the prompt means.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "common/game/types.hpp"

namespace ttt::client {

enum class Command : std::uint8_t {
  help,
  resign,
  quit,
  rematch,
  play,
  sign_out,
  draw,
  undo,
  hint,
  lobby,
  cancel,
  bell
};

constexpr auto words(Command) {
  return std::to_array<std::string_view>(
      {"help", "resign", "quit", "rematch", "play", "signout", "draw", "undo", "hint", "lobby", "cancel", "bell"});
}

enum class Verb : std::uint8_t { join, challenge, accept, decline, board };

constexpr auto words(Verb) {
  return std::to_array<std::string_view>({"join", "challenge", "accept", "decline", "board"});
}

/// A command that is followed by a name or a board, which may be left out.
struct Phrase {
  Verb verb = Verb::join;
  std::string object;  ///< With its ASCII letters in lower case.
  bool operator==(const Phrase&) const = default;
};

/// Nothing, for a line that is neither a move nor a command.
using Typed = std::variant<std::monostate, Cell, Command, Phrase>;

Typed parse_typed(std::string_view line);

/// Takes "1 2", "1,2", "(1, 2)" and the like. Whether the cell is on the board is for the rules to say.
std::optional<Cell> parse_cell(std::string_view text);

}  // namespace ttt::client
