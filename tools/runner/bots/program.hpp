// What the adapters share: a running program, the deadline for its move, and the ways in which it can fail.
#pragma once

#include <deque>

#include "common/protocol/limits.hpp"
#include "common/protocol/line_framer.hpp"
#include "tools/runner/bots/bot.hpp"
#include "tools/runner/process/loopback_port.hpp"
#include "tools/runner/process/stopwatch.hpp"

namespace ttt::tools {

/// What a program that connects is told to call itself.
inline constexpr const char* tcp_bot_name = "bot";

/// The lines that a program sends, with a limit on how much it may send for one move.
class Lines {
 public:
  /// CR alone ends a line too. False once the program has flooded.
  [[nodiscard]] bool add(std::string bytes);
  std::optional<std::string> next();

  /// Reads what `source` is sending, and returns whether it is a flood. If `suspicious`, it waits a moment for more.
  bool flood_from(os::Input& source, std::size_t most_unread, bool suspicious);

  void new_move() { bytes_this_move_ = 0; }
  std::size_t unread() const { return lines_.size(); }

 private:
  LineFramer framer_{limits::line_bytes};
  std::deque<std::string> lines_;
  std::size_t bytes_this_move_ = 0;
};

class Program {
 public:
  Program(os::Command command, BotOptions options) : command_(std::move(command)), options_(std::move(options)) {}

  bool running() const { return process_ != nullptr; }
  void launch() { launch(command_); }
  /// With the address of `port()` and a name after its arguments.
  void launch_with_port();
  void stop(Millis patience = {});
  os::Running& process() { return *process_; }
  os::LoopbackPort& port() { return *port_; }

  /// Starts the move's one deadline, which nothing that the program prints can put off. The first move after a launch
  /// gets extra time.
  void begin_move(std::optional<Millis> patience, Millis overrun = {});

  /// Starts a deadline for something that is not a move.
  void begin_wait(Millis patience);

  /// Waits until `ready`. False at the deadline, or an interrupt.
  bool wait_in_time(const os::Condition& ready);

  bool is_late() { return time_left().value_or(Millis(0)) < Millis(0); }

  Answer end_move(Cell cell);
  bool has_moved() const { return has_moved_; }
  /// Its next move gets no extra time.
  void note_started() { has_moved_ = true; }

  // These three count from the start of the deadline.
  /// Without any wait for a core that is excused.
  Millis time_taken();
  Millis elapsed() { return stopwatch_.read(); }
  /// How long it has gone without using the processor.
  Millis idle_time();

  /// The start of what it has written to standard error, over all its launches.
  std::string printed();

  void write(std::string_view text);
  void log(bool to_program, std::string_view line) const;

  /// The next line of standard output. Nothing at the deadline, with the program left running.
  Expected<std::optional<std::string>, Fault> read_line();

  /// Whether it is pouring out lines that nobody asked for.
  bool flooding(bool suspicious);

  // Each of these stops the program.
  Fault fault(Reason reason, std::string detail);
  Fault crashed();
  Fault too_slow() { return fault(Reason::time, "did not move in time"); }
  Fault flooded() { return fault(Reason::flood, "flooded its output"); }
  Fault not_a_move(std::string_view line);

 private:
  void launch(const os::Command& command);
  void forget_process();
  /// Until the deadline; for ever if there is none.
  os::Timeout time_left();

  os::Command command_;
  BotOptions options_;
  std::optional<os::LoopbackPort> port_;
  std::unique_ptr<os::Running> process_;
  Lines lines_;
  bool has_moved_ = false;  ///< Since its launch.
  Stopwatch stopwatch_;
  os::ProcessorUse use_before_;
  std::optional<Instant> use_read_at_;
  Millis busy_until_{};  ///< These three are for `idle_time`.
  Millis looked_at_{};
  std::optional<std::chrono::nanoseconds> running_when_looked_at_;
  std::string printed_earlier_;
  Millis allowance_{};
  std::optional<Millis> patience_;
};

/// What the adapters for pupils' programs have in common.
class ProgramBot : public Bot {
 public:
  ProgramBot(const Spec& spec, const BotOptions& options) : program_(spec.command, options) {}

  bool is_starting() const override { return program_.running() && !program_.has_moved(); }
  std::string printed() override { return program_.printed(); }

 protected:
  Program& program() { return program_; }

 private:
  Program program_;
};

}  // namespace ttt::tools
