#include "tools/runner/bots/gomocup_words.hpp"

#include <fmt/core.h>

#include "client/terminal/input_line.hpp"
#include "common/protocol/names.hpp"

namespace ttt::tools::gomocup {
namespace {

std::string_view quoted_value(std::string_view about, const std::string& key) {
  const auto start = about.find(key + "=\"");
  if (start == std::string_view::npos) return {};
  about.remove_prefix(start + key.size() + 2);
  return about.substr(0, about.find('"'));
}

}  // namespace

std::string keyword_of(std::string_view line) {
  std::string keyword;
  for (const char c : trimmed(line)) {
    if (std::isalpha(static_cast<unsigned char>(c)) == 0) break;
    keyword += static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  return keyword;
}

std::string_view after_keyword(std::string_view line) { return trimmed(trimmed(line).substr(keyword_of(line).size())); }

std::optional<Cell> leading_cell(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  const auto second_number = text.find_first_of(digits, text.find(','));
  auto x_y = client::parse_cell(text);
  if (!x_y) x_y = client::parse_cell(text.substr(0, text.find_first_not_of(digits, second_number)));
  if (!x_y) return std::nullopt;
  return Cell{.row = x_y->col, .col = x_y->row};
}

std::string cell_text(Cell cell) { return fmt::format("{},{}", cell.col, cell.row); }

std::string name_in_about(std::string_view about) {
  constexpr std::size_t longest_name = 40;
  const std::string_view name =
      quoted_value(about, "name").empty() ? quoted_value(about, "author") : quoted_value(about, "name");
  const std::string_view version = quoted_value(about, "version");
  const std::string whole = about.find("=\"") == std::string_view::npos
                                ? std::string(about)
                                : fmt::format("{} {}", name, version.substr(0, version.find(' ')));
  return printable(trimmed(whole.substr(0, longest_name)));
}

}  // namespace ttt::tools::gomocup
