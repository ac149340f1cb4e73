#include "common/sheets/encoding_choices.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "common/sheets/encoding.hpp"
#include "common/sheets/roster.hpp"

namespace ttt::sheets {
namespace {

struct LikelyEncoding {
  std::string_view name;
  std::string_view label;
};

constexpr auto likely_encodings = std::to_array<LikelyEncoding>({
    {"windows-1252", "Western European"},
    {"windows-1250", "Central European"},
    {"windows-1251", "Cyrillic"},
    {"windows-1253", "Greek"},
    {"windows-1254", "Turkish"},
    {"windows-1257", "Baltic"},
    {"windows-1255", "Hebrew"},
    {"windows-1256", "Arabic"},
    {"iso-8859-2", "Central European, ISO"},
    {"iso-8859-15", "Western European, ISO"},
    {"macintosh", "Western European, Mac"},
    {"ibm850", "Western European, DOS"},
    {"shift_jis", "Japanese"},
    {"gbk", "Simplified Chinese"},
    {"big5", "Traditional Chinese"},
    {"windows-949", "Korean"},
    {"utf-16le", "Unicode, UTF-16"},
    {"utf-16be", "Unicode, UTF-16 big-endian"},
});

constexpr std::size_t most_bytes_compared = std::size_t{256} << 10U;
constexpr std::size_t most_cells_compared = 2'000;

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

// To read all of a large file in each encoding would take seconds, so it is read from its first affected line.
std::string_view bytes_to_compare(std::string_view bytes, bool is_utf16) {
  if (bytes.size() <= most_bytes_compared || is_utf16) return bytes.substr(0, most_bytes_compared);
  const auto affected = static_cast<std::size_t>(std::ranges::find_if(bytes, is_beyond_ascii) - bytes.begin());
  bytes = bytes.substr(bytes.find_last_of("\r\n", affected) + 1, most_bytes_compared);
  return bytes.substr(0, bytes.find_last_of("\r\n"));
}

// Where the encoding affects no name, the cells that it affects stand in, or else the first line does.
std::vector<std::string> affected_names(std::string_view text, bool is_utf16) {
  const auto is_unaffected = [&](const std::string& each) {
    return !is_utf16 && std::ranges::none_of(each, is_beyond_ascii);
  };
  const Roster roster = read_roster(text);
  std::vector<std::string> names = roster.names();
  std::erase_if(names, is_unaffected);
  if (!names.empty()) return names;
  for (const Row& row : roster.table.sheet) {
    if (names.size() > most_cells_compared) break;
    for (const std::string& cell : row.cells) {
      if (!is_unaffected(cell) && !cell.empty()) names.push_back(excerpt(cell));
    }
  }
  if (names.empty()) names = {excerpt(text.substr(0, text.find_first_of("\r\n")))};
  return names;
}

// The controls from U+0080 to U+009F are what an encoding makes of the bytes for which it has no letter.
bool has_unassigned_bytes(std::string_view text) {
  const auto is_control = [](char first, char second) {
    return first == '\xC2' && static_cast<unsigned char>(second) < 0xA0;
  };
  return std::ranges::adjacent_find(text, is_control) != text.end();
}

// The first name, and those where another choice first differs. "José" is the same in several encodings, which a later
// "Łukasz" tells apart.
std::vector<std::string> telling_names(const std::vector<std::string>& names, const std::vector<EncodingChoice>& all) {
  std::set<std::size_t> places{0};
  for (const EncodingChoice& other : all)
    places.insert(static_cast<std::size_t>(std::ranges::mismatch(names, other.names).in1 - names.begin()));
  std::vector<std::string> telling;
  for (const std::size_t place : places) {
    if (place < names.size()) telling.push_back(names[place]);
  }
  return telling;
}

}  // namespace

std::vector<EncodingChoice> encoding_choices(std::string_view bytes) {
  const bool has_zero_bytes = bytes.find('\0') != std::string_view::npos;
  bytes = bytes_to_compare(bytes, has_zero_bytes);
  std::vector<EncodingChoice> all;
  for (const auto& [name, label] : likely_encodings) {
    const bool is_utf16 = name.starts_with("utf-16");
    if (is_utf16 != has_zero_bytes) continue;
    const auto decoded = decode_text(bytes, std::string(name));
    if (!decoded || has_unassigned_bytes(*decoded) || decoded->find('\0') != std::string::npos) continue;
    auto names = affected_names(*decoded, is_utf16);
    if (std::ranges::find(all, names, &EncodingChoice::names) == all.end())
      all.push_back({std::string(name), std::string(label), std::move(names)});
  }
  std::vector<EncodingChoice> choices;
  for (const auto& [encoding, label, names] : all) choices.push_back({encoding, label, telling_names(names, all)});
  return choices;
}

}  // namespace ttt::sheets
