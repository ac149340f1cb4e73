// Text that people choose: which names are allowed, when two are the same, and what is safe to print.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "common/protocol/error.hpp"

namespace ttt {

/// The name of a player, a room or a tournament.
struct Name {
  std::string text;  ///< As its owner typed it, trimmed.
  std::string key;   ///< Equal for names that differ only in letter case, normal form or invisible characters.
};

/// The name, or what is wrong with it as the end of a sentence, such as "must not be empty".
Expected<Name, std::string> parse_name(std::string_view text);

/// Equal for two spellings of one name. Text that is no name stands for itself.
std::string name_key(const std::string& text);

/// The error for a `field` that holds something which cannot be a name.
Error name_error(ErrorCause cause, std::string_view field, std::string message);

/// The name in a request's `field`, or an error that names the field.
Checked<Name> parse_name_field(std::string_view field, std::string_view text);

/// The same, for a field that may be left out.
Checked<std::optional<Name>> parse_optional_name(std::string_view field, const std::optional<std::string>& text);

/// The names in a request's `field`, or an error that says which of them is wrong.
Checked<std::vector<Name>> parse_name_list(std::string_view field, const std::vector<std::string>& texts);

/// What a member's bot has after the member's name.
inline constexpr std::string_view bot_suffix = " (bot)";

/// "Ada" for "Ada (2)", "Ada (bot)" and "Ada (2) (bot)".
std::string_view without_suffixes(std::string_view name);

/// The name itself, or else the first of "Ada (2)", "Ada (3)" and so on that is not taken.
Name first_free_name(const Name& name, const std::function<bool(const Name&)>& is_taken);

/// Without the white space, of any script, at both ends.
std::string_view trimmed(std::string_view text);

/// With '?' for each control character, direction change and byte that is not UTF-8.
std::string printable(std::string_view text);

/// The same, but keeping line breaks.
std::string printable_lines(std::string_view text);

/// The columns that printable text takes on a terminal.
int display_width(std::string_view text);

/// fmt::join would need fmt/format.h, which is slow to compile.
std::string joined(const auto& texts, std::string_view separator) {
  std::string all;
  for (const auto& text : texts) all.append(separator).append(text);
  return all.erase(0, separator.size());
}

}  // namespace ttt
