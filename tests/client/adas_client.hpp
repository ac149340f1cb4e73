// Drives the terminal client's state machine, with no socket, terminal or clock.
#pragma once

#include "client/terminal/play_machine.hpp"
#include "common/protocol/codec.hpp"
#include "tests/support/test.hpp"

namespace ttt::test {

using client::PlayMachine;
using Wants = PlayMachine::Wants;

/// Effects as text: a request as "> TYPE", what is said as itself, and the rest in brackets.
struct Transcript {
  void operator()(const client::effect::Send& send) const {
    last_request = Json::parse(encode(send.request));
    lines.push_back("> " + last_request["type"].get<std::string>());
  }
  void operator()(const client::effect::Say& said) const { lines.push_back(said.text); }
  void operator()(const client::effect::Advise& advice) const { lines = lines + advice.lines; }
  void operator()(const client::ReviewPage& page) const {
    lines.push_back("[review] " + page.place + ' ' + page.comment);
  }
  void operator()(const client::effect::CloseReview& /*close*/) const { lines.emplace_back("[close review]"); }
  void operator()(const client::effect::Conclude& last) const { lines.push_back("[end] " + last.lines.back()); }
  void operator()(const client::effect::AskForMove& /*ask*/) const { lines.emplace_back("[prompt]"); }
  void operator()(const client::effect::RingBell& /*bell*/) const { lines.emplace_back("[bell]"); }
  void operator()(const client::effect::SignOut& /*sign_out*/) const { lines.emplace_back("[sign out]"); }
  void operator()(const message::State& /*state*/) const { lines.emplace_back("[board]"); }
  void operator()(const auto& /*an effect that no test looks at*/) const {}

  Words& lines;
  Json& last_request;
};

enum class Typist : std::uint8_t { person, person_at_full_screen, script };

/// Ada's client. Each step returns the effects that it had.
struct AdasClient {
  explicit AdasClient(Typist typist, const request::Play& game = {})
      : AdasClient(typist, {.first_request = game, .casual_game = game}, "") {}
  AdasClient(Typist typist, client::PlaySettings settings, const std::string& secret)
      : machine(std::move(settings), {.attended = typist != Typist::script,
                                      .full_screen = typist == Typist::person_at_full_screen,
                                      .secret_room_name = [secret] { return secret; }}) {}

  Words effects() {
    Words lines;
    for (const client::Effect& effect : machine.take_effects()) effect.visit(Transcript{lines, sent});
    return lines;
  }
  Words hears(const Message& message) {
    machine.on_incoming(message);
    return effects();
  }
  Words types(std::string_view line) {
    machine.on_line(line);
    return effects();
  }
  Words at(int ms) {
    machine.on_time(Instant(Millis(ms)));
    return effects();
  }
  Words is_welcomed(std::optional<GameId> game = {}) {
    return hears(message::Welcome{.name = "Ada", .token = "hers", .game = game});
  }
  std::string offers() const { return joined(machine.actions().commands, " "); }

  PlayMachine machine;
  Json sent;
};

/// Game 7, in which Ada is O.
inline message::State position(int ply) {
  message::State state;
  state.game = 7;
  state.players = {"Ada", "Bo"};
  state.ply = ply;
  state.turn = mover_at(ply);
  state.you = NOUGHT;
  state.your_turn = state.turn == NOUGHT;
  return state;
}

inline message::State ada_has_won() {
  message::State state = position(1);
  state.turn.reset();
  state.result = win_for(NOUGHT);
  state.reason = Reason::resign;
  return state;
}

inline message::Refused refusal(ErrorCause cause) { return {Error(cause, "No.")}; }

inline void start_game(AdasClient& ada) {
  ada.is_welcomed();
  ada.hears(position(0));
}

inline void win_game(AdasClient& ada) {
  start_game(ada);
  ada.hears(ada_has_won());
}

inline const std::string after_game = "Type rematch to play again, review to go over it, or board to change the game.";
inline const std::string nobody_next =
    "Type play to find an opponent, computer to play the computer, or lobby to see who is here.";

}  // namespace ttt::test
