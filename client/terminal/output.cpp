#include "client/terminal/output.hpp"

#include "common/protocol/codec.hpp"

namespace ttt::client {

std::vector<std::string> lines_of(const TextGrid& grid) {
  std::vector<int> widths;
  for (const auto& row : grid) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(printable(row[i])));
  }
  std::vector<std::string> lines;
  for (const auto& row : grid) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(static_cast<std::size_t>(widths[i] - display_width(cell)) + 2, ' ');
    }
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return lines;
}

void say(const std::string& line) { std::cout << printable(line) << '\n' << std::flush; }

void print(const TextGrid& grid) {
  for (const std::string& line : lines_of(grid)) std::cout << line << '\n';
}

void print_json(const Message& message) { std::cout << printable(encode(message)) << '\n' << std::flush; }

}  // namespace ttt::client
