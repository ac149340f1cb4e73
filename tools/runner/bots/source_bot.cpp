// What ttt adds for a bot that it built from source: errors are told by their line, and starting is done before a game.
#include <fmt/format.h>

#include "common/game/quiet_game.hpp"
#include "tools/runner/bots/adapters.hpp"

namespace ttt::tools {
namespace {

class SourceBot final : public Bot {
 public:
  SourceBot(std::unique_ptr<Bot> bot, const Spec& spec, const BotOptions& options)
      : bot_(std::move(bot)), read_error_(spec.read_error), warm_up_on_(options.warm_up_on) {}

  void new_game(std::uint64_t seed) override {
    constexpr GameId warm_up_game = 1'000'000;
    bot_->new_game(seed);
    if (!warm_up_on_ || !bot_->is_starting()) return;
    if (const auto answer = ask_for_move(*bot_, easy_game(*warm_up_on_), warm_up_game)) {
      time_warming_up_ += answer->took;
      return;
    }
    // Whatever is wrong with it will show in the game.
    warm_up_on_.reset();
    bot_->new_game(seed);
  }

  Expected<Answer, Fault> move(const Turn& turn) override {
    auto answer = bot_->move(turn);
    if (answer || answer.error().reason != Reason::crash) return answer;
    Fault fault = answer.error();
    read_error_(fault);
    const Board& board = turn.game.board();
    if (fault.is_exception)
      fault.detail += fmt::format(R"(, as {} on the board "{}")", letter(board.turn()), fmt::join(board.rows(), "/"));
    return fault;
  }

  void observe(const message::State& state) override { bot_->observe(state); }
  void abandon() override { bot_->abandon(); }
  Millis time_outside_moves() const override { return time_warming_up_ + bot_->time_outside_moves(); }
  std::string printed() override { return bot_->printed(); }

 private:
  std::unique_ptr<Bot> bot_;
  std::function<void(Fault&)> read_error_;
  std::optional<Rules> warm_up_on_;
  Millis time_warming_up_{};
};

}  // namespace

std::unique_ptr<Bot> make_source_bot(std::unique_ptr<Bot> bot, const Spec& spec, const BotOptions& options) {
  return std::make_unique<SourceBot>(std::move(bot), spec, options);
}

}  // namespace ttt::tools
