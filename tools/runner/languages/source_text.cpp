#include "tools/runner/languages/source_text.hpp"

#include <algorithm>
#include <cctype>

namespace ttt::tools {
namespace {

bool is_in_words(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

std::size_t length_of_literal(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text.front() && text[at] != '\n') at += text[at] == '\\' ? 2U : 1U;
  return at + 1;
}

/// Words and single signs, without comments and literals.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const auto through = [&](std::string_view end) { return std::min(text.find(end, 2), text.size()) + end.size(); };
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = through("\n");
    } else if (text.starts_with("/*")) {
      length = through("*/");
    } else if (text.starts_with(R"(""")")) {
      length = through(R"(""")");
    } else if (text.front() == '"' || text.front() == '\'') {
      length = length_of_literal(text);
    } else if (std::isspace(static_cast<unsigned char>(text.front())) == 0) {
      while (is_in_words(text.front()) && length < text.size() && is_in_words(text[length])) ++length;
      tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return tokens;
}

}  // namespace

bool has_word(std::string_view text, std::string_view word) {
  if (word.empty()) return false;
  for (auto at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !is_in_words(text[at - 1])) && (end == text.size() || !is_in_words(text[end]))) return true;
  }
  return false;
}

bool has_any_word(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return has_word(text, word); });
}

bool imports(std::string_view text, std::string_view word) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (has_word(line, word) && has_any_word(line, {"import", "require", "include"})) return true;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return false;
}

Outline outline_of(std::string_view text) {
  std::vector<std::string_view> tokens = tokens_of(text);
  tokens.resize(tokens.size() + 2);  // So that each has two after it.
  Outline outline;
  std::string type;
  int depth = 0;
  bool is_public = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    outline.names.emplace(token);
    depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    if ((token == "void" || token == "int" || token == "auto") && tokens[i + 1] == "main" && tokens[i + 2] == "(" &&
        !outline.has_main) {
      outline.has_main = true;
      outline.type_with_main = type;
    }
    if (depth != 0) continue;
    if (i == 0 && token == "package") {
      for (std::size_t at = 1; tokens[at] == "." || (!tokens[at].empty() && is_in_words(tokens[at].front())); ++at)
        outline.package += tokens[at];
    }
    is_public = token == "public" || (is_public && token != "}");
    const bool declares = token == "class" || token == "interface" || token == "enum" || token == "record";
    if (declares && !tokens[i + 1].empty() && is_in_words(tokens[i + 1].front())) {
      type = tokens[i + 1];
      outline.types.insert(is_public ? outline.types.begin() : outline.types.end(), type);
    }
  }
  return outline;
}

}  // namespace ttt::tools
