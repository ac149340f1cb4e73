// The terminal as a grid of characters and a source of keys. Each system has its own, in its folder.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/game/types.hpp"

namespace ttt::client {

struct Style {
  Mark colour = EMPTY;
  bool bold = false;
  bool dim = false;
  bool inverse = false;
};

struct Key {
  enum class Kind : std::uint8_t { text, enter, erase, cancel, arrow, click, other };
  Kind kind = Kind::other;
  char text = 0;
  Cell where;  ///< An arrow's step, or a click's line and column.
};

/// For a key that types a character, control characters included.
Key key_for_character(int code);

class Screen {
 public:
  /// Takes the terminal over until it is destroyed. Null if the terminal cannot be drawn on.
  static std::unique_ptr<Screen> open();
  ~Screen();

  int height() const;
  int width() const;

  void start_frame();
  /// Makes the text safe, and cuts it at the right edge. Returns the column after it.
  int put(int line, int column, const std::string& text, Style style = {});
  void finish_frame(int cursor_line, int cursor_column);

  /// Never waits.
  std::optional<Key> key();

 private:
  Screen() = default;
  /// For text that is safe and fits.
  void put_fitted(int line, int column, const std::string& text, Style style);

  struct Terminal;
  std::unique_ptr<Terminal> terminal_;
};

}  // namespace ttt::client
