#include "common/protocol/names.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "common/protocol/limits.hpp"

namespace ttt {
namespace {

constexpr utf8proc_int32_t not_utf8 = -1;

struct Character {
  utf8proc_int32_t code;
  std::string_view bytes;
};

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::vector<Character> characters(std::string_view text) {
  std::vector<Character> all;
  while (!text.empty()) {
    utf8proc_int32_t code = not_utf8;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    all.push_back(length > 0 ? Character{code, text.substr(0, static_cast<std::size_t>(length))}
                             : Character{not_utf8, text.substr(0, 1)});
    text.remove_prefix(all.back().bytes.size());
  }
  return all;
}

bool is_space(const Character& c) {
  return (c.code >= '\t' && c.code <= '\r') ||
         (c.code != not_utf8 && utf8proc_category(c.code) == UTF8PROC_CATEGORY_ZS);
}

bool is_unprintable(const Character& c) {
  if (c.code == not_utf8) return true;
  const auto category = utf8proc_category(c.code);
  const bool changes_direction = c.code == 0x061C || c.code == 0x200E || c.code == 0x200F ||
                                 (c.code >= 0x202A && c.code <= 0x202E) || (c.code >= 0x2066 && c.code <= 0x2069);
  return changes_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* mapped = nullptr;
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the enumerators are bit flags.
  const auto all_options = static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &mapped, all_options);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(mapped, std::free);
  return length < 0 ? std::string() : std::string(mapped, mapped + length);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto all = characters(text);
  const auto first = std::ranges::find_if_not(all, is_space);
  if (first == all.end()) return {};
  const auto last = std::find_if_not(all.rbegin(), all.rend(), is_space);
  return {first->bytes.begin(), last->bytes.end()};
}

Expected<Name, std::string> parse_name(std::string_view text) {
  text = trimmed(text);
  const auto all = characters(text);
  if (std::ranges::any_of(all, [](const Character& c) { return c.code == not_utf8; }))
    return std::string("must be UTF-8");
  if (std::ranges::any_of(all, is_unprintable))
    return std::string("must have no control or direction-changing characters");
  // Normalising is quadratic in a run of accents, and no character is made of more than four others.
  const std::string_view counted = without_suffixes(text);
  if (characters(counted).size() > 4 * limits::name_characters ||
      characters(normalised(counted, 0)).size() > limits::name_characters) {
    return fmt::format("must be at most {} characters long", limits::name_characters);
  }
  // Folded twice, because compatibility forms such as U+2121 unfold into capitals.
  constexpr int folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  std::string key(trimmed(normalised(normalised(text, folding), folding)));
  if (key.empty()) return std::string("must not be empty");
  return Name{std::string(text), std::move(key)};
}

std::string name_key(const std::string& text) {
  const auto name = parse_name(text);
  return name ? name->key : text;
}

Error name_error(ErrorCause cause, std::string_view field, std::string message) {
  return {cause, std::move(message), {.field = std::string(field), .limit = limits::name_characters}};
}

Checked<Name> parse_name_field(std::string_view field, std::string_view text) {
  auto name = parse_name(text);
  if (!name) return name_error(ErrorCause::invalid_name, field, fmt::format(R"("{}" {}.)", field, name.error()));
  return std::move(*name);
}

Checked<std::optional<Name>> parse_optional_name(std::string_view field, const std::optional<std::string>& text) {
  if (!text) return std::optional<Name>();
  auto name = parse_name_field(field, *text);
  if (!name) return name.error();
  return std::optional(std::move(*name));
}

Checked<std::vector<Name>> parse_name_list(std::string_view field, const std::vector<std::string>& texts) {
  std::vector<Name> names;
  for (const std::string& text : texts) {
    auto name = parse_name(text);
    if (!name)
      return name_error(ErrorCause::invalid_name, field,
                        fmt::format(R"(Name {} of "{}" {}.)", names.size() + 1, field, name.error()));
    names.push_back(std::move(*name));
  }
  return names;
}

std::string_view without_suffixes(std::string_view name) {
  constexpr std::size_t most_digits = 6;
  if (name.ends_with(bot_suffix)) name.remove_suffix(bot_suffix.size());
  const auto opening = name.rfind(" (");
  if (opening == std::string_view::npos || !name.ends_with(')')) return name;
  const std::string_view digits = name.substr(opening + 2, name.size() - opening - 3);
  const bool is_number = !digits.empty() && digits.size() <= most_digits &&
                         digits.find_first_not_of("0123456789") == std::string_view::npos;
  return is_number ? name.substr(0, opening) : name;
}

Name first_free_name(const Name& name, const std::function<bool(const Name&)>& is_taken) {
  const std::string_view ending = name.text.ends_with(bot_suffix) ? bot_suffix : "";
  Name candidate = name;
  for (int number = 2; is_taken(candidate); ++number)
    candidate = *parse_name(fmt::format("{} ({}){}", without_suffixes(name.text), number, ending));
  return candidate;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (const Character& c : characters(text)) safe += is_unprintable(c) ? "?" : c.bytes;
  return safe;
}

std::string printable_lines(std::string_view text) {
  std::string safe;
  for (const Character& c : characters(text))
    safe += is_unprintable(c) && c.code != '\n' && c.code != '\t' ? "?" : c.bytes;
  return safe;
}

int display_width(std::string_view text) {
  int width = 0;
  for (const Character& c : characters(text)) width += c.code == not_utf8 ? 1 : utf8proc_charwidth(c.code);
  return width;
}

}  // namespace ttt
