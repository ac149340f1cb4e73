#include "common/protocol/move_reader.hpp"

#include <limits>
#include <nlohmann/json.hpp>

namespace ttt {
namespace {

using namespace std::string_view_literals;

/// The parser calls one function for each thing that it meets, and stops when one returns false.
class MoveEvents {
 public:
  bool start_object(std::size_t /*size*/) { return !std::exchange(inside_, true); }
  static bool end_object() { return true; }

  bool key(std::string_view name) {
    next_ = name == "row"sv    ? &row_
            : name == "col"sv  ? &col_
            : name == "game"sv ? &game_
            : name == "ply"sv  ? &ply_
            : name == "id"sv   ? &id_
                               : nullptr;
    return next_ != nullptr || name == "type"sv;
  }

  bool string(std::string_view text) { return is_move_ = next_ == nullptr && text == request::Move::type; }

  bool number_unsigned(std::uint64_t number) {
    if (next_ == nullptr || number > std::numeric_limits<int>::max()) return false;
    *next_ = static_cast<int>(number);
    return true;
  }

  static bool null() { return false; }
  static bool boolean(bool /*value*/) { return false; }
  static bool number_integer(std::int64_t /*negative*/) { return false; }
  static bool number_float(double /*value*/, const std::string& /*text*/) { return false; }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  static bool start_array(std::size_t /*size*/) { return false; }
  static bool end_array() { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& /*error*/) {
    return false;
  }

  std::optional<DecodedRequest> result() const {
    if (!inside_ || !is_move_ || !row_ || !col_) return std::nullopt;
    return DecodedRequest{id_ ? std::to_string(*id_) : std::string(),
                          Request(request::Move{*row_, *col_, game_, ply_})};
  }

 private:
  bool inside_ = false;
  bool is_move_ = false;
  std::optional<int> row_, col_, game_, ply_, id_;
  std::optional<int>* next_ = nullptr;  ///< Where the next value goes. Null for "type".
};

}  // namespace

std::optional<DecodedRequest> read_plain_move(std::string_view line) {
  MoveEvents events;
  // The parser takes a NUL for the end of the text.
  if (line.find('\0') != std::string_view::npos || !nlohmann::json::sax_parse(line, &events)) return std::nullopt;
  return events.result();
}

}  // namespace ttt
