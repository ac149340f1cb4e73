#include "tools/runner/languages/starter_code.hpp"

#include <algorithm>

#include "common/assets/assets.hpp"
#include "tools/runner/languages/language_support.hpp"
#include "tools/runner/languages/source_text.hpp"

namespace ttt::tools {
namespace {

/// Every part of `text` that lies between the two marks.
std::vector<std::string_view> parts_between(std::string_view text, std::string_view opening, std::string_view closing) {
  std::vector<std::string_view> parts;
  for (auto start = text.find(opening); start != std::string_view::npos; start = text.find(opening, start)) {
    start += opening.size();
    parts.push_back(text.substr(start, text.find(closing, start) - start));
  }
  return parts;
}

/// Without Python's docstrings, and from the function's name on, since the imports differ between releases.
std::vector<std::string_view> tokens_from_the_function_on(std::string_view text, Language language) {
  std::vector<std::string_view> tokens = tokens_of(text, language);
  std::erase_if(tokens, [](std::string_view token) { return token.starts_with(R"(""")"); });
  const auto is_the_name = [](std::string_view token) { return token == "choose_move" || token == "chooseMove"; };
  tokens.erase(tokens.begin(), std::ranges::find_if(tokens, is_the_name));
  return tokens;
}

}  // namespace

std::vector<std::string_view> starters_in(Language language) {
  std::vector<std::string_view> starters;
  const char* labs_sample = language == Language::python ? "PYTHON_SAMPLE = `" : "JAVASCRIPT_SAMPLE = `";
  if (is_script(language))
    starters = parts_between(find_asset("web/app/lab_languages.js").value(), labs_sample, "\n`;");
  starters.push_back(find_asset("starters/" + support_for(language).starter).value());
  return starters;
}

std::vector<std::string_view> manual_examples_in(Language language) {
  const std::string fence = "```" + in_lower_case(std::string(word(language))) + '\n';
  std::vector<std::string_view> examples;
  for (const char* page : {"docs/bots/README.md", "docs/bots/functions.md", "docs/bots/players.md"}) {
    for (const std::string_view example : parts_between(find_asset(page).value(), fence, "```"))
      examples.push_back(example);
  }
  return examples;
}

std::string_view without_starters_plumbing(std::string_view text) {
  return text.substr(0, text.find("You need not change it."));
}

bool is_untouched_starter(std::string_view text, Language language) {
  const auto own = tokens_from_the_function_on(without_starters_plumbing(text), language);
  return std::ranges::any_of(starters_in(language), [&](std::string_view starter) {
    return own == tokens_from_the_function_on(without_starters_plumbing(starter), language);
  });
}

}  // namespace ttt::tools
