#include "client/bots/spec.hpp"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>
#include <utility>

namespace ttt::client {

std::vector<std::string> split_words(std::string_view command) {
  std::vector<std::string> all;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) all.emplace_back();
    const bool escapes =
        c == '\\' && i + 1 < command.size() &&
        (quote == 0 || (quote == '"' && std::string_view(R"("\$`)").find(command[i + 1]) != std::string_view::npos));
    if (escapes) {
      all.back() += command[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      all.back() += c;
    }
  }
  if (quote != 0) throw std::invalid_argument(fmt::format("the command has no closing {}: {}", quote, command));
  return all;
}

Spec parse_spec(const std::string& text) {
  const auto colon = text.find(':');
  const std::string kind = text.substr(0, colon);
  const std::string rest = colon == std::string::npos ? "" : text.substr(colon + 1);
  Spec spec{.text = text};
  if (const auto level = from_word<Level>(kind)) {
    spec.level = *level;
    if (colon == std::string::npos) return spec;
    int milliseconds = 0;
    if (std::from_chars(rest.data(), rest.data() + rest.size(), milliseconds).ptr == rest.data() + rest.size() &&
        milliseconds > 0) {
      spec.move_time = Millis(milliseconds);
      return spec;
    }
  } else if (kind == "text" || kind == "gomocup" || kind == "tcp") {
    spec.kind = kind == "text" ? Spec::Kind::text : (kind == "tcp" ? Spec::Kind::tcp : Spec::Kind::gomocup);
    spec.command = split_words(rest);
    if (!spec.command.empty()) return spec;
  }
  throw std::invalid_argument(fmt::format(
      R"("{}" is not a player. Give random, easy, medium, hard, or a program such as "tcp:python3 bot.py", "text:./bot" or "gomocup:./engine")",
      text));
}

void check_can_play(const Spec& spec, const Rules& rules) {
  if (spec.kind == Spec::Kind::gomocup && (rules.k != 5 || std::min(rules.rows, rules.cols) < 5)) {
    throw std::invalid_argument(spec.text + " plays only five in a row, on a board of at least 5x5. Try --size 15x15");
  }
}

}  // namespace ttt::client
