// The manager's side of the Gomocup protocol, as Piskvork speaks it. It tolerates the quirks of real engines.
#include <fmt/core.h>

#include <algorithm>

#include "client/session/channel.hpp"
#include "common/os/interrupts.hpp"
#include "common/protocol/names.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/gomocup_words.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

using namespace std::chrono_literals;
using gomocup::cell_text;
using gomocup::keyword_of;

constexpr Millis restart_time = 3s;
constexpr Millis about_time = 500ms;
constexpr Millis turn_without_a_clock = 5s;
constexpr int most_stray_lines = 1000;
constexpr int memory_bytes = 350 * 1024 * 1024;

// An engine may print its move before it listens again, and lose what it is sent in between. So within
// `surely_listening` of a move, it is sent ABOUT until it answers. An engine that never answers ABOUT gets a pause.
constexpr Millis surely_listening = 250ms;
constexpr Millis time_between_askings = 10ms;
constexpr int most_askings = 100;
constexpr Millis pause_after_a_move = 30ms;

bool is_chatter(std::string_view line) { return keyword_of(line) == "MESSAGE" || keyword_of(line) == "DEBUG"; }
bool is_complaint(std::string_view line) { return keyword_of(line) == "ERROR" || keyword_of(line) == "UNKNOWN"; }

