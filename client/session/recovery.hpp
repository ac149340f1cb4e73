// Keeps a player's place at a server through lost connections. It does no I/O: it is shown each request that is sent
// and each message that arrives, and it says what must be sent again.
#pragma once

#include "client/session/channel.hpp"

namespace ttt::client {

class Recovery {
 public:
  struct Step {
    std::optional<Request> send;
    Incoming pass_on;  ///< What the player should be given in place of the message.
  };

  /// `game_request` is sent whenever the server turns out to have no game for the player, until one has been played.
  /// Each `play`, `challenge` or `enter` that is sent later takes its place. Notices keep to the protocol's words
  /// unless they are `for_a_person`.
  explicit Recovery(std::optional<Request> game_request, bool for_a_person = false)
      : game_request_(std::move(game_request)), for_a_person_(for_a_person) {}

  void note_sent(const Request& request);
  /// Throws std::runtime_error if the server has lost the player's game.
  Step receive(const Message& message);

 private:
  enum class Stage : std::uint8_t {
    asking_for_game,    ///< The request for a game has not led to one yet.
    seated,             ///< It has. The game may be over by now.
    asking_for_result,  ///< The game ended while the connection was down, and the server has been asked how.
  };

  const request::Enter* entry() const { return game_request_ ? game_request_->as<request::Enter>() : nullptr; }
  Step on_welcome(const message::Welcome& welcome);
  Step on_state(message::State state);

  Stage stage_ = Stage::asking_for_game;
  std::optional<Request> game_request_;
  bool for_a_person_;
  std::optional<GameId> unfinished_game_;
  std::optional<Mark> mark_;
  std::optional<Request> unanswered_;  ///< A move or a resignation.
};

}  // namespace ttt::client
