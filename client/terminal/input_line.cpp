#include "client/terminal/input_line.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <limits>

#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

bool skip(std::string_view& text, std::string_view any_of) {
  const bool found = !text.empty() && any_of.find(text.front()) != std::string_view::npos;
  if (found) text = trimmed(text.substr(1));
  return found;
}

std::optional<int> take_number(std::string_view& text) {
  int number = std::numeric_limits<int>::max();  // Kept if the digits overflow, which is off any board too.
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (text.starts_with('-')) return std::nullopt;
  text = trimmed(text);
  return number;
}

}  // namespace

std::string_view without_decoration(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  text = trimmed(text);
  if (text.ends_with('.')) text.remove_suffix(1);
  return trimmed(text);
}

std::string as_words(std::string_view line) {
  std::string lower(without_decoration(line));
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::optional<Level> parse_level(std::string_view text) {
  if (text.starts_with("level")) text = trimmed(text.substr(std::string_view("level").size()));
  if (const auto index = parse_choice(text, highest_level_number)) return numbered_level(static_cast<int>(*index) + 1);
  return from_word<Level>(text);
}

std::optional<Cell> parse_cell(std::string_view text) {
  text = without_decoration(text);
  const bool bracketed = skip(text, "([");
  const auto row = take_number(text);
  skip(text, ",;");
  const auto col = take_number(text);
  if (!row || !col || (bracketed && !skip(text, ")]")) || !text.empty()) return std::nullopt;
  return Cell{*row, *col};
}

std::optional<std::size_t> parse_choice(std::string_view line, std::size_t count) {
  line = trimmed(line);
  std::size_t number = 0;
  const char* end = std::from_chars(line.data(), line.data() + line.size(), number).ptr;
  if (end != line.data() + line.size() || number < 1 || number > count) return std::nullopt;
  return number - 1;
}

InputLine parse_input_line(std::string_view line) {
  if (const auto cell = parse_cell(line)) return *cell;
  const std::string lower = as_words(line);
  std::string_view rest = lower;
  if (const auto col = take_number(rest); col && rest.empty()) return Column{*col};
  if (lower == "?") return Command::help;
  if (lower == "exit" || lower == "q") return Command::quit;
  if (lower == "sign out" || lower == "logout" || lower == "log out") return Command::sign_out;
  if (lower == "takeback" || lower == "take back") return Command::undo;
  if (lower == "who") return Command::lobby;
  if (lower.starts_with("level")) return VerbCommand{Verb::computer, lower};
  if (const auto command = from_word<Command>(lower)) return *command;
  const std::size_t space = std::min(lower.find(' '), lower.size());
  if (const auto verb = from_word<Verb>(lower.substr(0, space)))
    return VerbCommand{*verb, std::string(trimmed(std::string_view(lower).substr(space)))};
  return {};
}

}  // namespace ttt::client
