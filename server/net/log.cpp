#include "server/net/log.hpp"

#include <spdlog/spdlog.h>

namespace ttt::server {

void SparingLog::write(bool warning, std::string_view line) {
  if (const auto now = std::chrono::steady_clock::now(); now >= minute_ends_) {
    minute_ends_ = now + std::chrono::minutes(1);
    lines_ = 0;
  }
  if (lines_ == lines_a_minute) return;
  spdlog::log(warning ? spdlog::level::warn : spdlog::level::info, "{}{}", line,
              ++lines_ == lines_a_minute ? " (no more like this for up to a minute)" : "");
}

}  // namespace ttt::server
