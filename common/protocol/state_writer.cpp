#include "common/protocol/state_writer.hpp"

#include <charconv>
#include <cstring>

namespace ttt {
namespace {

/// Gathers small pieces on the stack, since each append to a std::string is a call into the library.
class Pieces {
 public:
  explicit Pieces(std::string& out) : out_(out) {}

  void operator+=(char c) { *this += std::string_view(&c, 1); }

  /// A piece is a number, a word or a field's name, so it always fits in an empty buffer.
  [[gnu::always_inline]] void operator+=(std::string_view piece) {
    if (piece.size() > buffer_.size() - used_) flush();
    std::memcpy(buffer_.data() + used_, piece.data(), piece.size());
    used_ += piece.size();
  }

  void flush() { out_.append(buffer_.data(), std::exchange(used_, 0)); }

 private:
  std::string& out_;
  std::size_t used_ = 0;
  std::array<char, 512> buffer_;
};

class Text {
 public:
  explicit Text(Pieces& out) : out_(out) {}

  template <class T>
  [[gnu::always_inline]] void field(std::string_view prefix, const T& value) {
    out_ += prefix;
    put(value);
  }

  template <class T>
  void field_if(std::string_view prefix, const std::optional<T>& value) {
    if (value) field(prefix, *value);
  }

 private:
  void put(bool value) { out_ += value ? "true" : "false"; }
  void put(int value) { put(std::int64_t{value}); }
  void put(Millis value) { put(std::int64_t{value.count()}); }
  void put(Mark mark) { out_ += mark == NOUGHT ? R"("O")" : R"("X")"; }
  void put(Worded auto value) { put(word(value)); }

  void put(std::int64_t value) {
    if (value >= 0 && value <= 9) return out_ += static_cast<char>('0' + value);
    std::array<char, 20> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    out_ += std::string_view(digits.data(), end);
  }

  // A state's strings are names and board rows, which hold no control characters.
  void put(std::string_view text) {
    out_ += '"';
    for (const char c : text) {
      if (c == '"' || c == '\\') out_ += '\\';
      out_ += c;
    }
    out_ += '"';
  }

  void put(Points points) {
    put(points.halves / 2);
    if (points.halves % 2 != 0) out_ += ".5";
  }

  void put(Cell cell) {
    field("[", cell.row);
    field(",", cell.col);
    out_ += ']';
  }

  void put(const ClockFields& clock) {
    field_if(R"({"initial_ms":)", clock.initial_ms);
    field_if(R"(,"increment_ms":)", clock.increment_ms);
    field_if(R"({"move_ms":)", clock.move_ms);
    out_ += '}';
  }

  void put(const Series& series) {
    field(R"({"number":)", series.number);
    field(R"(,"of":)", series.of);
    field(R"(,"score":)", series.score);
    out_ += '}';
  }

  template <class T>
  void put(const ByMark<T>& pair) {
    field(R"({"O":)", pair.nought);
    field(R"(,"X":)", pair.cross);
    out_ += '}';
  }

  template <class T>
  void put(const std::vector<T>& items) {
    out_ += '[';
    for (const T& item : items) {
      if (&item != items.data()) out_ += ',';
      put(item);
    }
    out_ += ']';
  }

  template <class T>
  void put(const std::optional<T>& value) {
    if (value) return put(*value);
    out_ += "null";
  }

  Pieces& out_;
};

}  // namespace

void write_state_body(const message::State& state, std::string& out) {
  Pieces pieces(out);
  Text text(pieces);
  text.field(R"({"type":"state","game":)", state.game);
  text.field(R"(,"rows":)", state.rules.rows);
  text.field(R"(,"cols":)", state.rules.cols);
  text.field(R"(,"k":)", state.rules.k);
  text.field(R"(,"exact":)", state.rules.exact);
  text.field(R"(,"players":)", state.players);
  text.field_if(R"(,"clock":)", state.clock);
  text.field_if(R"(,"series":)", state.series);
  text.field_if(R"(,"room":)", state.room);
  text.field_if(R"(,"tournament":)", state.tournament);
  text.field(R"(,"ply":)", state.ply);
  text.field(R"(,"result":)", state.result);
  text.field_if(R"(,"reason":)", state.reason);
  text.field(R"(,"board":)", state.board);
  text.field(R"(,"last":)", state.last);
  text.field_if(R"(,"time_ms":)", state.time_ms);
  text.field_if(R"(,"line":)", state.line);
  text.field_if(R"(,"more":)", state.more);
  text.field(R"(,"turn":)", state.turn);
  pieces.flush();
}

std::string_view state_ending(Mark you, bool your_turn) {
  if (you == EMPTY) return R"(,"you":null,"your_turn":false})";
  if (you == NOUGHT) return your_turn ? R"(,"you":"O","your_turn":true})" : R"(,"you":"O","your_turn":false})";
  return your_turn ? R"(,"you":"X","your_turn":true})" : R"(,"you":"X","your_turn":false})";
}

}  // namespace ttt
