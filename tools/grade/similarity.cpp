#include "tools/grade/similarity.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "engine/position.hpp"
#include "tools/runner/languages/source_text.hpp"
#include "tools/runner/languages/starter_code.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t tokens_a_run = 12;
constexpr std::size_t most_tokens_a_file = 50'000;

/// Returns what stands for a token, or nothing for one that belongs to comments or layout.
std::optional<std::string_view> shape_of_token(std::string_view token) {
  static const std::set<std::string_view> keywords{
      "and",    "break", "case", "class",  "continue", "def", "do", "elif", "else",   "for",    "function", "if",
      "import", "in",    "is",   "lambda", "new",      "not", "of", "or",   "return", "switch", "try",      "while"};
  static const std::set<std::string_view> layout{"{",      "}",     ";",     "\\",  "public", "private",
                                                 "static", "final", "const", "let", "var"};
  if (token.starts_with(R"(""")") || token.starts_with("'''") || layout.contains(token)) return std::nullopt;
  if (std::string_view("\"'`").find(token.front()) != std::string_view::npos) return "text";
  const bool is_a_name = is_in_words(token.front()) && std::isdigit(static_cast<unsigned char>(token.front())) == 0;
  return is_a_name && !keywords.contains(token) ? "name" : token;
}

void add_runs(std::string_view text, Language language, std::set<std::uint64_t>& runs) {
  std::vector<std::uint64_t> tokens;
  for (const std::string_view token : tokens_of(text, language)) {
    const auto shape = shape_of_token(token);
    if (shape && tokens.size() < most_tokens_a_file) tokens.push_back(std::hash<std::string_view>()(*shape));
  }
  for (std::size_t start = 0; start + tokens_a_run <= tokens.size(); ++start) {
    std::uint64_t hash = 0;
    for (std::size_t i = start; i < start + tokens_a_run; ++i) hash = engine::scatter(hash + tokens[i]);
    runs.insert(hash);
  }
}

/// An earlier release's starter differs enough from today's to look like work that two pupils share, so it is cut off.
std::string_view without_older_plumbing(std::string_view text, Language language) {
  const auto runs_of_plumbing = [&](std::string_view whole) {
    std::set<std::uint64_t> runs;
    add_runs(whole.substr(without_starters_plumbing(whole).size()), language, runs);
    return runs;
  };
  const std::set<std::uint64_t> own = runs_of_plumbing(text);
  if (own.empty()) return text;
  const std::set<std::uint64_t> todays = runs_of_plumbing(starters_in(language).back());
  const auto common =
      static_cast<std::size_t>(std::ranges::count_if(own, [&](std::uint64_t run) { return todays.contains(run); }));
  const bool is_older = 4 * common > own.size() && 20 * common < 19 * todays.size();
  return is_older ? without_starters_plumbing(text) : text;
}

}  // namespace

sheets::Fingerprint fingerprint_of(const Project& project) {
  std::set<std::uint64_t> given;
  for (const auto& texts : {starters_in(project.language), manual_examples_in(project.language)}) {
    for (const std::string_view text : texts) add_runs(text, project.language, given);
  }
  std::set<std::uint64_t> all;
  for (const std::string& path : project.used)
    add_runs(without_older_plumbing(project.files.at(path), project.language), project.language, all);
  sheets::Fingerprint own;
  std::ranges::set_difference(all, given, std::back_inserter(own));
  return own;
}

}  // namespace ttt::tools
