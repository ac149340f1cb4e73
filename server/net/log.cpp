#include "server/net/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include <array>
#include <iostream>

namespace ttt::server {
namespace {

spdlog::logger& logger() {
  static spdlog::logger the_logger("ttt", std::make_shared<spdlog::sinks::ostream_sink_mt>(std::cerr));
  return the_logger;
}

}  // namespace

void start_log(const std::string& least_level) {
  logger().set_pattern("%Y-%m-%dT%H:%M:%S.%e%z %l: %v");
  logger().set_level(spdlog::level::from_str(least_level));
}

void write_log(LogLevel level, std::string_view line) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger().log(levels.at(static_cast<std::size_t>(level)), spdlog::string_view_t(line.data(), line.size()));
}

void RateLimitedLog::write(LogLevel level, std::string line) {
  constexpr int lines_a_minute = 10;
  if (const auto now = std::chrono::steady_clock::now(); now >= minute_ends_) {
    minute_ends_ = now + std::chrono::minutes(1);
    lines_this_minute_ = 0;
  }
  if (lines_this_minute_ == lines_a_minute) return;
  if (++lines_this_minute_ == lines_a_minute) line += " (no more like this for up to a minute)";
  write_log(level, line);
}

}  // namespace ttt::server
