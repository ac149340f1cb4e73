#include "common/sheets/encoding.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <utf8proc.h>

#include <array>
#include <memory>

namespace ttt::sheets {
namespace {

// ICU takes a name that it does not know for the path of a table, so it is only given those that it does.
bool is_known_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_countAliases(name.c_str(), &status) > 0;
}

/// Takes a byte-order mark off, and gives the encoding that it states.
std::optional<std::string> take_mark(std::string_view& bytes) {
  UErrorCode status = U_ZERO_ERROR;
  int length = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), &length, &status);
  if (marked == nullptr) return std::nullopt;
  bytes.remove_prefix(static_cast<std::size_t>(length));
  return marked;
}

struct Conversion {
  std::string text;  ///< As far as it went.
  bool is_whole = false;
};

Conversion convert(std::string_view bytes, const std::string& encoding, UConverterToUCallback on_misfit) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, void (*)(UConverter*)> converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), on_misfit, nullptr, nullptr, nullptr, &status);
  Conversion done;
  done.text.reserve(bytes.size() * 3 / 2);
  const char* next = bytes.empty() ? "" : bytes.data();
  const char* const end = next + bytes.size();
  while (true) {
    const UChar32 code = ucnv_getNextUChar(converter.get(), &next, end, &status);
    if (U_FAILURE(status) != 0) break;
    std::array<utf8proc_uint8_t, 4> utf8{};
    done.text.append(reinterpret_cast<const char*>(utf8.data()),
                     static_cast<std::size_t>(utf8proc_encode_char(code, utf8.data())));
  }
  done.is_whole = status == U_INDEX_OUTOFBOUNDS_ERROR;  // Which is how ICU says that the bytes have ended.
  return done;
}

}  // namespace

Expected<DecodedText, Complaint> decode_text(std::string_view bytes, const std::string& encoding) {
  if (!encoding.empty() && !is_known_encoding(encoding)) {
    return Complaint{
        fmt::format(R"(the encoding "{}" is not known. --encoding takes a name such as windows-1250 or utf-16le)",
                    excerpt(encoding))};
  }
  const auto marked = take_mark(bytes);
  const std::string used = marked.value_or(encoding.empty() ? "UTF-8" : encoding);
  Conversion done = convert(bytes, used, UCNV_TO_U_CALLBACK_STOP);
  if (done.is_whole) return DecodedText{std::move(done.text)};

  const std::string cause = fmt::format("line {} is not {} text", last_line_of(done.text), excerpt(used));
  if (marked) {
    return Complaint{cause +
                     ", though the file's byte-order mark says that it is. Correct that line, or save the "
                     "list as .xlsx"};
  }
  return Complaint{.text = cause +
                           ". Name the file's encoding with --encoding, such as windows-1252 for Western "
                           "Europe or windows-1250 for Central Europe, or save the list as .xlsx",
                   .needs_encoding = true};
}

std::string decode_with_substitutes(std::string_view bytes, const std::string& encoding) {
  const std::string used = take_mark(bytes).value_or(encoding);
  return convert(bytes, used, UCNV_TO_U_CALLBACK_SUBSTITUTE).text;
}

std::size_t last_line_of(std::string_view text) {
  std::size_t line = 1;
  char previous = 0;
  for (const char c : text) {
    if (c == '\r' || (c == '\n' && previous != '\r')) ++line;
    previous = c;
  }
  return line;
}

}  // namespace ttt::sheets
