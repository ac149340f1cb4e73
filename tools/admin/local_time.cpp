#include "tools/admin/local_time.hpp"

#include <array>
#include <chrono>
#include <ctime>
#include <regex>

namespace ttt::tools {

std::optional<std::int64_t> read_local_time(const std::string& text) {
  using namespace std::chrono;
  const std::regex pattern(
      R"((\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:\.\d{1,9})?)? ?(Z|([+-])(\d\d)(?::?(\d\d))?)?)?)");
  std::smatch parts;
  if (text.size() > 40 || !std::regex_match(text, parts, pattern)) return std::nullopt;
  const auto number = [&](std::size_t group, int otherwise = 0) {
    return parts[group].matched ? std::stoi(parts[group]) : otherwise;
  };
  const year_month_day date = year(number(1)) / number(2) / number(3);
  std::tm local{.tm_sec = number(6, parts[4].matched ? 0 : 59),
                .tm_min = number(5, 59),
                .tm_hour = number(4, 23),
                .tm_mday = number(3),
                .tm_mon = number(2) - 1,
                .tm_year = number(1) - 1900,
                .tm_isdst = -1};
  if (!date.ok() || number(1) < 1971 || local.tm_hour > 23 || local.tm_min > 59 || local.tm_sec > 59)
    return std::nullopt;
  if (!parts[7].matched) return std::int64_t{1000} * std::mktime(&local);
  const minutes offset = (parts[8] == "-" ? -1 : 1) * (hours(number(9)) + minutes(number(10)));
  const auto moment = sys_days(date) + hours(local.tm_hour) + minutes(local.tm_min) + seconds(local.tm_sec) - offset;
  return duration_cast<milliseconds>(moment.time_since_epoch()).count();
}

std::string local_time_text(std::int64_t unix_ms) {
  const auto moment = static_cast<std::time_t>(unix_ms / 1000);
  const std::tm* local = std::localtime(&moment);
  std::array<char, 32> text{};
  return {text.data(), local != nullptr ? std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", local) : 0};
}

}  // namespace ttt::tools
