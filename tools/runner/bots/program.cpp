#include "tools/runner/bots/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "client/session/channel.hpp"
#include "common/os/interrupts.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;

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

void Program::launch(const os::Command& command) {
  process_.reset();
  process_ = command.start_in_browser ? command.start_in_browser(options_.is_one_of_many)
                                      : std::make_unique<os::Process>(command, options_.echo_errors);
  lines_ = {};
  has_moved_ = false;
  use_read_at_.reset();
}

void Program::launch_with_port() {
  os::Command command = command_;
  const unsigned short number = command.sandbox ? os::sandbox_port : port_.emplace().number();
  command.words.insert(command.words.end(), {fmt::format("127.0.0.1:{}", number), tcp_bot_name});
  launch(command);
  if (command.sandbox) port_.emplace(process_->take_listener());
}

void Program::stop(Millis patience) {
  if (!process_) return;
  process_->input().close();
  process_->stop(patience);
  forget_process();
}

void Program::forget_process() {
  printed_earlier_ = printed();
  process_.reset();
}

std::string Program::printed() {
  constexpr std::size_t most_kept = 4000;
  if (!process_) return printed_earlier_;
  os::wait_until([] { return false; }, 0ms);  // This takes in what has arrived.
  return (printed_earlier_ + process_->errors().head).substr(0, most_kept);
}

void Program::begin_move(std::optional<Millis> patience, Millis overrun) {
  begin_wait({});
  patience_ = patience;
  allowance_ = overrun + options_.grace + (has_moved_ ? 0ms : options_.start_time);
}

void Program::begin_wait(Millis patience) {
  // Reading it costs more than a quick move does, so a reading that is a few milliseconds old is used again.
  if (options_.excuse_busy_machine && (!use_read_at_ || client::now() - *use_read_at_ > 10ms)) {
    use_before_ = process_->processor_use();
    use_read_at_ = client::now();
  }
  busy_until_ = looked_at_ = {};
  running_when_looked_at_.reset();
  stopwatch_ = Stopwatch();
  patience_ = patience;
  allowance_ = {};
  lines_.new_move();
}

Millis Program::time_taken() {
  const Millis elapsed = stopwatch_.read();
  if (!options_.excuse_busy_machine || elapsed < 5ms) return elapsed;
  return on_an_idle_machine(elapsed, use_before_, process_->processor_use());
}

Millis Program::idle_time() {
  constexpr Millis time_between_looks = 250ms;
  constexpr int least_percent_if_busy = 3;  // An idle Java uses a little.
  if (const Millis now = elapsed(); now - looked_at_ >= time_between_looks) {
    const std::chrono::nanoseconds running = process_->processor_use().running;
    const bool was_busy = running_when_looked_at_ &&
                          100 * (running - *running_when_looked_at_) >= least_percent_if_busy * (now - looked_at_);
    if (was_busy || !process_->is_asleep().value_or(true)) busy_until_ = now;
    running_when_looked_at_ = running;
    looked_at_ = now;
  }
  return looked_at_ - busy_until_;
}

os::Timeout Program::time_left() {
  const Millis elapsed = stopwatch_.read();
  if (!patience_) return std::nullopt;
  const Millis limit = *patience_ + allowance_;
  if (options_.longest_idle && idle_time() > *options_.longest_idle && elapsed > *patience_) return -1ms;
  return limit - (elapsed < limit ? elapsed : time_taken());
}

// Output that is waiting when the deadline is noticed still counts, but endless output cannot put the deadline off.
bool Program::wait_in_time(const os::Condition& ready) {
  while (!os::interrupted()) {
    const Millis left = time_left().value_or(os::longest_sleep);
    if (left < -100ms) break;
    if (os::wait_until(ready, std::min(left + 1ms, os::longest_sleep))) return true;
    if (left < 0ms) break;
  }
  return false;
}

Answer Program::end_move(Cell cell) {
  const Millis took = time_taken();
  const Millis excused = std::exchange(has_moved_, true) ? 0ms : options_.start_time;
  return {cell, took, std::clamp(took - excused, 0ms, patience_.value_or(Millis::max()))};
}

void Program::write(std::string_view text) {
  process_->input().write(text);
  if (!options_.log) return;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) log(true, line);
}

void Program::log(bool to_program, std::string_view line) const {
  if (options_.log) options_.log(to_program, line);
}

Expected<std::optional<std::string>, Fault> Program::read_line() {
  while (true) {
    if (auto line = lines_.next()) {
      log(false, *line);
      return line;
    }
    if (!wait_in_time([this] { return process_->output().ready(); })) return std::optional<std::string>();
    const auto bytes = process_->output().read();
    if (!lines_.add(bytes.value_or("\n"))) return flooded();
    if (!bytes && lines_.unread() == 0) return crashed();
  }
}

bool Program::flooding(bool suspicious) { return lines_.flood_from(process_->output(), most_unread_lines, suspicious); }

Fault Program::fault(Reason reason, std::string detail) {
  process_->stop();
  Fault fault{reason, std::move(detail), process_->errors().tail};
  forget_process();
  return fault;
}

Fault Program::crashed() {
  const auto exit = process_->stop(500ms);
  if (!exit) return fault(Reason::crash, "stopped talking without moving");
  if (!exit->crash.empty()) return fault(Reason::crash, fmt::format("crashed ({})", exit->crash));
  return fault(Reason::crash, fmt::format("exited with status {} without moving", exit->status));
}

Fault Program::not_a_move(std::string_view line) {
  if (flooding(true)) return flooded();
  return fault(Reason::illegal, fmt::format(R"(printed "{}", which is not a move)", line.substr(0, 80)));
}

}  // namespace ttt::tools
