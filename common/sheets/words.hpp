// Compares the text of cells as people would, and says what a cell looks like.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::sheets {

/// Runs of letters and digits, in lower case and without accents. None for a text too long to be a name or a heading.
std::vector<std::string> words_of(std::string_view text);

/// The words run together, so that "First_Name" and "first name" have one key.
std::string key_of(std::string_view text);

/// Phrases, which are matched by their keys.
class Phrases {
 public:
  explicit Phrases(std::string_view separated_by_commas);
  bool has_key(const std::string& key) const { return keys_.contains(key); }
  bool has(std::string_view text) const { return has_key(key_of(text)); }
  const std::set<std::string>& keys() const { return keys_; }

 private:
  std::set<std::string> keys_;
};

bool has_digit(std::string_view text);
bool has_letter(std::string_view text);
bool is_several_words(std::string_view text);
bool looks_like_email(std::string_view text);

/// Letters, with no digit and no address among them.
bool looks_like_name(std::string_view text);

}  // namespace ttt::sheets
