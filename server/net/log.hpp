// For log lines that a client can cause, so that no client can fill the log. They never hold a client's own text.
#pragma once

#include <chrono>
#include <string_view>

namespace ttt::server {

class SparingLog {
 public:
  static constexpr int lines_a_minute = 10;

  void info(std::string_view line) { write(false, line); }
  void warn(std::string_view line) { write(true, line); }

 private:
  void write(bool warning, std::string_view line);

  std::chrono::steady_clock::time_point minute_ends_;
  int lines_ = 0;
};

}  // namespace ttt::server
