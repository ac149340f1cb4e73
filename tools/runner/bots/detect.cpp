// Finds out whether a program speaks `tcp` or `text`, or neither.
#include "client/terminal/input_line.hpp"
#include "common/game/quiet_game.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;

constexpr Millis trial_move_time = 1s;

/// A program that is idle this long may be waiting for more input, or for its end.
constexpr Millis pause_before_input_ends = 1s;

class ProtocolTrial {
 public:
  ProtocolTrial(const os::Command& command, const Rules& rules, const BotOptions& options, bool must_be_sure)
      : program_(command,
                 {.excuse_busy_machine = true, .start_time = options.start_time, .longest_idle = options.longest_idle}),
        boards_{easy_game(rules, 0).board(), easy_game(rules, 1).board()},
        must_be_sure_(must_be_sure) {}

  Detected run() {
    program_.launch_with_port();
    program_.begin_move(trial_move_time);
    ask_next();
    // One that printed may have been held up by our reading of it. Its adapter will say what is wrong.
    found_.timed_out = !listen() && !has_printed_;
    found_.waited_for_input = input_ended_at_ && program_.elapsed() - *input_ended_at_ < pause_before_input_ends;
    // It may have connected just before it died.
    if (os::wait_until([&] { return program_.port().ready(); }, 0ms)) {
      return {
          .kind = Spec::Kind::tcp, .responded = true, .read_its_input = had_read_its_input_ || has_read_its_input()};
    }
    found_.read_its_input = had_read_its_input_;
    return found_;
  }

 private:
  /// False if the time ran out.
  bool listen() {
    os::Input& output = program_.process().output();
    bool output_open = true;
    Lines lines;
    const auto is_over = [&] { return program_.port().ready() || (!output_open && program_.process().has_exited()); };
    const auto has_printed = [&] { return output_open && output.ready(); };
    const auto has_paused = [&] { return !input_ended_at_ && program_.idle_time() >= pause_before_input_ends; };
    while (program_.wait_in_time([&] { return is_over() || has_printed() || has_paused(); })) {
      if (is_over()) return true;
      if (!has_printed()) {
        end_input();
        continue;
      }
      const auto bytes = output.read();
      output_open = bytes.has_value();
      has_printed_ = has_printed_ || output_open;
      const bool flooded = !lines.add(bytes.value_or("\n"));
      while (const auto line = lines.next()) {
        if (take_line(*line, lines.unread())) return true;
      }
      if (flooded) return true;
    }
    return false;
  }

  /// True if that settles it. A demonstration may print a move too, but not the right one for each question in turn.
  bool take_line(const std::string& line, std::size_t lines_after_it) {
    const auto cell = client::parse_cell(line);
    if (!must_be_sure_) return found_.responded = cell.has_value();
    if (!is_in_step_) return false;
    const Board& board = boards_.at(answers_++);
    is_in_step_ = cell && board.is_free(*cell) && answers_ + lines_after_it <= asked_;
    found_.responded = is_in_step_ && answers_ == boards_.size();
    if (is_in_step_) ask_next();
    return found_.responded;
  }

  void ask_next() {
    if (asked_ < boards_.size()) program_.write(text_question(boards_.at(asked_++), trial_move_time));
  }

  bool has_read_its_input() { return !program_.process().has_unread_input().value_or(true); }

  void end_input() {
    had_read_its_input_ = has_read_its_input();
    ask_next();
    program_.process().input().close();
    input_ended_at_ = program_.elapsed();
  }

  Program program_;
  std::array<Board, 2> boards_;
  bool must_be_sure_;
  std::size_t asked_ = 0;
  std::size_t answers_ = 0;
  bool is_in_step_ = true;
  bool has_printed_ = false;
  bool had_read_its_input_ = false;  ///< When it was closed.
  std::optional<Millis> input_ended_at_;
  Detected found_;
};

}  // namespace

Detected detect_protocol(const os::Command& command, const Rules& rules, const BotOptions& options, bool must_be_sure) {
  return ProtocolTrial(command, rules, options, must_be_sure).run();
}

}  // namespace ttt::tools
