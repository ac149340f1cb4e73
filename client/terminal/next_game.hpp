// How a person at the keyboard gets their next casual game: by waiting, by a challenge or by a rematch.
#pragma once

#include "client/terminal/lobby_prompt.hpp"

namespace ttt::client {

class Meeting {
 public:
  Meeting(Channel& channel, View& view, request::Play wish) : channel_(channel), view_(view), wish_(std::move(wish)) {}

  void on(const message::Welcome& welcome);
  void on(const message::Renamed& renamed) { name_ = renamed.name; }
  void on(const message::Waiting& waiting);
  void on(const message::State& state);
  void on(const message::Done& /*done*/) { answer_due_ = false; }
  void on(const message::Lobby& lobby);
  void on(const message::Challenged& challenge) { lobby_.add(challenge); }
  void on(const message::ChallengeWithdrawn& withdrawn) { lobby_.remove(withdrawn); }
  void on(const message::Declined& declined);
  void on(const message::RematchOffered& offered);
  void on(const message::OpponentLeft& left);

  /// Says why a request from here was refused, and carries on as before it. False if it was none of those.
  bool explain(const message::Refused& refused);

  /// Asks who else waits, if that is due. Returns how soon to call it again.
  std::optional<Millis> watch_the_lobby();

  void play();
  void rematch();
  void cancel();
  void list();
  void obey(const Phrase& phrase);
  std::optional<Phrase> meaning_of_number(std::string_view line) const { return lobby_.meaning_of_number(line); }

  /// Ends any wait without a word.
  void stop_waiting();
  /// Says what can be typed.
  void guide() const;

  bool opponent_is_there() const { return opponent_is_there_; }
  /// Whether the player has looked for anything but a rematch since the last game.
  bool has_moved_on() const { return has_moved_on_; }
  bool server_is_old() const { return server_is_old_; }

 private:
  enum class Awaited : std::uint8_t { nothing, anyone, challenge, rematch };

  std::string opponent() const { return last_.players[other(last_.you.value_or(NOUGHT))]; }
  void seek(Awaited awaited, const Request& request);
  void ask(const Request& request);
  void change_board(const std::string& text);

  Channel& channel_;
  View& view_;
  request::Play wish_;
  LobbyPrompt lobby_{view_};
  message::State last_;
  std::string name_;  ///< Empty without a server.
  std::string challenged_;
  Awaited awaited_ = Awaited::nothing;
  Awaited awaited_before_ = Awaited::nothing;  ///< To go back to, if the latest request is refused.
  Instant next_lobby_at_;
  bool answer_due_ = false;
  bool has_left_the_queue_ = false;  ///< To make the latest request.
  bool opponent_is_there_ = false;
  bool wants_same_opponent_ = false;
  bool has_moved_on_ = false;
  bool wants_whole_lobby_ = false;
  bool server_is_old_ = false;
};

}  // namespace ttt::client
