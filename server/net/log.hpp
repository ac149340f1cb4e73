// The server's log, which goes to standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace ttt::server {

enum class LogLevel : std::uint8_t { info, warn, error };

/// Call this first. `least_level` is the value of --log-level.
void start_log(const std::string& least_level);
void write_log(LogLevel level, std::string_view line);

/// Writes one kind of line that a client can cause, but only a few times a minute, so that no client can fill the log.
/// Never give it a client's own text.
class RateLimitedLog {
 public:
  void write(LogLevel level, std::string line);

 private:
  std::chrono::steady_clock::time_point minute_ends_;
  int lines_this_minute_ = 0;
};

}  // namespace ttt::server
