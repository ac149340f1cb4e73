// Cuts a stream of bytes into lines of bounded length, however the bytes were split into packets.
#pragma once

#include <string>
#include <string_view>

namespace ttt {

class LineFramer {
 public:
  explicit LineFramer(std::size_t max_line) : max_line_(max_line) {}

  /// Calls `on_line` with each line that `bytes` completes, without its ending. Blank lines are skipped.
  /// Returns false once a line has passed the limit, after which the stream cannot be trusted.
  template <class OnLine>
  [[nodiscard]] bool feed(std::string_view bytes, OnLine&& on_line) {
    for (auto end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
      const std::string_view rest = bytes.substr(0, end);
      bytes.remove_prefix(end + 1);
      if (partial_.empty()) {
        if (!emit(rest, on_line)) return false;
      } else {
        // Moved out, so that one long line does not leave a large buffer behind.
        const std::string whole = std::move(partial_.append(rest));
        partial_.clear();
        if (!emit(whole, on_line)) return false;
      }
    }
    partial_ += bytes;
    return without_return(partial_).size() <= max_line_;
  }

  /// At the end of the stream, a last line counts without its newline.
  template <class OnLine>
  [[nodiscard]] bool finish(OnLine&& on_line) {
    return feed("\n", on_line);
  }

 private:
  static std::string_view without_return(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
  }

  bool emit(std::string_view line, auto& on_line) const {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    line = without_return(line);
    if (line.size() > max_line_) return false;
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) on_line(line);
    return true;
  }

  std::size_t max_line_;
  std::string partial_;
};

}  // namespace ttt
