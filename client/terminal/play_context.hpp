// What the parts of the PlayMachine share: who the player is, the latest game, and the effects that they ask for.
#pragma once

#include "client/session/recovery.hpp"
#include "client/terminal/room_preview.hpp"

namespace ttt::client {

/// What the machine must be told about the place where it runs.
struct TerminalFacts {
  bool attended = false;  ///< Whether a person types the input. If not, a script does.
  bool full_screen = false;
  std::function<std::string()> secret_room_name;  ///< Makes a name that nobody can guess.
};

struct PlayContext {
  /// Every request takes this way out.
  void send(const Request& request) {
    recovery.note_sent(request);
    room_preview.send(request);
  }
  void add(Effect effect) { effects.push_back(std::move(effect)); }
  void say(std::string text) { add(effect::Say{std::move(text)}); }
  void advise(std::vector<std::string> lines) { add(effect::Advise{std::move(lines)}); }
  void conclude(std::vector<std::string> lines) { add(effect::Conclude{std::move(lines)}); }

  bool on_a_server() const { return !name.empty(); }
  bool against_a_person() const { return on_a_server() && !state.built_in; }
  bool against_the_computer() const { return state.you && !against_a_person(); }
  /// Whether the last game is over, and has a move of a player's own.
  bool has_game_to_review() const { return state.result && state.ply > state.openings.value_or(0); }
  /// How a hint or a review names a cell.
  Notation spoken_notation() const {
    return terminal.attended && takes_columns(state.rules) ? Notation::column : notation;
  }
  std::string opponent() const { return state.players[other(state.you.value_or(NOUGHT))]; }

  TerminalFacts terminal;
  Recovery recovery;
  Effects effects;
  RoomPreview room_preview{effects, terminal.attended};
  std::string name;                              ///< As the server knows the player. It is empty in a local game.
  message::State state;                          ///< Of the game that is being played, or else of the last one.
  Notation notation = Notation::row_and_column;  ///< That of the last move that a person typed.
};

}  // namespace ttt::client
