#include "common/protocol/json_writer.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "common/protocol/codec.hpp"

namespace ttt {

void JsonWriter::flush() { out_.append(buffer_.data(), std::exchange(used_, 0)); }

void JsonWriter::write_integer(std::int64_t value) {
  if (value >= 0 && value <= 9) {
    put(static_cast<char>('0' + value));
    return;
  }
  std::array<char, 20> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  put(std::string_view(digits.data(), end));
}

void JsonWriter::write_real(double value) { put(nlohmann::json(value).dump()); }

void JsonWriter::write_text(std::string_view text) {
  const auto needs_no_escape = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (text.size() <= buffer_.size() && std::ranges::all_of(text, needs_no_escape)) {
    put('"');
    put(text);
    put('"');
    return;
  }
  flush();
  // Text from a command line need not be UTF-8.
  out_ += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void JsonWriter::write_rows(const Board& board) {
  put("[\"");
  for (int row = 0; row < board.rules().rows; ++row) {
    if (row > 0) put("\",\"");
    for (int col = 0; col < board.rules().cols; ++col) put(letter(board.at({row, col})));
  }
  put("\"]");
}

std::string encode(const Request& request) {
  return request.visit([](const auto& held) { return json_of(held); });
}

std::string encode(const Message& message) {
  return message.visit([](const auto& held) { return json_of(held); });
}

}  // namespace ttt
