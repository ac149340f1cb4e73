// Dates and times as this computer's user means them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace ttt::tools {

/// Reads "2027-01-15 16:00" as milliseconds since 1970. It may have a T, seconds, and Z or an offset such as +01:00.
/// With no zone it is local time, and a date alone means the end of that day. Nothing if it is no such time.
std::optional<std::int64_t> read_local_time(const std::string& text);

/// Such as "2027-01-15 16:00".
std::string local_time_text(std::int64_t unix_ms);

}  // namespace ttt::tools
