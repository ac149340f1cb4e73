// The `text` protocol: a board in, and "row col" out.
#include <fmt/format.h>

#include "client/terminal/input_line.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

class TextBot final : public Bot {
 public:
  TextBot(const Spec& spec, const BotOptions& options)
      : program_(spec.command, options), start_time_(options.start_time) {}
  ~TextBot() override { program_.stop(Millis(200)); }

  void new_game(std::uint64_t /*seed*/) override {
    if (!program_.running()) program_.launch();
  }

  Expected<Answer, Fault> move(const Turn& turn) override {
    const Board& board = turn.game.board();
    const std::string question = text_question(board, turn.allowed() ? turn.usable(*turn.allowed()) : Millis(-1));
    program_.begin_move(turn.patience);
    program_.write(question);
    const auto line = program_.read_line();
    if (!line) return line.error();
    if (!*line) return why_silent(question);
    const auto cell = client::parse_cell(**line);
    if (!cell) return program_.not_a_move(**line);
    const Answer answer = program_.end_move(*cell);
    if (program_.flooding(!board.rules().contains(*cell) || board.at(*cell) != EMPTY)) return program_.flooded();
    return answer;
  }

  void abandon() override { program_.stop(); }

 private:
  // An answer that was not flushed comes out when the input ends, since the program then exits. A slow program may
  // just happen to finish then, so it must do the same again from a new start, with no time to be slow in.
  Fault why_silent(const std::string& question) {
    const bool suspected = !program_.has_moved() && speaks_when_input_ends(Millis(200));
    Fault fault = program_.too_slow();
    if (!suspected) return fault;
    program_.launch();
    program_.write(question);
    fault.held_back = speaks_when_input_ends(start_time_ / 2);
    program_.stop();
    if (fault.held_back) fault.detail = "did not flush its output, so its move never arrived";
    return fault;
  }

  bool speaks_when_input_ends(Millis patience) {
    program_.process().input().close();
    program_.begin_wait(patience);
    os::Input& output = program_.process().output();
    return program_.wait_in_time([&] { return output.ready(); }) && !output.read().value_or("").empty();
  }

  Program program_;
  Millis start_time_;
};

}  // namespace

std::string text_question(const Board& board, Millis time) {
  const Rules& rules = board.rules();
  return fmt::format("{} {} {} {:d} {} {}\n{}\n", rules.rows, rules.cols, rules.k, rules.exact, letter(board.turn()),
                     time.count(), fmt::join(board.rows(), "\n"));
}

std::unique_ptr<Bot> make_text_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<TextBot>(spec, options);
}

}  // namespace ttt::tools
