// A bot that is only a function. A harness from ../harness loads it, and answers these lines, which no user sees:
//
//   load TIME_MS                                            ready
//   move BOARD MARK K EXACT TIME_MS VARIANT LAST LEGAL...   move ROW COL, or: returned TEXT
//   over BOARD MARK RESULT                                  done
//
// BOARD is its rows with / between them, a cell is ROW,COL, and - stands for nothing. Each answer follows "ttt: ". Any
// of them may be "error TRACEBACK" instead, with the character 0x1F for each line break.
#include <fmt/format.h>

#include <algorithm>

#include "client/terminal/input_line.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

std::string function_question(const Turn& turn) {
  const Board& board = turn.game.board();
  const Rules& rules = board.rules();
  const auto text_of = [](Cell cell) { return fmt::format("{},{}", cell.row, cell.col); };
  std::string question =
      fmt::format("move {} {} {} {:d} {} {} {}", fmt::join(board.rows(), "/"), letter(board.turn()), rules.k,
                  rules.exact, turn.time_told().count(), rules.is_plain() ? "-" : word(rules.variant),
                  board.last() ? text_of(*board.last()) : "-");
  for (const Cell cell : board.legal_moves()) question += ' ' + text_of(cell);
  return question + '\n';
}

class FunctionBot final : public ProgramBot {
 public:
  FunctionBot(const Spec& spec, const BotOptions& options) : ProgramBot(spec, options), load_time_(options.load_time) {}
  // It is given a moment to end, in which a learning bot may save what it has learnt.
  ~FunctionBot() override { program().stop(Millis(500)); }

  void new_game(std::uint64_t /*seed*/) override {
    if (program().running() || load_fault_) return;
    program().launch();
    program().begin_wait(load_time_ + std::chrono::seconds(1));  // The second is for the interpreter itself.
    program().write(fmt::format("load {}\n", load_time_.count()));
    const auto answer = read_answer_outside_a_move("did not finish starting in time");
    if (!answer) {
      load_fault_ = answer.error();
      program().stop();
    }
    program().note_started();
  }

  Expected<Answer, Fault> move(const Turn& turn) override {
    new_game(0);
    if (load_fault_) return std::exchange(load_fault_, std::nullopt).value();
    program().begin_move(turn.patience);
    program().write(function_question(turn));
    const auto answer = read_answer("did not move in time");
    if (!answer) return answer.error();
    const std::string rest = answer->substr(answer->find(' ') + 1);
    if (const auto cell = answer->starts_with("move ") ? client::parse_cell(rest) : std::nullopt)
      return program().end_move(*cell);
    return Fault{.reason = Reason::illegal,
                 .detail = fmt::format("returned {}, which is not a row and a column", rest.substr(0, 80)),
                 .still_runs = true};
  }

  void observe(const message::State& state) override {
    if (!state.result || state.result == Result::aborted || !state.you || !program().running() || hangs_on_results_)
      return;
    const int reward = points_for(*state.you, *state.result).halves - 1;
    program().begin_wait(hang_time);
    program().write(fmt::format("over {} {} {}\n", fmt::join(state.board, "/"), letter(*state.you), reward));
    // The game has its result, so an error here is only shown.
    const auto answer = read_answer_outside_a_move("");
    hangs_on_results_ = !program().running();
    if (!answer && program().running())
      program().process().errors().add(fmt::format("{}\n{}\n", result_error_heading, answer.error().error_tail));
  }

  Millis time_outside_moves() const override { return time_outside_moves_; }

  // An exception or an illegal move leaves it fit to play, and it keeps what it has learnt.
  void abandon() override {}

 private:
  Expected<std::string, Fault> read_answer(const char* if_late) {
    constexpr std::string_view answer_mark = "ttt: ";
    while (true) {
      const auto line = program().read_line();
      if (!line) return line.error();
      if (!*line) return program().fault(Reason::time, if_late);
      if (!(*line)->starts_with(answer_mark)) {
        if (!(*line)->empty()) program().process().errors().add(**line + '\n');
        continue;
      }
      std::string answer = (*line)->substr(answer_mark.size());
      if (!answer.starts_with("error ")) return answer;
      std::ranges::replace(answer, '\x1F', '\n');
      return Fault{.detail = "raised an error", .error_tail = answer.substr(answer.find(' ') + 1), .still_runs = true};
    }
  }

  Expected<std::string, Fault> read_answer_outside_a_move(const char* if_late) {
    auto answer = read_answer(if_late);
    time_outside_moves_ += program().running() ? program().time_taken() : program().elapsed();
    return answer;
  }

  Millis load_time_;
  Millis time_outside_moves_{};
  bool hangs_on_results_ = false;    ///< Or crashes on them. It is then told no more of them.
  std::optional<Fault> load_fault_;  ///< To be reported at the next move.
};

}  // namespace

std::unique_ptr<Bot> make_function_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<FunctionBot>(spec, options);
}

}  // namespace ttt::tools
