// Reads a line that was typed at the prompt as a move or a command.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "common/game/level.hpp"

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
  bell,
  rules,
  harder,
  easier,
  review,
  transfer
};

constexpr auto words(Command) {
  return std::to_array<std::string_view>({"help", "resign", "quit", "rematch", "play", "signout", "draw", "undo",
                                          "hint", "lobby", "cancel", "bell", "rules", "harder", "easier", "review",
                                          "transfer"});
}

enum class Verb : std::uint8_t { join, challenge, accept, decline, board, computer };

constexpr auto words(Verb) {
  return std::to_array<std::string_view>({"join", "challenge", "accept", "decline", "board", "computer"});
}

/// A command that is followed by a name, a board or a level, which may be left out.
struct VerbCommand {
  Verb verb = Verb::join;
  std::string argument;  ///< With its ASCII letters in lower case.
  bool operator==(const VerbCommand&) const = default;
};

/// A number alone, which is a move where marks fall.
struct Column {
  int col = 0;
  bool operator==(const Column&) const = default;
};

/// It is empty for a line that is neither a move nor a command.
using InputLine = std::variant<std::monostate, Cell, Column, Command, VerbCommand>;

InputLine parse_input_line(std::string_view line);
inline bool is_command(std::string_view line, Command command) { return parse_input_line(line) == InputLine(command); }

/// Without the white space round it, a byte-order mark or a final full stop.
std::string_view without_decoration(std::string_view text);
/// The same, with its ASCII letters in lower case.
std::string as_words(std::string_view line);

/// Takes "5", "level 5", "level5" or a level's name.
std::optional<Level> parse_level(std::string_view text);

/// The index of the choice that a line picks from a list of `count`, which are numbered from 1.
std::optional<std::size_t> parse_choice(std::string_view line, std::size_t count);

/// Takes "1 2", "1,2", "(1, 2)" and the like. Whether the cell is on the board is for the rules to say.
std::optional<Cell> parse_cell(std::string_view text);

}  // namespace ttt::client
