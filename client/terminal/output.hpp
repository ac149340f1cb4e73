// What commands print: a line, rows lined up in columns, or a message as JSON.
#pragma once

#include <iostream>
#include <string>
#include <vector>

#include "common/protocol/messages.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {

using TextGrid = std::vector<std::vector<std::string>>;

/// One line for each row, safe to print, with wide characters counted as a terminal draws them.
std::vector<std::string> lines_of(const TextGrid& grid);

void say(const std::string& line);
void print(const TextGrid& grid);
void print_json(const Message& message);

/// Prints a line on standard error, where it does not disturb the result.
inline void warn(const std::string& line) { std::cerr << printable(line) << '\n'; }

/// Where a command reports its result. The command gives it both as JSON and as text, and one of the two is printed.
struct Output {
  bool json = false;

  void as_json(const Message& message) const {
    if (json) print_json(message);
  }
  void as_json(const std::string& document) const {
    if (json) std::cout << document << '\n';
  }

  /// One line. A line break in it, as from a user's text, is not printed as one.
  void as_line(const std::string& line) const {
    if (!json) say(line);
  }
  void as_lines(std::string_view lines) const {
    if (!json) std::cout << printable_lines(lines) << '\n';
  }
  void as_table(const TextGrid& grid) const {
    if (!json) print(grid);
  }
};

}  // namespace ttt::client
