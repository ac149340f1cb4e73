#include "tools/exam/console_typing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>

#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t most_bytes_a_key = std::size_t{1} << 18U;

class Typist {
 public:
  Typist(const Spec& spec, const BotOptions& options) : spec_(spec), program_(spec.command, options) {
    program_.launch();
    transcript_.shown.emplace_back();
    await_prompt();
  }

  /// False if the program did not read it all.
  bool type_move(const std::vector<std::string>& lines) {
    if (!is_running_) return false;
    transcript_.shown.emplace_back();
    if (std::ranges::all_of(lines, [&](const std::string& line) { return type(line); })) return true;
    transcript_.shown.end()[-2] += transcript_.shown.back();
    transcript_.shown.pop_back();
    return false;
  }

  // Nothing is typed ahead, because a program that makes a new Scanner for each move would lose it.
  bool type(const std::string& line) {
    if (!is_running_) return false;
    program_.write(line + '\n');
    return await_prompt();
  }

  void end_input() {
    if (!is_running_) return;
    program_.process().input().close();
    is_input_open_ = false;
    await_prompt();
  }

  const Transcript& transcript() const { return transcript_; }

  Transcript finish() {
    program_.stop();
    transcript_.errors = program_.printed();
    if (transcript_.fault) spec_.read_error(*transcript_.fault);
    return std::move(transcript_);
  }

 private:
  /// Collects what the program prints until it waits for more, ends or fails. Returns whether it read all its input.
  bool await_prompt() {
    os::Running& process = program_.process();
    program_.begin_move(1s);
    std::size_t bytes_printed = 0;
    os::wait_until([&] { return process.output().ready(); }, 1ms);
    for (Millis last_printed_at{};;) {
      if (os::interrupted()) throw std::runtime_error("interrupted");
      const bool has_read_all = !process.has_unread_input().value_or(false);
      // This is asked before its output is, so that all which it printed before it fell asleep is collected.
      const bool is_waiting = is_input_open_ && has_read_all && !process.output().ready() &&
                              seems_to_wait(program_.elapsed() - last_printed_at, bytes_printed > 0);
      // Looking costs time, so it is done less often while a program starts or thinks.
      const Millis pause = is_waiting ? 0ms : std::clamp((program_.elapsed() - last_printed_at) / 2, 1ms, 20ms);
      if (os::wait_until([&] { return process.output().ready(); }, pause)) {
        const auto bytes = process.output().read();
        if (!bytes) return note_end();
        transcript_.shown.back() += *bytes;
        bytes_printed += bytes->size();
        last_printed_at = program_.elapsed();
      } else if (is_waiting) {
        if (transcript_.moves_read() > 0) program_.note_started();
        return true;
      }
      if (bytes_printed > most_bytes_a_key || program_.is_late()) {
        is_running_ = false;
        transcript_.was_killed = true;
        transcript_.fault =
            bytes_printed > most_bytes_a_key ? program_.flooded() : program_.fault(Reason::time, "got stuck");
        return has_read_all;
      }
    }
  }

  /// Where the system does not say that a program sleeps, or one of its threads never does, a silence must do.
  bool seems_to_wait(Millis silence, bool has_printed) {
    const std::optional<bool> is_asleep = program_.process().is_asleep();
    if (is_asleep) return *is_asleep || silence > 1s;
    return silence > (has_printed ? 50ms : 1500ms);
  }

  bool note_end() {
    is_running_ = false;
    const bool has_read_all = !program_.process().has_unread_input().value_or(false);
    const auto exit = program_.process().stop(2s);
    if (exit && !exit->succeeded()) {
      transcript_.was_killed = !exit->crash.empty();
      transcript_.fault =
          program_.fault(Reason::crash, exit->crash.empty() ? fmt::format("exited with status {}", exit->status)
                                                            : fmt::format("crashed ({})", exit->crash));
    }
    return has_read_all;
  }

  const Spec& spec_;
  Program program_;
  Transcript transcript_;
  bool is_running_ = true;
  bool is_input_open_ = true;
};

/// All that it prints is in one part.
Transcript give_whole_input(const Spec& spec, const BotOptions& options, std::span<const Cell> moves,
                            const TypingStyle& style) {
  std::vector<std::string> lines = style.before_the_game;
  for (const Cell cell : moves) std::ranges::copy(style.lines_for(cell), std::back_inserter(lines));
  Typist typist(spec, options);
  if (!lines.empty()) typist.type(joined(lines, "\n"));
  typist.end_input();
  return typist.finish();
}

/// What it prints for a move is found by running it again with only the moves before that one.
Transcript type_all_at_once(const Spec& spec, const BotOptions& options, std::span<const Cell> moves,
                            const TypingStyle& style) {
  Transcript transcript = give_whole_input(spec, options, moves, style);
  if (transcript.fault && transcript.fault->reason != Reason::crash) return transcript;
  const std::string whole = std::exchange(transcript.shown, {}).front();
  std::size_t start = 0;
  for (std::size_t count = 0; count < moves.size(); ++count) {
    const std::string shorter = give_whole_input(spec, options, moves.first(count), style).shown.front();
    const std::string_view shared(whole.begin(), std::ranges::mismatch(whole, shorter).in1);
    const std::size_t end = std::max(start, shared.rfind('\n') + 1);
    transcript.shown.push_back(whole.substr(start, end - start));
    start = end;
  }
  transcript.shown.push_back(whole.substr(start));
  return transcript;
}

}  // namespace

std::vector<std::string> TypingStyle::lines_for(Cell cell) const {
  const std::string row = std::to_string(cell.row + first_number);
  const std::string col = std::to_string(cell.col + first_number);
  return between == "\n" ? std::vector{row, col} : std::vector{row + std::string(between) + col};
}

Transcript type_game(const Spec& spec, const BotOptions& options, const std::vector<Cell>& moves,
                     const TypingStyle& style, const std::function<bool(const Transcript&)>& is_finished) {
  if (style.all_at_once) return type_all_at_once(spec, options, moves, style);
  Typist typist(spec, options);
  for (const std::string& line : style.before_the_game) typist.type(line);
  const bool has_read_all =
      std::ranges::all_of(moves, [&](Cell cell) { return typist.type_move(style.lines_for(cell)); });
  // It may only be pausing before it gives the result. Then it reads this afterwards, or ends without it.
  const bool presses_enter = has_read_all && !typist.transcript().fault && !is_finished(typist.transcript());
  if (presses_enter) typist.type("");
  Transcript transcript = typist.finish();
  // An empty line is no move, so a program need not cope with it.
  if (presses_enter && transcript.fault && transcript.fault->reason != Reason::time) transcript.fault.reset();
  return transcript;
}

}  // namespace ttt::tools
