// As much as must be known of a source file to find a program among several: a look at its words, with no parsing.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <vector>

namespace ttt::tools {

/// Whether `word` is there, and not as part of a longer one.
bool has_word(std::string_view text, std::string_view word);
bool has_any_word(std::string_view text, std::initializer_list<std::string_view> words);

/// Whether a line that imports, requires or includes something has that word.
bool imports(std::string_view text, std::string_view word);

/// Of Java, C or C++.
struct Outline {
  std::string package;
  std::vector<std::string> types;  ///< Those at the top level, with the public one first.
  bool has_main = false;
  std::string type_with_main;
  std::set<std::string> names;  ///< All that it uses.
};

Outline outline_of(std::string_view text);

}  // namespace ttt::tools
