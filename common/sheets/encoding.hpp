// Turns the bytes of a text file into UTF-8, through ICU.
#pragma once

#include "common/protocol/expected.hpp"
#include "common/sheets/remark.hpp"

namespace ttt::sheets {

/// The encoding is the one that a byte-order mark states; else `encoding`, unless that is empty; else UTF-8. Bytes that
/// do not fit it are refused with their line.
Expected<std::string, Remark> decode_text(std::string_view bytes, const std::string& encoding);

/// The same, with a substitute for each character that does not fit. ICU must know `encoding`.
std::string decode_with_substitutes(std::string_view bytes, const std::string& encoding);

/// Each CR that ends a line by itself becomes an LF.
std::string with_line_feeds(std::string text);

/// The line, from 1, that the end of `text` is on. Lines may end in LF, CR LF or CR.
std::size_t last_line_of(std::string_view text);

}  // namespace ttt::sheets
