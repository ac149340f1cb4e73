// Decides whether a text that someone chose, such as a room's name, may name a person.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ttt::server {

/// It looks past letter case, accents, punctuation, spacing, numbers and the order of words.
class NameMatcher {
 public:
  explicit NameMatcher(std::string_view name);

  /// True for "Ida Voss" in "Voss, Ida M.", "IdaVoss2", "Ida V" and "Ida's room", but not in "Ida Berg".
  bool is_found_in(std::string_view text) const;

 private:
  std::string name_;
  std::vector<std::u32string> words_;
};

}  // namespace ttt::server
