#include "common/sheets/encoding.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <memory>

#include "common/sheets/sheet.hpp"

namespace ttt::sheets {
namespace {

struct Conversion {
  std::string encoding;
  bool has_byte_order_mark = false;
  std::string text;  ///< As far as the bytes fit the encoding.
  bool is_whole = false;
};

std::string utf8_of(const UChar* units, int count) {
  UErrorCode measuring = U_ZERO_ERROR;
  UErrorCode writing = U_ZERO_ERROR;
  int length = 0;
  u_strToUTF8WithSub(nullptr, 0, &length, units, count, U'\uFFFD', nullptr, &measuring);
  std::string text(static_cast<std::size_t>(length), '\0');
  u_strToUTF8WithSub(text.data(), length, nullptr, units, count, U'\uFFFD', nullptr, &writing);
  return text;
}

Conversion convert(std::string_view bytes, const std::string& encoding, UConverterToUCallback on_misfit) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<int>(bytes.size());
  int mark_size = 0;
  const char* start = bytes.data();
  const char* marked = ucnv_detectUnicodeSignature(start, size, &mark_size, &status);
  Conversion done{.encoding = marked != nullptr ? marked : encoding, .has_byte_order_mark = marked != nullptr};

  status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, void (*)(UConverter*)> from(ucnv_open(done.encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(from.get(), on_misfit, nullptr, nullptr, nullptr, &status);
  // ICU makes at most two UTF-16 units of a byte. Only the units that it fills take memory.
  const auto units = std::make_unique_for_overwrite<UChar[]>(2 * bytes.size());
  const int count = ucnv_toUChars(from.get(), units.get(), 2 * size, start + mark_size, size - mark_size, &status);
  done.is_whole = U_SUCCESS(status) != 0;
  done.text = utf8_of(units.get(), count);
  return done;
}

}  // namespace

Expected<std::string, Remark> decode_text(std::string_view bytes, const std::string& encoding) {
  // ICU takes a name that it does not know for the path of a table, so it is only given those that it does.
  UErrorCode status = U_ZERO_ERROR;
  if (!encoding.empty() && ucnv_countAliases(encoding.c_str(), &status) == 0) {
    return Remark{Cause::unreadable,
                  fmt::format(R"(The encoding "{}" is not known. Give a name such as windows-1250 or utf-16le.)",
                              excerpt(encoding))};
  }
  Conversion done = convert(bytes, encoding.empty() ? "UTF-8" : encoding, UCNV_TO_U_CALLBACK_STOP);
  if (done.is_whole) return std::move(done.text);

  const std::string misfit =
      fmt::format("The text in line {} is not {}", last_line_of(done.text), excerpt(done.encoding));
  if (!done.has_byte_order_mark) return Remark{Cause::wrong_encoding, misfit + '.'};
  return Remark{
      Cause::unreadable,
      misfit + ", though the file's byte-order mark says that it is. Correct that line, or save the list as .xlsx."};
}

std::string decode_with_substitutes(std::string_view bytes, const std::string& encoding) {
  return convert(bytes, encoding, UCNV_TO_U_CALLBACK_SUBSTITUTE).text;
}

std::string with_line_feeds(std::string text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text.compare(at, 2, "\r\n") != 0) text[at] = '\n';
  }
  return text;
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