class GomocupBot final : public Bot {
 public:
  GomocupBot(const Spec& spec, const BotOptions& options)
      : spec_(spec), options_(options), program_(spec.command, options) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): waiting throws only on a thread with no event loop.
  ~GomocupBot() override { end(); }

  void new_game(std::uint64_t /*seed*/) override {
    if (!program_.running()) launch();
    if (plies_known_ > 0) cleared_ = false;
  }

  void prepare(const Rules& rules) override {
    if (!fault_ && !(cleared_ && started_for_ == rules)) fault_ = clear_board(rules);
  }

  Expected<Answer, Fault> move(const Turn& turn) override {
    prepare(turn.game.board().rules());
    if (!fault_) fault_ = await_listening();
    if (fault_) return std::exchange(fault_, std::nullopt).value();

    send_times(turn);
    program_.begin_move(turn.patience, options_.engine_overrun);
    send_position(turn.game.moves());
    const auto cell = read_move();
    if (!cell) return cell.error();
    Answer answer = program_.end_move(*cell);
    answer.charged = std::min(answer.took, turn.patience.value_or(answer.took));  // It had started by its OK.
    moved_at_ = client::now();
    plies_known_ = turn.game.moves().size() + 1;
    if (program_.flooding(false)) return program_.flooded();
    return answer;
  }

  void abandon() override { program_.stop(); }
  std::string about() const override { return about_.value_or(""); }

 private:
  void send(const std::string& command) { program_.write(command + "\r\n"); }

  /// Sends nothing if the user has given that key a value.
  void send_info(const std::string& key, long long value) {
    if (!spec_.info.contains(key)) send(fmt::format("INFO {} {}", key, value));
  }

  void launch() {
    program_.launch();
    started_for_.reset();
    moved_at_.reset();
    fault_.reset();
    cleared_ = false;
  }

  void end() {
    if (program_.running() && !await_listening()) send("END");
    program_.stop(1s);
  }

  /// The next line that is neither chatter nor an answer to ABOUT. Nothing at the deadline.
  Expected<std::optional<std::string>, Fault> read_reply() {
    while (true) {
      auto line = program_.read_line();
      if (!line || !*line || (!is_chatter(**line) && *line != about_)) return line;
    }
  }

  /// Returns OK or a complaint, skipping any banner. The answer is empty if the deadline passes.
  Expected<std::string, Fault> ask_for_ok(const std::string& command, Millis patience) {
    program_.begin_wait(patience);
    send(command);
    while (true) {
      const auto line = read_reply();
      if (!line) return line.error();
      if (!*line || keyword_of(**line) == "OK" || is_complaint(**line)) return line->value_or("");
    }
  }

  /// Sends ABOUT, and returns the answer if it comes in time and is not a complaint.
  Expected<std::optional<std::string>, Fault> ask_about(Millis patience) {
    program_.begin_wait(patience);
    send("ABOUT");
    while (true) {
      auto line = program_.read_line();
      if (!line || !*line) return line;
      if (!is_chatter(**line) && !is_complaint(**line) && !is_echo(**line) && (!about_ || *line == about_)) return line;
      if (keyword_of(**line) == "UNKNOWN" && !about_) return std::optional<std::string>();
    }
  }

  std::optional<Fault> await_listening() {
    const auto moved_at = std::exchange(moved_at_, std::nullopt);
    if (!moved_at) return std::nullopt;
    if (!about_) os::wait_until([] { return false; }, *moved_at + pause_after_a_move - client::now());
    if (!about_ || client::now() > *moved_at + surely_listening) return std::nullopt;
    for (int asked = 0; asked < most_askings && !os::interrupted(); ++asked) {
      const auto said = ask_about(time_between_askings);
      if (!said) return said.error();
      if (*said) break;
    }
    return std::nullopt;
  }

  std::optional<Fault> clear_board(const Rules& rules) {
    check_can_play(spec_, rules);
    if (started_for_ && !(started_for_ == rules && restart())) {
      end();
      launch();
    }
    cleared_ = true;
    plies_known_ = 0;
    played_.reset();
    if (started_for_) return std::nullopt;
    if (auto fault = start(rules)) return fault;
    return send_settings(rules);
  }

  std::optional<Fault> send_settings(const Rules& rules) {
    if (!std::exchange(asked_about_, true)) {
      const auto said = ask_about(about_time);
      if (!said) return said.error();
      about_ = *said;
    }
    send_info("max_memory", memory_bytes);
    send_info("game_type", 1);
    send_info("rule", rules.exact ? 1 : 0);
    for (const auto& [key, value] : spec_.info) send(fmt::format("INFO {} {}", key, value));
    if (!about_) return std::nullopt;
    // The answer shows that it has finished acting on those, which is not part of its first move.
    const auto said = ask_about(options_.start_time);
    return said ? std::nullopt : std::optional(said.error());
  }

  bool restart() {
    if (!can_restart_ || await_listening()) return false;
    const auto reply = ask_for_ok("RESTART", restart_time);
    if (reply && keyword_of(*reply) != "OK") can_restart_ = false;
    return reply && can_restart_;
  }

  std::optional<Fault> start(const Rules& rules) {
    const bool square = rules.rows == rules.cols;
    const auto reply = ask_for_ok(
        square ? fmt::format("START {}", rules.rows) : fmt::format("RECTSTART {},{}", rules.cols, rules.rows),
        options_.start_time + options_.engine_overrun);
    if (!reply) return reply.error();
    if (reply->empty() && (square || os::interrupted()))
      return program_.fault(Reason::time, "did not answer START in time");
    if (keyword_of(*reply) != "OK") {
      throw std::runtime_error(fmt::format("{} does not play on a {}x{} board. {}", spec_.text, rules.rows, rules.cols,
                                           reply->empty() ? "It did not answer RECTSTART" : "It said: " + *reply));
    }
    started_for_ = rules;
    return std::nullopt;
  }

  // Engines take a time of 0 for no limit, so they are told at least 1 ms.
  void send_times(const Turn& turn) {
    const auto& control = turn.game.control();
    const bool has_bank = control && !control->per_move;
    const auto told = [&](Millis time) { return std::max(turn.usable(time), 1ms).count(); };
    if (plies_known_ == 0) {
      send_info("timeout_turn",
                control ? told(turn.move_limit.value_or(control->initial)) : turn_without_a_clock.count());
      send_info("timeout_match", has_bank ? control->initial.count() : 0);
    }
    send_info("time_left", has_bank ? told(turn.clock().value()) : gomocup::no_limit.count());
  }

  void send_position(const std::vector<Move>& moves) {
    if (moves.empty()) {
      send("BEGIN");
    } else if (moves.size() == plies_known_ + 1) {
      send("TURN " + cell_text(moves.back().cell));
    } else {
      send("BOARD");
      for (std::size_t ply = 0; ply < moves.size(); ++ply)
        send(fmt::format("{},{}", cell_text(moves[ply].cell), ply % 2 == moves.size() % 2 ? 1 : 2));
      send("DONE");
    }
  }

  /// An engine may repeat the cell of a PLAY.
  bool is_echo(std::string_view line) const { return played_ && gomocup::leading_cell(line) == played_; }

  // Any other line may have the move still behind it: a complaint of an INFO key, or a MESSAGE that broke in two.
  Expected<Cell, Fault> read_move() {
    std::string stray;
    for (int strays = 0; strays < most_stray_lines; ++strays) {
      const auto reply = read_reply();
      if (!reply) return reply.error();
      if (!*reply) return stray.empty() ? program_.too_slow() : program_.not_a_move(stray);
      const std::string& line = **reply;
      if (is_echo(line)) continue;

      const bool suggestion = keyword_of(line) == "SUGGEST";
      if (const auto cell = gomocup::leading_cell(suggestion ? gomocup::after_keyword(line) : line)) {
        if (suggestion) send("PLAY " + cell_text(*cell));
        played_ = suggestion ? cell : std::nullopt;
        return *cell;
      }
      if (!about_ && line.find(R"(version=")") != std::string::npos) {
        about_ = line;  // It came late.
      } else {
        stray = line;
      }
    }
    return program_.flooded();
  }

  Spec spec_;
  BotOptions options_;
  Program program_;
  // These hold for every launch.
  bool asked_about_ = false;
  std::optional<std::string> about_;
  bool can_restart_ = true;

  std::optional<Rules> started_for_;
  bool cleared_ = false;        ///< Whether its board is that of this game.
  std::optional<Fault> fault_;  ///< From clearing it, to be reported at the move.
  std::size_t plies_known_ = 0;
  std::optional<Instant> moved_at_;
  std::optional<Cell> played_;
};

}  // namespace

std::unique_ptr<Bot> make_gomocup_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<GomocupBot>(spec, options);
}

}  // namespace ttt::tools
