#include "common/sheets/words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <span>

#include "common/protocol/names.hpp"

namespace ttt::sheets {
namespace {

constexpr std::size_t longest_text_with_words = 256;

bool is_letter_or_digit(utf8proc_int32_t code) {
  const auto category = utf8proc_category(code);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_ND;
}

}  // namespace

std::vector<std::string> words_of(std::string_view text) {
  if (text.empty() || text.size() > longest_text_with_words) return {};
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enumerators are bit flags.
  constexpr auto folding = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                                          UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  std::vector<utf8proc_int32_t> codes(4 * text.size());
  const auto count = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                        codes.data(), std::ssize(codes), folding);
  if (count < 0 || count > std::ssize(codes)) return {};

  std::vector<std::string> words(1);
  for (const utf8proc_int32_t code : std::span(codes).first(static_cast<std::size_t>(count))) {
    if (is_letter_or_digit(code)) {
      std::array<utf8proc_uint8_t, 4> bytes{};
      words.back().append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

std::string key_of(std::string_view text) {
  std::string key;
  for (const std::string& word : words_of(text)) key += word;
  return key;
}

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) {
    const std::string_view item = list.substr(0, list.find(','));
    if (!trimmed(item).empty()) items.push_back(trimmed(item));
    list.remove_prefix(std::min(item.size() + 1, list.size()));
  }
  return items;
}

Phrases::Phrases(std::string_view list) {
  for (const std::string_view phrase : items_of(list)) keys.insert(key_of(phrase));
}

bool Phrases::has_a_word_of(std::string_view text) const {
  return std::ranges::any_of(words_of(text), [&](const std::string& word) { return keys.contains(word); });
}

bool has_digit(std::string_view text) { return text.find_first_of(digits) != std::string_view::npos; }

bool has_letter(std::string_view text) { return key_of(text).find_first_not_of(digits) != std::string::npos; }

bool is_several_words(std::string_view text) { return text.find_first_of(" ,") != std::string_view::npos; }

bool looks_like_email(std::string_view text) {
  const std::size_t at = text.find('@');
  return at != 0 && text.find('.', at) != std::string_view::npos && text.find(' ') == std::string_view::npos;
}

bool looks_like_name(std::string_view text) { return !has_digit(text) && !looks_like_email(text) && has_letter(text); }

}  // namespace ttt::sheets
