#include "client/bots/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace ttt::client {
namespace {

using namespace std::chrono_literals;

constexpr Millis start_up_time = 5s;
constexpr std::size_t most_bytes_a_move = std::size_t{1} << 20U;
constexpr std::size_t most_unread_lines = 1'024;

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

void Program::launch() {
  child_.emplace(command_, echo_errors_);
  lines_ = {};
  fresh_ = true;
}

void Program::stop(Millis patience) {
  if (!child_) return;
  child_->close_input();
  child_->stop(patience);
  child_.reset();
}

void Program::begin_move(std::optional<Millis> patience, Millis overrun) {
  began_ = now();
  patience_ = patience;
  allowance_ = overrun + (fresh_ ? start_up_time : 0ms);
  lines_.new_move();
}

posix::Timeout Program::time_left() const {
  if (!patience_) return std::nullopt;
  return began_ + *patience_ + allowance_ - now();
}

Millis Program::end_move() {
  const Millis took = now() - began_ - (std::exchange(fresh_, false) ? start_up_time : 0ms);
  return std::clamp(took, 0ms, patience_.value_or(Millis::max()));
}

Expected<std::string, Fault> Program::read_line() {
  while (true) {
    if (auto line = lines_.next()) return std::move(*line);
    const int ready = posix::wait_for_input({child_->output()}, time_left());
    if (ready == posix::no_descriptor) {
      if (late()) return too_slow();
      continue;
    }
    auto bytes = posix::read_some(ready);
    if (!lines_.add(bytes.value_or("\n"))) return flooded();
    if (!bytes && lines_.unread() == 0) return crashed();
    // Output that is there when the deadline is noticed counts, but a stream of it cannot hold the deadline off.
    if (time_left().value_or(0ms) < -100ms) return too_slow();
  }
}

bool Program::flooding(bool suspicious) {
  const Instant until = now() + (suspicious ? 100ms : 0ms);
  while (lines_.unread() <= most_unread_lines &&
         posix::wait_for_input({child_->output()}, until - now()) != posix::no_descriptor) {
    auto bytes = posix::read_some(child_->output());
    if (!bytes) break;
    if (!lines_.add(std::move(*bytes))) return true;
  }
  return lines_.unread() > most_unread_lines;
}

Fault Program::fault(Reason reason, std::string detail) {
  child_->stop();
  Fault fault{reason, std::move(detail), child_->error_tail()};
  child_.reset();
  return fault;
}

Fault Program::crashed() {
  const auto exit = child_->stop(500ms);
  if (!exit) return fault(Reason::crash, "stopped talking without moving");
  if (exit->signal != 0) return fault(Reason::crash, fmt::format("crashed ({})", strsignal(exit->signal)));
  return fault(Reason::crash, fmt::format("exited with status {} without moving", exit->status));
}

// A program that forgot to flush usually exits when its input ends, and its answer comes out then.
Fault Program::too_slow() {
  child_->close_input();
  const bool spoke = posix::wait_for_input({child_->output()}, 200ms) != posix::no_descriptor &&
                     !posix::read_some(child_->output()).value_or("").empty();
  const bool held_back = spoke && child_->stop(200ms).has_value();
  Fault slow =
      fault(Reason::time, held_back ? "did not flush its output, so its move never arrived" : "did not move in time");
  slow.held_back = held_back;
  return slow;
}

Fault Program::not_a_move(std::string_view line) {
  if (flooding(true)) return flooded();
  return fault(Reason::illegal, fmt::format(R"(printed "{}", which is not a move)", line.substr(0, 80)));
}

}  // namespace ttt::client
