// The `text` protocol: a board in, and "row col" out.
#include <fmt/format.h>

#include "client/bots/adapters.hpp"
#include "client/bots/program.hpp"
#include "client/terminal/typed.hpp"

namespace ttt::client {
namespace {

class TextBot final : public Bot {
 public:
  TextBot(const Spec& spec, const BotOptions& options) : program_(spec.command, options.echo_errors) {}
  ~TextBot() override { program_.stop(Millis(200)); }

  void new_game(std::uint64_t /*seed*/) override {
    if (!program_.running()) program_.launch();
  }

  Expected<Move, Fault> move(const Turn& turn) override {
    const Board& board = turn.game.board();
    const Rules& rules = board.rules();
    program_.begin_move(turn.patience, {});
    program_.write(fmt::format("{} {} {} {:d} {} {}\n{}\n", rules.rows, rules.cols, rules.k, rules.exact,
                               letter(board.turn()), turn.allowed().value_or(Millis(-1)).count(),
                               fmt::join(turn.state.board, "\n")));
    const auto line = program_.read_line();
    if (!line) return line.error();
    const Millis took = program_.end_move();
    const auto cell = parse_cell(*line);
    if (!cell) return program_.not_a_move(*line);
    if (program_.flooding(!rules.contains(*cell) || board.at(*cell) != EMPTY)) return program_.flooded();
    return Move{*cell, took};
  }

  void abandon() override { program_.stop(); }

 private:
  Program program_;
};

}  // namespace

std::unique_ptr<Bot> make_text_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<TextBot>(spec, options);
}

}  // namespace ttt::client
