// The Gomocup protocol, as Piskvork speaks it. A cell is "x,y", with the column first.
#include <fmt/core.h>

#include <algorithm>

#include "client/bots/adapters.hpp"
#include "client/bots/program.hpp"
#include "client/terminal/typed.hpp"
#include "common/protocol/names.hpp"

namespace ttt::client {
namespace {

using namespace std::chrono_literals;

constexpr Millis allowed_overrun = 1s;
constexpr Millis restart_time = 3s;
constexpr Millis turn_without_a_clock = 5s;
constexpr int no_limit = 2'147'483'647;
constexpr int memory_bytes = 350 * 1024 * 1024;

bool opens_with(std::string_view line, std::string_view keyword) {
  return std::ranges::equal(line.substr(0, keyword.size()), keyword, {},
                            [](unsigned char c) { return std::toupper(c); });
}

class GomocupBot final : public Bot {
 public:
  GomocupBot(const Spec& spec, const BotOptions& options) : spec_(spec), program_(spec.command, options.echo_errors) {}

  ~GomocupBot() override {
    if (program_.running()) send("END");
    program_.stop(1s);
  }

  void new_game(std::uint64_t /*seed*/) override {
    if (!program_.running()) launch();
    plies_known_.reset();
  }

  Expected<Move, Fault> move(const Turn& turn) override {
    if (!plies_known_) {
      if (auto fault = set_up(turn)) return std::move(*fault);
    }
    const auto& control = turn.game.control();
    send(fmt::format("INFO time_left {}", control && !control->per_move ? turn.allowed()->count() : no_limit));
    send_position(turn.game.moves());

    const auto line = answer();
    if (!line) return line.error();
    const bool suggestion = opens_with(*line, "SUGGEST");
    const auto x_y = parse_cell(line->substr(suggestion ? 7 : 0));
    if (!x_y) return program_.not_a_move(*line);
    if (suggestion) send(fmt::format("PLAY {},{}", x_y->row, x_y->col));
    echo_ = suggestion ? x_y : std::nullopt;
    plies_known_ = turn.game.moves().size() + 1;
    const Move move{{x_y->col, x_y->row}, program_.end_move()};
    if (program_.flooding(false)) return program_.flooded();
    return move;
  }

  void abandon() override { program_.stop(); }

 private:
  void send(const std::string& command) { program_.write(command + "\r\n"); }

  void launch() {
    program_.launch();
    started_for_.reset();
  }

  // The next line that is not chatter. An engine may repeat the cell of a PLAY.
  Expected<std::string, Fault> answer() {
    while (true) {
      const auto line = program_.read_line();
      if (!line) return line.error();
      const std::string text(trimmed(*line));
      if (opens_with(text, "MESSAGE") || opens_with(text, "DEBUG")) continue;
      if (const auto echo = std::exchange(echo_, std::nullopt); !echo || parse_cell(text) != echo) return text;
    }
  }

  bool restart(const Rules& rules) {
    if (started_for_ != rules) return false;
    program_.begin_move(restart_time, {});
    send("RESTART");
    const auto reply = answer();
    return reply && opens_with(*reply, "OK");
  }

  // Leaves the engine with an empty board, and its move's clock running.
  std::optional<Fault> set_up(const Turn& turn) {
    const Rules& rules = turn.game.board().rules();
    check_can_play(spec_, rules);
    const bool reused = started_for_ && restart(rules);
    if (started_for_ && !reused) {
      if (program_.running()) send("END");
      program_.stop(1s);
      launch();
    }
    program_.begin_move(turn.patience, allowed_overrun);
    if (!reused) {
      send(rules.rows == rules.cols ? fmt::format("START {}", rules.rows)
                                    : fmt::format("RECTSTART {},{}", rules.cols, rules.rows));
      const auto reply = answer();
      if (!reply) return reply.error();
      if (opens_with(*reply, "ERROR") || opens_with(*reply, "UNKNOWN")) {
        throw std::runtime_error(
            fmt::format("{} does not play on a {}x{} board. It said: {}", spec_.text, rules.rows, rules.cols, *reply));
      }
      if (!opens_with(*reply, "OK")) return program_.not_a_move(*reply);
      started_for_ = rules;
    }
    const auto& control = turn.game.control();
    send(fmt::format("INFO timeout_turn {}", (control ? control->initial : turn_without_a_clock).count()));
    send(fmt::format("INFO timeout_match {}", control && !control->per_move ? control->initial.count() : 0));
    send(fmt::format("INFO max_memory {}", memory_bytes));
    send("INFO game_type 1");
    send(fmt::format("INFO rule {:d}", rules.exact));
    plies_known_ = 0;
    return std::nullopt;
  }

  void send_position(const std::vector<Move>& moves) {
    if (moves.empty()) return send("BEGIN");
    if (moves.size() == *plies_known_ + 1)
      return send(fmt::format("TURN {},{}", moves.back().cell.col, moves.back().cell.row));
    send("BOARD");
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      send(fmt::format("{},{},{}", moves[ply].cell.col, moves[ply].cell.row, ply % 2 == moves.size() % 2 ? 1 : 2));
    }
    send("DONE");
  }

  Spec spec_;
  Program program_;
  std::optional<Rules> started_for_;
  std::optional<std::size_t> plies_known_;  ///< Absent until the engine is set up for this game.
  std::optional<Cell> echo_;
};

}  // namespace

std::unique_ptr<Bot> make_gomocup_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<GomocupBot>(spec, options);
}

}  // namespace ttt::client
