#include "client/terminal/actions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "client/terminal/cell_names.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

struct HelpRow {
  std::string_view typed;  ///< A command, with an example of anything that follows it.
  std::string_view meaning;
};

constexpr auto help_rows = std::to_array<HelpRow>({
    {"accept", "Agree to the offer"},  {"decline", "Turn it down"},        {"undo", "Take a move back"},
    {"hint", "See a good move"},       {"draw", "Offer a draw"},           {"resign", "Give up this game"},
    {"rules", "Read the rules"},       {"rematch", "Play again"},          {"review", "Go over the game"},
    {"harder", "Play a level up"},     {"easier", "Play a level down"},    {"computer 5", "Play level 1 to 10"},
    {"board 9x9", "Change the game"},  {"play", "Find an opponent"},       {"lobby", "See who is here"},
    {"cancel", "Stop waiting"},        {"transfer", "Use another device"}, {"bell", "Bell off or on"},
    {"signout", "Forget who you are"},
});

std::string help_line(std::string_view typed, std::string_view meaning) {
  return fmt::format("{:12}{}", typed, meaning);
}

std::vector<std::string> help_on_moves(const Rules& rules) {
  if (takes_columns(rules)) return {help_line("2", "Drop in column 2")};
  std::vector<std::string> lines{help_line("0 2", "Row 0, column 2")};
  if (takes(rules, Notation::letter_and_number)) lines.push_back(help_line("c1", "The same cell"));
  if (takes(rules, Notation::one_to_nine)) lines.push_back(help_line("3", "The same cell, of 1 to 9"));
  lines.push_back(help_line("0 0", "The top left cell"));
  return lines;
}

}  // namespace

std::string footer_of(std::string_view keys, const Actions& actions, int width) {
  std::vector<std::string_view> shown = actions.commands;
  while (true) {
    std::string footer = fmt::format(" {}{}Type: {}{}help quit", keys, keys.empty() ? "" : " | ", joined(shown, " "),
                                     shown.empty() ? "" : " ");
    if (shown.empty() || std::ssize(footer) <= width) return footer;
    shown.pop_back();
  }
}

std::vector<std::string> help_on(const Actions& actions, const Rules& rules, bool on_a_server) {
  std::vector<std::string> lines = actions.can_move ? help_on_moves(rules) : std::vector<std::string>();
  for (const auto& [typed, meaning] : help_rows) {
    const std::string_view command = typed.substr(0, typed.find(' '));
    if (std::ranges::count(actions.commands, command) + std::ranges::count(actions.rarer_commands, command) == 0)
      continue;
    lines.push_back(help_line(typed, command == "play" && !on_a_server ? "Two people play" : meaning));
  }
  lines.push_back(help_line("quit", "Leave"));
  return lines;
}

}  // namespace ttt::client
