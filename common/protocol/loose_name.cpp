#include "common/protocol/loose_name.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <map>

namespace ttt {
namespace {

/// Trying every order of more words than this would take too long.
constexpr std::size_t most_words_to_reorder = 8;

std::vector<utf8proc_int32_t> with_accents_apart(std::string_view text) {
  const auto decompose = [&](std::vector<utf8proc_int32_t>& into) {
    return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), into.data(),
                              std::ssize(into), UTF8PROC_DECOMPOSE);
  };
  std::vector<utf8proc_int32_t> codes;
  codes.resize(static_cast<std::size_t>(std::max<utf8proc_ssize_t>(decompose(codes), 0)));
  decompose(codes);
  return codes;
}

bool is_accent(utf8proc_int32_t code) { return code >= 0x0300 && code <= 0x036F; }

bool separates_words(utf8proc_int32_t code) {
  const char group = *utf8proc_category_string(code);
  const bool is_letter_like_an_apostrophe = code >= 0x02B9 && code <= 0x02BF;
  return group == 'Z' || group == 'P' || utf8proc_category(code) == UTF8PROC_CATEGORY_SK ||
         is_letter_like_an_apostrophe;
}

/// For the letters that Unicode does not take apart into a letter and an accent.
std::u32string plain_spelling(char32_t letter) {
  static const std::map<char32_t, std::u32string> spellings{{U'ł', U"l"},  {U'ø', U"o"},  {U'đ', U"d"},
                                                            {U'ð', U"d"},  {U'ı', U"i"},  {U'ħ', U"h"},
                                                            {U'æ', U"ae"}, {U'œ', U"oe"}, {U'þ', U"th"}};
  const auto found = spellings.find(letter);
  return found != spellings.end() ? found->second : std::u32string(1, letter);
}

bool words_spell(const std::vector<std::u32string>& words, std::u32string_view letters) {
  if (words.size() > most_words_to_reorder) return false;
  // For each set of words, as bits: how many of the letters they spell, if they do in some order.
  std::array<std::optional<std::size_t>, std::size_t{1} << most_words_to_reorder> spelled{0};
  const std::size_t all = (std::size_t{1} << words.size()) - 1;
  for (std::size_t used = 0; used < all; ++used) {
    const auto so_far = spelled.at(used);
    for (std::size_t next = 0; so_far && next < words.size(); ++next) {
      const std::size_t with_next = used | (std::size_t{1} << next);
      if (with_next != used && letters.substr(*so_far).starts_with(words[next]))
        spelled.at(with_next) = *so_far + words[next].size();
    }
  }
  return spelled.at(all) == letters.size();
}

// One letter is added, dropped or changed, or two are swapped.
bool differ_by_a_slip(std::u32string_view one, std::u32string_view other) {
  while (!one.empty() && !other.empty() && one.front() == other.front()) {
    one.remove_prefix(1);
    other.remove_prefix(1);
  }
  while (!one.empty() && !other.empty() && one.back() == other.back()) {
    one.remove_suffix(1);
    other.remove_suffix(1);
  }
  const bool are_swapped = one.size() == 2 && other.size() == 2 && one[0] == other[1] && one[1] == other[0];
  return are_swapped || (one.size() <= 1 && other.size() <= 1);
}

// A single Latin letter is an initial, and would fit too many. A single Chinese one is a name.
bool words_resemble(std::u32string_view one, std::u32string_view other) {
  constexpr std::size_t shortest_start = 3;
  constexpr std::size_t shortest_with_a_slip = 4;
  constexpr char32_t first_of_east_asia = 0x2E80;
  if (one.size() > other.size()) std::swap(one, other);
  if (one.front() >= first_of_east_asia) return other.starts_with(one) || other.ends_with(one);
  if (one.size() < shortest_start) return one.size() > 1 && one == other;
  return other.starts_with(one) || (other.size() >= shortest_with_a_slip && differ_by_a_slip(one, other));
}

Name as_a_name(std::string_view text) {
  const auto name = parse_name(text);
  return name ? *name : Name{.key = printable(text)};
}

}  // namespace

LooseName::LooseName(const Name& name) : words_(1) {
  for (const utf8proc_int32_t code : with_accents_apart(name.key)) {
    if (separates_words(code)) {
      words_.emplace_back();
    } else if (!is_accent(code)) {
      words_.back() += plain_spelling(static_cast<char32_t>(code));
    }
  }
  std::erase(words_, std::u32string());
  for (const std::u32string& word : words_) letters_ += word;
  std::ranges::sort(words_);
}

LooseName::LooseName(std::string_view text) : LooseName(as_a_name(text)) {}

bool LooseName::matches(const LooseName& other) const {
  if (letters_.empty() || letters_.size() != other.letters_.size()) return false;
  return letters_ == other.letters_ || words_ == other.words_ || words_spell(words_, other.letters_) ||
         words_spell(other.words_, letters_);
}

bool LooseName::resembles(const LooseName& other) const {
  return matches(other) || std::ranges::any_of(words_, [&](const std::u32string& own) {
           return std::ranges::any_of(other.words_,
                                      [&](const std::u32string& theirs) { return words_resemble(own, theirs); });
         });
}

}  // namespace ttt
