// The lines that a program sends, with a limit on how much it may send for one move.
#pragma once

#include <deque>
#include <optional>

#include "common/os/streams.hpp"
#include "common/protocol/limits.hpp"
#include "common/protocol/line_framer.hpp"

namespace ttt::tools {

class Lines {
 public:
  /// CR alone ends a line too. False once the program has flooded.
  [[nodiscard]] bool add(std::string bytes);
  std::optional<std::string> next();

  /// Reads what `source` is sending, and returns whether it is a flood. If `suspicious`, it waits a moment for more.
  bool flood_from(os::Input& source, std::size_t most_unread, bool suspicious);

  void new_move() { bytes_this_move_ = 0; }
  std::size_t unread() const { return lines_.size(); }

 private:
  LineFramer framer_{limits::line_bytes};
  std::deque<std::string> lines_;
  std::size_t bytes_this_move_ = 0;
};

}  // namespace ttt::tools
