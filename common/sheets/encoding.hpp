// Turns a text file, as any program saved it, into UTF-8 with plain line endings.
#pragma once

#include <string>
#include <string_view>

#include "common/protocol/expected.hpp"

namespace ttt::sheets {

/// What is wrong with a file, as a sentence for whoever brought it.
struct Complaint {
  std::string text;
};

/// Takes UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark.
Expected<std::string, Complaint> decode_text(std::string_view bytes);

}  // namespace ttt::sheets
