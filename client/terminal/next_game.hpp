// The part of the PlayMachine that finds the next casual game: in the queue, by a challenge, by a rematch or
// against the computer.
#pragma once

#include "client/terminal/actions.hpp"
#include "client/terminal/lobby_prompt.hpp"

namespace ttt::client {

class NextGame {
 public:
  NextGame(PlayContext& context, request::Play wanted);

  void on(const auto& /*a message that has nothing to do with finding a game*/) {}
  void on(const message::Welcome& welcome);
  void on(const message::Waiting& waiting);
  void on(const message::State& state);
  void on(const message::Done& /*done*/) { unanswered_ = Unanswered::nothing; }
  void on(const message::Lobby& lobby) { lobby_.show(lobby); }
  void on(const message::Challenged& challenge);
  void on(const message::ChallengeWithdrawn& withdrawn);
  void on(const message::Declined& declined);
  void on(const message::RematchOffered& offered);
  void on(const message::OpponentLeft& left);
  /// Says why a request from here was refused, and goes back to how things were. False if it made no such request.
  bool take_refusal(const message::Refused& refused);

  /// Asks who else is waiting, if it is time to. Returns when to call it again.
  std::optional<Instant> poll_lobby(Instant now);

  /// Obeys `play`, `rematch`, `harder`, `easier`, `cancel` or `lobby`.
  void obey(Command command);
  void obey(const VerbCommand& command);
  const LobbyPrompt& lobby() const { return lobby_; }

  /// Ends any wait, and says nothing about it.
  void stop_waiting();
  void say_choices() const;
  /// Adds the commands that make sense between two casual games.
  void add_to(Actions& actions) const;

  bool opponent_is_there() const { return last_opponent_ == LastOpponent::present; }
  /// Whether the player has looked for anything but a rematch since the last game.
  bool has_moved_on() const;

 private:
  enum class WaitingFor : std::uint8_t { nothing, anyone, challenge, rematch, computer };
  /// The kind of request that the server has yet to answer, which decides what a refusal undoes.
  enum class Unanswered : std::uint8_t {
    nothing,
    reply,                  ///< `join`, `accept` or `decline`. Any wait goes on.
    wait,                   ///< A request that starts a wait.
    wait_in_place_of_queue  ///< The same, after the player's place in the queue was given up for it.
  };
  enum class LastOpponent : std::uint8_t { present, gone, dismissed };

  void start_waiting(WaitingFor what, const Request& request);
  bool may_answer_rematch() const;
  void answer_rematch(bool accepts);
  void answer_or_challenge(const VerbCommand& command);
  void change_board(const std::string& text);
  std::optional<Level> level_just_played() const;
  void change_level(bool harder);
  void play_computer(const std::string& level_text);
  request::Play game_against_computer() const;
  void dismiss_opponent();

  PlayContext& context_;
  request::Play wanted_;                        ///< The game to ask a person for.
  std::optional<request::Play> computer_game_;  ///< While the computer is the opponent that was last chosen.
  Level level_ = Level::level3;                 ///< The last that was played.
  LobbyPrompt lobby_{context_};
  WaitingFor waiting_for_ = WaitingFor::nothing;
  Unanswered unanswered_ = Unanswered::nothing;
  LastOpponent last_opponent_ = LastOpponent::gone;
  std::optional<std::string> partner_;  ///< The person whom `board` challenges. Without one, it joins the queue.
  bool is_offered_a_rematch_ = false;
  std::string challenged_;
  std::optional<Request> wait_to_repeat_;  ///< The latest request for a wait, until it has been sent a second time.
  Instant next_poll_;
};

}  // namespace ttt::client
