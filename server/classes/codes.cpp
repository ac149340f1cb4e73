#include "server/classes/codes.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>

#include "common/protocol/loose_name.hpp"
#include "server/runtime/secrets.hpp"

namespace ttt::server {
namespace {

// Without 0 and O; 1, I and L; and 2, 5, 6, 8 and U, which pass for Z, S, G, B and V.
constexpr std::string_view code_alphabet = "ABCDEFGHJKMNPQRSTVWXYZ3479";
constexpr std::size_t code_half = 4;

std::string letters_from(std::string_view secret, std::size_t count) {
  std::uint64_t random = 0;
  for (const char byte : hash_secret(secret).substr(0, sizeof random))
    random = (random << 8U) | static_cast<unsigned char>(byte);
  std::string letters;
  for (; letters.size() < count; random /= code_alphabet.size())
    letters += code_alphabet[random % code_alphabet.size()];
  return letters;
}

}  // namespace

std::string code_from(std::string_view secret) { return letters_from(secret, 2 * code_half).insert(code_half, "-"); }

std::string transfer_code_from(std::string_view secret) {
  constexpr std::size_t third = 3;
  return letters_from(secret, 3 * third).insert(2 * third, "-").insert(third, "-");
}

bool looks_like_a_code(std::string_view text) {
  if (text.size() != (2 * code_half) + 1 || text[code_half] != '-') return false;
  const auto is_in_the_alphabet = [](unsigned char c) {
    return code_alphabet.find(static_cast<char>(std::toupper(c))) != std::string_view::npos;
  };
  return std::ranges::count_if(text, is_in_the_alphabet) == 2 * code_half;
}

// Read as a name is, since a phone may put in a dash or a space of its own.
std::string key_of_code(std::string_view typed) {
  const auto name = parse_name(typed);
  const std::u32string letters = name ? LooseName(*name).letters() : std::u32string();
  return hash_secret({reinterpret_cast<const char*>(letters.data()), letters.size() * sizeof(char32_t)});
}

}  // namespace ttt::server
