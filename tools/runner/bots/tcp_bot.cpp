// The `tcp` protocol, for a program that connects to a server. This acts as that server, on a loopback port.
#include <fmt/core.h>

#include "common/os/event_loop.hpp"
#include "common/protocol/codec.hpp"
#include "tools/runner/bots/adapters.hpp"
#include "tools/runner/bots/program.hpp"

namespace ttt::tools {
namespace {

constexpr std::size_t most_output_a_move = std::size_t{16} << 20U;

class TcpBot final : public ProgramBot {
 public:
  TcpBot(const Spec& spec, const BotOptions& options) : ProgramBot(spec, options) {}

  void new_game(std::uint64_t /*seed*/) override {
    may_have_finished_ = program().running();
    if (!program().running()) launch();
  }

  void observe(const message::State& state) override { show(state); }

  Expected<Answer, Fault> move(const Turn& turn) override {
    message::State state = turn.state;
    if (turn.move_limit) state.time_ms.value()[turn.game.board().turn()] = turn.allowed().value();
    board_ = turn.game.board();
    patience_ = turn.patience;
    program().begin_move(patience_);
    show(state);
    auto result = await_move();
    // A bot that plays one game and exits 0 has not crashed: it is started again for the next.
    if (std::exchange(may_have_finished_, false) && !result && exited_cleanly_) {
      launch();
      return move(turn);
    }
    return result;
  }

  void abandon() override {
    program().stop();
    connection_ = {};
  }

 private:
  void launch() {
    program().launch_with_port();
    connection_ = {};
    lines_ = {};
    seated_ = exited_cleanly_ = output_ended_ = false;
  }

  void send(const Message& message, const std::string& id = {}) {
    std::string line = encode(message);
    if (!id.empty()) line.insert(line.size() - 1, R"(,"id":)" + id);
    if (!connection_.output) return;
    connection_.output->write(line + '\n');
    program().log(true, line);
  }

  // To the program all its games are one long series, whatever they are to the caller.
  void show(const message::State& state) {
    state_ = state;
    if (state_.result) state_.more = true;
    if (seated_) send(state_, std::exchange(move_id_, {}));
  }

  bool has_sent() const { return connection_.input && connection_.input->ready(); }
  bool has_printed() { return !output_ended_ && program().process().output().ready(); }
  bool has_exited() { return program().process().has_exited(); }

  Expected<Answer, Fault> await_move() {
    lines_.new_move();
    std::size_t output_bytes = 0;
    for (int requests = 0; requests <= limits::request_burst && output_bytes <= most_output_a_move;) {
      if (const auto line = lines_.next()) {
        ++requests;
        program().log(false, *line);
        if (auto result = handle(*line)) return std::move(*result);
        continue;
      }
      if (!program().wait_in_time(
              [this] { return has_sent() || program().port().ready() || has_printed() || has_exited(); })) {
        return program().fault(
            Reason::time, seated_ ? "did not move in time" : R"(did not connect and say "hello" and "play" in time)");
      }
      // Its last request may be noticed after its exit.
      if (has_sent() ||
          (has_exited() && connection_.input && os::wait_until([this] { return has_sent(); }, Millis(100)))) {
        const auto bytes = connection_.input->read();
        if (!bytes) connection_ = {};
        if (!lines_.add(bytes.value_or("\n"))) break;
      } else if (program().port().ready()) {
        connection_ = program().port().accept();
      } else if (has_printed()) {
        const auto bytes = program().process().output().read();
        output_ended_ = !bytes;
        output_bytes += bytes.value_or("").size();
        program().process().errors().add(bytes.value_or(""));
      } else {
        const auto exit = program().process().stop();
        exited_cleanly_ = exit && exit->succeeded();
        return program().crashed();
      }
    }
    return program().flooded();
  }

  // Answers one request. Returns the end of the bot's turn, if this is it.
  std::optional<Expected<Answer, Fault>> handle(const std::string& line) {
    const auto [id, request] = decode_request(line);
    if (!request) return nonsense(line, request.error());
    if (request->is<request::Hello>()) {
      // An empty token tells a starter that there is nothing worth saving.
      send(message::Welcome{protocol_version, tcp_bot_name, "", seated_ ? std::optional(state_.game) : std::nullopt},
           id);
      if (seated_) send(state_);
    } else if (request->is<request::Play>()) {
      if (!seated_) program().begin_move(patience_);  // Until now it was starting, not thinking.
      send(std::exchange(seated_, true) ? Message(message::Waiting{}) : Message(state_), id);
    } else if (request->is<request::Ping>()) {
      send(message::Pong{}, id);
    } else if (const auto* move = request->as<request::Move>()) {
      const auto cell = cell_meant_by(*move, board_ ? &*board_ : nullptr);
      if (!cell) return nonsense(line, cell.error());
      if (seated_ && move->game.value_or(state_.game) == state_.game && move->ply.value_or(state_.ply) == state_.ply) {
        move_id_ = id;
        return program().end_move(*cell);
      }
      const bool is_this_game = move->game.value_or(state_.game) == state_.game;
      const ErrorCause cause = is_this_game ? ErrorCause::wrong_ply : ErrorCause::wrong_game;
      send(message::Refused{{cause, "That is not the current position.", {.game = state_.game, .ply = state_.ply}}},
           id);
    } else if (request->is<request::Resign>() || request->is<request::Leave>()) {
      return program().fault(Reason::resign, "resigned");
    } else {
      send(message::Refused{{ErrorCause::not_in_matches, "Only hello, play, move, resign and ping work in a match."}},
           id);
    }
    return std::nullopt;
  }

  Fault nonsense(const std::string& line, const Error& error) {
    if (connection_.input && lines_.flood_from(*connection_.input, limits::request_burst, true))
      return program().flooded();
    return program().fault(
        Reason::illegal, fmt::format("sent {}, which the server would refuse: {}", line.substr(0, 80), error.message));
  }

  os::LoopbackPort::Connection connection_;
  Lines lines_;
  message::State state_;
  std::optional<Board> board_;  ///< Of its latest turn.
  std::optional<Millis> patience_;
  std::string move_id_;
  bool seated_ = false;
  bool may_have_finished_ = false;
  bool exited_cleanly_ = false;
  bool output_ended_ = false;
};

}  // namespace

std::unique_ptr<Bot> make_tcp_bot(const Spec& spec, const BotOptions& options) {
  return std::make_unique<TcpBot>(spec, options);
}

}  // namespace ttt::tools
