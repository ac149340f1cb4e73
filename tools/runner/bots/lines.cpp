#include "tools/runner/bots/lines.hpp"

#include <algorithm>

#include "client/session/channel.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_bytes_a_move = std::size_t{1} << 20U;

}  // namespace

bool Lines::add(std::string bytes) {
  std::ranges::replace(bytes, '\r', '\n');
  bytes_this_move_ += bytes.size();
  return framer_.feed(bytes, [this](std::string_view line) { lines_.emplace_back(line); }) &&
         bytes_this_move_ <= most_bytes_a_move;
}

std::optional<std::string> Lines::next() {
  if (lines_.empty()) return std::nullopt;
  std::string first = std::move(lines_.front());
  lines_.pop_front();
  return first;
}

// It listens until the program pauses, not for a fixed time, so that a slow computer gives the same verdict.
bool Lines::flood_from(os::Input& source, std::size_t most_unread, bool suspicious) {
  const Millis pause = suspicious ? 200ms : 0ms;
  const Instant until = client::now() + 3s;
  while (unread() <= most_unread && client::now() < until && os::wait_until([&] { return source.ready(); }, pause)) {
    auto bytes = source.read();
    if (!bytes) break;
    if (!add(std::move(*bytes))) return true;
  }
  return unread() > most_unread;
}

}  // namespace ttt::tools
