#include "server/store/name_matcher.hpp"

#include <algorithm>
#include <cctype>

#include "common/protocol/loose_name.hpp"

namespace ttt::server {
namespace {

using Words = std::vector<std::u32string>;

/// From here on are the scripts that put no spaces between words, and their neighbours.
constexpr char32_t first_of_unspaced_scripts = 0x0E00;

/// A capital after a small letter starts a word too. Numbers are left out.
Words words_of(std::string_view text) {
  std::vector<std::string> pieces(1);
  bool after_small_letter = false;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    const bool is_part_of_a_word = code >= 0x80 || std::isalpha(code) != 0;
    if (!is_part_of_a_word || (after_small_letter && std::isupper(code) != 0)) pieces.emplace_back();
    if (is_part_of_a_word) pieces.back() += byte;
    after_small_letter = std::islower(code) != 0;
  }
  Words words;
  for (const std::string& piece : pieces) {
    if (std::u32string letters = LooseName(piece).letters(); !letters.empty()) words.push_back(std::move(letters));
  }
  return words;
}

/// Whether some words that follow each other spell `wanted`, or its possessive.
bool has_run(const Words& text, const std::u32string& wanted) {
  for (auto first = text.begin(); first != text.end(); ++first) {
    if (wanted.size() > 1 && wanted.front() >= first_of_unspaced_scripts && first->find(wanted) != std::u32string::npos)
      return true;
    std::u32string run;
    for (auto word = first; word != text.end() && run.size() < wanted.size(); ++word) run += *word;
    if (run == wanted || run == wanted + U's') return true;
  }
  return false;
}

bool is_whole_in(const Words& name, const Words& text) {
  std::u32string forwards;
  std::u32string backwards;
  for (const std::u32string& word : name) {
    forwards += word;
    backwards.insert(0, word);
  }
  const auto is_there = [&](const std::u32string& word) { return has_run(text, word); };
  return is_there(forwards) || is_there(backwards) || std::ranges::all_of(name, is_there);
}

bool is_shortened_to(const Words& name, const Words& text) {
  const auto is_own = [&](const std::u32string& word) {
    return word.size() > 1 && std::ranges::find(name, word) != name.end();
  };
  const auto is_own_or_initial = [&](const std::u32string& word) {
    return is_own(word) || (word.size() == 1 &&
                            std::ranges::any_of(name, [&](const auto& own) { return own.front() == word.front(); }));
  };
  const std::u32string& first = text.front();
  const bool owns_the_rest = text.size() > 1 && ((is_own(first) && text[1] == U"s") ||
                                                 (first.ends_with(U's') && is_own(first.substr(0, first.size() - 1))));
  return owns_the_rest || (std::ranges::any_of(text, is_own) && std::ranges::all_of(text, is_own_or_initial));
}

}  // namespace

NameMatcher::NameMatcher(std::string_view name) : name_(without_suffixes(name)), words_(words_of(name_)) {}

bool NameMatcher::is_found_in(std::string_view text) const {
  text = without_suffixes(text);
  if (text == name_ || LooseName(name_).matches(LooseName(text))) return true;
  // What tells "Pupil 7" from "Pupil 8" is the number.
  const auto is_digit = [](unsigned char c) { return std::isdigit(c) != 0; };
  if (std::ranges::any_of(name_, is_digit)) {
    const std::u32string letters = LooseName(text).letters() + U' ';
    const std::u32string own = LooseName(name_).letters();
    const auto at = letters.find(own);
    return at != std::u32string::npos && (letters[at + own.size()] < U'0' || letters[at + own.size()] > U'9');
  }
  const Words words = words_of(text);
  return !words_.empty() && !words.empty() && (is_whole_in(words_, words) || is_shortened_to(words_, words));
}

}  // namespace ttt::server
