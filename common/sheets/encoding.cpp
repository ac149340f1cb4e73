#include "common/sheets/encoding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace ttt::sheets {
namespace {

using namespace std::string_view_literals;

void append(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data()));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) {
    const auto byte = [&](bool high) {
      return char32_t{static_cast<unsigned char>(bytes[at + (high == big_endian ? 0 : 1)])};
    };
    return static_cast<char32_t>((byte(true) << 8U) | byte(false));
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >= 0xD800 && code < 0xDC00 && at + 3 < bytes.size()) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) & 0x3FFU);
    }
    append(text, code);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  // Where it differs from Latin-1: 0x80 to 0x9F.
  constexpr std::u32string_view high = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    append(text, byte >= 0x80 && byte < 0xA0 ? high[byte - 0x80U] : char32_t{byte});
  }
  return text;
}

bool is_utf8(std::string_view bytes) {
  return utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()), std::ssize(bytes), nullptr, 0,
                            {}) >= 0;
}

std::string to_utf8(std::string_view bytes) {
  // Without a mark, UTF-16 shows in the zero half of its line breaks and plain letters.
  std::array<std::size_t, 2> zeros{};
  for (std::size_t at = 0; at < bytes.size(); ++at) zeros.at(at % 2) += bytes[at] == '\0' ? 1U : 0U;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return from_utf16(bytes, bytes.front() == '\xFE');
  if (std::max(zeros[0], zeros[1]) > bytes.size() / 8) return from_utf16(bytes, zeros[0] > zeros[1]);
  return is_utf8(bytes) || bytes.starts_with("\xEF\xBB\xBF") ? std::string(bytes) : from_windows_1252(bytes);
}

}  // namespace

Expected<std::string, Complaint> decode_text(std::string_view bytes) {
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return Complaint{"it is a spreadsheet or document (.xlsx, .xls, .ods or the like). Open it, and save it as CSV"};
  }
  const std::string decoded = to_utf8(bytes);
  if (decoded.starts_with("%PDF") || decoded.starts_with("{\\rtf") || decoded.find('\0') != std::string::npos) {
    return Complaint{"it is not plain text. Save the list as CSV or as plain text"};
  }
  std::string text;
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::size_t skipped =
        rest.starts_with("\xEF\xBB\xBF") ? 3 : (rest.starts_with("\r\n") || rest == "\x1A"sv ? 1 : 0);
    if (skipped == 0) text += rest.front() == '\r' ? '\n' : rest.front();
    rest.remove_prefix(std::max<std::size_t>(skipped, 1));
  }
  return text;
}

}  // namespace ttt::sheets
