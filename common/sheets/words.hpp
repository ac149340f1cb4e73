// Compares the text of cells as people would, and says what a cell looks like.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

inline constexpr std::string_view digits = "0123456789";

/// Runs of letters and digits, in lower case and without accents. A text too long for a name or a heading has none.
std::vector<std::string> words_of(std::string_view text);

/// The words run together, so that "First_Name" and "first name" have one key.
std::string key_of(std::string_view text);

/// The items of a list with commas between them, trimmed, and without those that are empty.
std::vector<std::string_view> items_of(std::string_view list);

/// A list of phrases, which are matched by their keys.
struct Phrases {
  explicit Phrases(std::string_view list);
  bool has(std::string_view text) const { return keys.contains(key_of(text)); }
  bool has_a_word_of(std::string_view text) const;

  std::set<std::string> keys;
};

bool has_digit(std::string_view text);
bool has_letter(std::string_view text);
bool is_several_words(std::string_view text);
bool looks_like_email(std::string_view text);

/// Letters, with no digit and no address among them.
bool looks_like_name(std::string_view text);

}  // namespace ttt::sheets
