// A name as someone in a hurry might type it: whatever its accents, punctuation, spacing or word order.
#pragma once

#include <vector>

#include "common/protocol/names.hpp"

namespace ttt {

class LooseName {
 public:
  explicit LooseName(const Name& name);
  /// For any text, even one that is not allowed as a name.
  explicit LooseName(std::string_view text);

  /// Whether the words of one, in some order, spell the other.
  bool matches(const LooseName& other) const;

  /// Whether they share a word, but for one slip of the fingers in a long one, or one has the start of the other's.
  bool resembles(const LooseName& other) const;

  /// In the order typed, in lower case, without accents or anything between words.
  const std::u32string& letters() const { return letters_; }

 private:
  std::vector<std::u32string> words_;  ///< Sorted.
  std::u32string letters_;
};

}  // namespace ttt
